"""NatOnly (Braud and Denis 2014, §6.1): the baseline that any use of mined examples has to beat."""

from typing import Any

from numpy.typing import NDArray

from discrel.adaptation.base import Adaptation, Rows, fit_rows


class NatOnly(Adaptation):
    """Train on the natural rows alone."""

    def _fit(self, X: Any, y: NDArray[Any], natural: Rows, artificial: Rows) -> Any:
        return fit_rows(self.estimator, X, y, natural)
