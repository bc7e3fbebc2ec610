"""ArtInit (Braud and Denis 2014, §3.2), to the letter: start from the artificial model's weights."""

from typing import Any

from sklearn.base import clone

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.errors import SettingError
from discrel.models import MaxEnt


class ArtInit(Combination):
    """Take at most `iterations` steps of plain L-BFGS on the natural rows, from the artificial weights.

    The objective is NatOnly's, and convex. So the start matters only as long as the search has not
    converged: see `ArtPrior` for a pull that lasts. The base estimator is a `MaxEnt`.
    """

    def __init__(self, estimator: Any, iterations: int = 100) -> None:
        self.estimator = estimator
        self.iterations = iterations

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        require_maxent(self)
        stopped = clone(self.estimator).set_params(solver="lbfgs", max_iter=self.iterations)
        return stopped.fit(natural.features(), natural.y, start=artificial.model(self.estimator))


def require_maxent(method: Combination) -> None:
    if not isinstance(method.estimator, MaxEnt):
        raise SettingError(
            f"{type(method).__name__} cannot run around {type(method.estimator).__name__}: it hands one "
            "model's weights to the next, which only a MaxEnt takes."
        )
