"""NatW (Braud and Denis 2014, §3.2): pool the examples, and give the natural ones more weight."""

from numbers import Real
from typing import Any

from sklearn.utils import check_scalar

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet


class NatW(Combination):
    """Minimise c · L(natural) + L(artificial), where c is `weight`."""

    def __init__(self, estimator: Any, weight: float = 1.0) -> None:
        self.estimator = estimator
        self.weight = weight

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        check_scalar(self.weight, "weight", Real, min_val=0)
        return natural.joint_model(self.estimator, artificial, self.weight, series=artificial)
