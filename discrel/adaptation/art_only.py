"""ArtOnly (Braud and Denis 2014, §6.1): no annotation at all, as Marcu and Echihabi proposed."""

from typing import Any

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet


class ArtOnly(Combination):
    """Train on the artificial rows alone, with their classes weighed equally."""

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        return artificial.model(self.estimator)
