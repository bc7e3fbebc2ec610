"""A filter against label shift, after the idea of Liu, Wan and Strube (2024)."""

import numpy as np

from discrel.adaptation.selection import NothingSelectedError, Selection
from discrel.adaptation.training_set import TrainingSet, settings
from discrel.models.matrices import take
from discrel.protocols import Classifier, Labels

JUDGES = ("artificial", "natural")
FOLDS = 5


class LabelShiftFilter(Selection):
    """A filter that keeps the artificial rows whose relation survives the removal of the connective.

    With its connective, a mined example is read as its own label, since only unambiguous connectives are
    mined. Without it, a judge reads it.

    Parameters
    ----------
    method : classifier
        The method that learns from the rows, such as `Union(MaxEnt())`.
    judge : str
        Whether the judge is a model of the other "artificial" rows, or of the "natural" ones.

    Examples
    --------
    >>> from discrel import MaxEnt, Union
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> y[-1] = "result"
    >>> model = LabelShiftFilter(Union(MaxEnt())).fit(X, y, origin)
    >>> len(model.selected_)
    15
    """

    def __init__(self, method: Classifier, judge: str = "artificial") -> None:
        self.method = method
        self.judge = judge

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        """Return the artificial rows to which the judge gives their own label."""
        if self.judge not in JUDGES:
            raise ValueError(f"judge must be one of {', '.join(JUDGES)}, not {self.judge!r}.")
        # The artificial judge's choice is the same in every fold.
        depends_on = natural if self.judge == "natural" else artificial
        key = "unshifted", artificial, settings(self.estimator)
        return depends_on.derive(key, lambda: self._unshifted(natural, artificial))

    def _unshifted(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        if self.judge == "natural":
            readings = natural.model(self.estimator).predict(artificial.features())
        else:
            readings = self._cross_validated_readings(artificial)
        unshifted = np.flatnonzero(readings == artificial.y)
        if not len(unshifted):
            raise NothingSelectedError("The judge gives no artificial row its own label.")
        return artificial.part(unshifted)

    def _cross_validated_readings(self, artificial: TrainingSet) -> Labels:
        """Label each artificial row by a model that has not seen it."""
        n_rows = len(artificial)
        fold_of_row = np.empty(n_rows, dtype=int)
        fold_of_row[artificial.shuffled(["label shift"])] = FOLDS * np.arange(n_rows) // n_rows
        readings = artificial.y.copy()
        for fold in np.unique(fold_of_row):
            is_judged = fold_of_row == fold
            model = artificial.part(np.flatnonzero(~is_judged)).model(self.estimator)
            readings[is_judged] = model.predict(take(artificial.X, artificial.rows[is_judged]))
        return readings
