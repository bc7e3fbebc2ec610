"""What the filters share: they choose or weigh the artificial rows, and another method learns from those."""

from typing import Any

import numpy as np

from discrel.adaptation.base import Combination, fit_system
from discrel.adaptation.training_set import TrainingSet
from discrel.errors import SettingError
from discrel.models.any_classifier import takes


class NothingSelectedError(SettingError):
    """A filter leaves no artificial row to learn from."""


class Wrapper(Combination):
    """Run `method` on what `select` makes of the artificial rows.

    Attributes:
        estimator_: the fitted `method`.
        selected_: the positions of the rows that were kept.
    """

    def __init__(self, method: Any) -> None:
        self.method = method

    @property
    def estimator(self) -> Any:
        if not hasattr(self.method, "estimator"):
            raise SettingError(
                f"{type(self).__name__} cannot judge rows for {type(self.method).__name__}, which keeps no "
                "classifier as `estimator`."
            )
        return self.method.estimator

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        raise NotImplementedError

    def _learner(self) -> Any:
        return self.method

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        if not isinstance(self.method, Combination) and not takes(self.method, "origin"):
            raise SettingError(
                f"{type(self).__name__} cannot wrap {type(self.method).__name__}, which would never see an "
                "artificial row. Put it inside a method such as Union."
            )
        selected = self.select(natural, artificial)
        self.selected_ = selected.rows
        return fit_system(self._learner(), natural, selected)


class Selection(Wrapper):
    """A filter: it keeps some rows or weighs them, and changes no label."""


class RandomControl(Selection):
    """The filter `method`, with its choice left to chance: as many rows of each class, with its weights."""

    def __init__(self, method: Selection, seed: int = 0) -> None:
        self.method = method
        self.seed = seed

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        if not isinstance(self.method, Selection):
            raise SettingError(f"RandomControl cannot wrap {type(self.method).__name__}, which is no filter.")
        chosen = self.method.select(natural, artificial)

        def draw() -> TrainingSet:
            shuffled = artificial.shuffled([self.seed, "control"])
            positions = np.empty(len(chosen), dtype=np.intp)
            for code, label in enumerate(chosen.classes):
                places = chosen.codes == code
                positions[places] = shuffled[artificial.y[shuffled] == label][: places.sum()]
            return artificial.part(positions, chosen.importance)

        return chosen.derive(("random control", artificial, self.seed), draw)

    def _learner(self) -> Any:
        return self.method._learner()
