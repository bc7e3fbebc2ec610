"""A control: the same artificial rows, with nothing left to learn from their labels."""

from typing import Any

import numpy as np

from discrel.adaptation.selection import Wrapper
from discrel.adaptation.training_set import TrainingSet


class ShuffledLabels(Wrapper):
    """Run `method` with the artificial labels in random order. Each row keeps its importance.

    Inside a `ConfidenceSelection` it shuffles after the selection, so that the sizes stay the same.
    """

    def __init__(self, method: Any, seed: int = 0) -> None:
        self.method = method
        self.seed = seed

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        def shuffle() -> TrainingSet:
            # Each class takes a stretch of the random order, so that one more row moves only their borders.
            labels = np.empty_like(artificial.y)
            labels[artificial.shuffled([self.seed, "labels"])] = artificial.y[np.argsort(artificial.codes)]
            return artificial.part(np.arange(len(artificial)), y=labels)

        return artificial.derive(("shuffled", self.seed), shuffle)
