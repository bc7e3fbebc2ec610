"""ArtInit (Braud and Denis 2014, §3.2), to the letter: start from the artificial model's weights."""

from typing import Any

from sklearn.base import clone

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet


class ArtInit(Combination):
    """Take at most `iterations` steps of plain L-BFGS on the natural rows, from the artificial weights.

    The objective is NatOnly's, and convex. So the start matters only as long as the search has not
    converged: see `ArtPrior` for a pull that lasts. The base estimator is a `MaxEnt`.
    """

    def __init__(self, estimator: Any, iterations: int = 100) -> None:
        self.estimator = estimator
        self.iterations = iterations

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        stopped = clone(self.estimator).set_params(solver="lbfgs", max_iter=self.iterations)
        return stopped.fit(natural.features(), natural.y, start=artificial.model(self.estimator))
