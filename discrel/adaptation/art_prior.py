"""ArtPrior: what ArtInit (Braud and Denis 2014, §3.2) aims at, as a prior. It is not in the paper."""

from numbers import Real
from typing import Any

from sklearn.base import clone
from sklearn.utils import check_scalar

from discrel.adaptation.art_init import require_maxent
from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet


class ArtPrior(Combination):
    """Minimise L(natural) + (sλ/2) ‖W - W_artificial‖², where s is `strength`.

    The base estimator is a `MaxEnt`, and λ is its penalty.
    """

    def __init__(self, estimator: Any, strength: float = 1.0) -> None:
        self.estimator = estimator
        self.strength = strength

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        require_maxent(self)
        penalty = check_scalar(self.strength, "strength", Real, min_val=0) * self.estimator.penalty
        pulled = clone(self.estimator).set_params(penalty=penalty)
        return pulled.fit(natural.features(), natural.y, prior=artificial.model(self.estimator))
