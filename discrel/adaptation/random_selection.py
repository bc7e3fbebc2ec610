"""Random example selection (Sporleder 2007, §4.1)."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils import check_scalar

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.mining.quotas import share_out
from discrel.models.any_classifier import fit_copy
from discrel.models.matrices import Rows, take


class RandomSelection(Combination):
    """Add `rate` random artificial rows for each natural one, uniform over the relations.

    Attributes:
        selected_: the positions of the added rows.
    """

    def __init__(self, estimator: Any, rate: float = 1.0, seed: int = 0) -> None:
        self.estimator = estimator
        self.rate = rate
        self.seed = seed

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        wanted = round(check_scalar(self.rate, "rate", Real, min_val=0) * len(natural))
        added = self._choose(natural, artificial, wanted)
        self.selected_ = artificial.rows[added]
        rows, y = (
            np.concatenate([natural.rows, self.selected_]),
            np.concatenate([natural.y, artificial.y[added]]),
        )
        weights = np.concatenate([natural.weights, artificial.importance[added]])
        return fit_copy(self.estimator, take(natural.X, rows), y, weights)

    def _choose(self, natural: TrainingSet, artificial: TrainingSet, wanted: int) -> Rows:
        return take_uniform(artificial.shuffled([self.seed, "added"]), artificial.codes, wanted)


def take_uniform(rows: Rows, y: NDArray[Any], n: int) -> Rows:
    """The first of `rows` in each class, `n` in all. The others make up for a class that runs out."""
    labels, _ = pd.factorize(y[rows])
    supply = np.bincount(labels)
    counts = share_out(n, supply, np.ones(len(supply)))
    return rows[pd.Series(labels).groupby(labels).cumcount().to_numpy() < counts[labels]]
