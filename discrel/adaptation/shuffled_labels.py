"""A control: the same artificial rows, with nothing left to learn from their labels."""

from typing import Any

import numpy as np
from sklearn.base import clone

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet


class ShuffledLabels(Combination):
    """Run `method` with the artificial labels in random order.

    Inside a `ConfidenceSelection` it shuffles after the selection, so that the sizes stay the same.
    """

    def __init__(self, method: Any, seed: int = 0) -> None:
        self.method = method
        self.seed = seed

    @property
    def estimator(self) -> Any:
        return self.method.estimator

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        def shuffle() -> TrainingSet:
            labels = np.random.default_rng(self.seed).permutation(artificial.y)
            return TrainingSet(
                artificial.X, artificial.rows, labels, balance=True, connectives=artificial.connectives
            )

        return clone(self.method).fit_sets(natural, artificial.derive(("shuffled", self.seed), shuffle))
