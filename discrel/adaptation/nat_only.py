"""NatOnly (Braud and Denis 2014, §6.1): the baseline that any use of mined examples has to beat."""

from typing import Any

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet


class NatOnly(Combination):
    """Train on the natural rows alone."""

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        return natural.model(self.estimator)
