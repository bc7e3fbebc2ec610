"""Importance weights: let the artificial rows stand in for the natural distribution of x."""

from numbers import Real

import numpy as np
from sklearn.utils import check_scalar

from discrel.adaptation.origins import naturalness
from discrel.adaptation.selection import Selection
from discrel.adaptation.training_set import TrainingSet, settings
from discrel.protocols import Classifier

# Without a cap on the odds, a handful of rows would carry all the weight.
HIGHEST_ODDS = 20


class ImportanceWeights(Selection):
    """A filter that weighs each artificial row by the odds P(natural | x) / P(artificial | x).

    The odds come from a classifier of origins. The classes still weigh the same.

    Parameters
    ----------
    method : classifier
        The method that learns from the rows, such as `Union(MaxEnt())`.
    power : float
        The power to which the odds are raised. With 0, all rows weigh the same.

    Examples
    --------
    >>> from discrel import MaxEnt, Union
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = ImportanceWeights(Union(MaxEnt())).fit(X, y, origin)
    >>> model.predict([[1]]).tolist()
    ['contrast']
    """

    def __init__(self, method: Classifier, power: float = 1.0) -> None:
        self.method = method
        self.power = power

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        """Return all the artificial rows, with their new weights."""
        check_scalar(self.power, "power", Real, min_val=0)
        key = "importance", artificial, settings(self.estimator), self.power
        return natural.derive(key, lambda: self._weighed(natural, artificial))

    def _weighed(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        highest_chance = HIGHEST_ODDS / (1 + HIGHEST_ODDS)
        chances = naturalness(self.estimator, natural, artificial).clip(1e-9, highest_chance)
        odds = chances / (1 - chances)
        return artificial.part(np.arange(len(artificial)), artificial.importance * odds**self.power)
