"""What the filters share: they choose or weigh the artificial rows, and another method learns from those."""

from typing import Any

import numpy as np
from sklearn.base import clone

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet


class NothingSelectedError(ValueError):
    """A filter leaves no artificial row to learn from."""


class Selection(Combination):
    """Run `method` on what `select` makes of the artificial rows.

    Attributes
    ----------
    estimator_ : the fitted `method`.
    selected_ : the positions of the rows that were kept.
    """

    def __init__(self, method: Any) -> None:
        self.method = method

    @property
    def estimator(self) -> Any:
        return self.method.estimator

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        raise NotImplementedError

    def _learner(self) -> Any:
        return self.method

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        selected = self.select(natural, artificial)
        self.selected_ = selected.rows
        return clone(self._learner()).fit_sets(natural, selected)


class RandomControl(Selection):
    """The filter `method`, with its choice left to chance: as many rows of each class, with its weights."""

    def __init__(self, method: Selection, seed: int = 0) -> None:
        self.method = method
        self.seed = seed

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        chosen = self.method.select(natural, artificial)

        def draw() -> TrainingSet:
            rng = np.random.default_rng(self.seed)
            positions = np.empty(len(chosen), dtype=np.intp)
            for label in chosen.classes:
                places = chosen.y == label
                positions[places] = rng.permutation(np.flatnonzero(artificial.y == label))[: places.sum()]
            return artificial.part(positions, chosen.weights)

        return chosen.derive(("random control", artificial, self.seed), draw)

    def _learner(self) -> Any:
        return self.method.method
