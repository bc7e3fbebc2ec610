"""Importance weights: let the artificial rows stand in for the natural distribution of x."""

from numbers import Real
from typing import Any

import numpy as np
from sklearn.utils import check_scalar

from discrel.adaptation.origins import naturalness
from discrel.adaptation.selection import Selection
from discrel.adaptation.training_set import TrainingSet, settings

# Without a cap on the odds, a handful of rows would carry all the weight.
HIGHEST_ODDS = 20


class ImportanceWeights(Selection):
    """Run `method` with each artificial row weighed by (P(natural | x) / P(artificial | x)) ** `power`.

    The odds come from a classifier of origins. The classes still weigh the same.
    """

    def __init__(self, method: Any, power: float = 1.0) -> None:
        self.method = method
        self.power = power

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        check_scalar(self.power, "power", Real, min_val=0)

        def weigh() -> TrainingSet:
            highest = HIGHEST_ODDS / (1 + HIGHEST_ODDS)
            chances = naturalness(self.estimator, natural, artificial).clip(1e-9, highest)
            odds = (chances / (1 - chances)) ** self.power
            return artificial.part(np.arange(len(artificial)), artificial.importance * odds)

        return natural.derive(("importance", artificial, settings(self.estimator), self.power), weigh)
