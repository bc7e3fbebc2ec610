"""A filter against label shift, after the idea of Liu, Wan and Strube (2024)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from discrel.adaptation.selection import NothingSelectedError, Selection
from discrel.adaptation.training_set import TrainingSet, settings
from discrel.models.matrices import take

JUDGES = ("artificial", "natural")
FOLDS = 5


class LabelShiftFilter(Selection):
    """Run `method` on the artificial rows whose predicted relation survives the removal of the connective.

    With its connective, a mined example is read as its own label: only unambiguous connectives are mined.
    Without it, the `judge` reads it: a model of the other "artificial" rows, or of the "natural" ones.
    """

    def __init__(self, method: Any, judge: str = "artificial") -> None:
        self.method = method
        self.judge = judge

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        if self.judge not in JUDGES:
            raise ValueError(f"judge must be one of {', '.join(JUDGES)}, not {self.judge!r}.")

        def keep() -> TrainingSet:
            if self.judge == "natural":
                readings = natural.model(self.estimator).predict(artificial.features())
            else:
                readings = self._unseen_readings(artificial)
            if not (unshifted := readings == artificial.y).any():
                raise NothingSelectedError("The judge gives no artificial row its own label.")
            return artificial.part(np.flatnonzero(unshifted))

        owner = natural if self.judge == "natural" else artificial
        return owner.derive(("unshifted", artificial, settings(self.estimator)), keep)

    def _unseen_readings(self, artificial: TrainingSet) -> NDArray[Any]:
        fold = np.empty(len(artificial), dtype=int)
        fold[artificial.shuffled(["label shift"])] = FOLDS * np.arange(len(artificial)) // len(artificial)
        readings = artificial.y.copy()
        for judged in (fold == number for number in np.unique(fold)):
            model = artificial.part(np.flatnonzero(~judged)).model(self.estimator)
            readings[judged] = model.predict(take(artificial.X, artificial.rows[judged]))
        return readings
