"""ArtOnly (Braud and Denis 2014, §6.1): no annotation at all, as Marcu and Echihabi proposed."""

from typing import Any

from numpy.typing import NDArray

from discrel.adaptation.base import Adaptation, Rows, fit_rows


class ArtOnly(Adaptation):
    """Train on the artificial rows alone, with their classes weighed equally."""

    def _fit(self, X: Any, y: NDArray[Any], natural: Rows, artificial: Rows) -> Any:
        return fit_rows(self.estimator, X, y, artificial, balance=True)
