"""Union (Braud and Denis 2014, §3.2): pool the two kinds of example."""

from typing import Any

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet


class Union(Combination):
    """Minimise L(natural) + L(artificial), where L is the base estimator's loss over some rows."""

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        return natural.joint_model(self.estimator, artificial, weight=1, series=artificial)
