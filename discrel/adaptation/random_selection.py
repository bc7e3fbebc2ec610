"""Random example selection (Sporleder 2007, §4.1)."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils import check_scalar

from discrel.adaptation.base import Adaptation
from discrel.adaptation.rows import Rows, fit_rows
from discrel.mining.quotas import share_out


class RandomSelection(Adaptation):
    """Add `rate` random artificial rows for each natural one, uniform over the relations."""

    def __init__(self, estimator: Any, rate: float = 1.0, seed: int = 0) -> None:
        self.estimator = estimator
        self.rate = rate
        self.seed = seed

    def _fit(self, X: Any, y: NDArray[Any], natural: Rows, artificial: Rows) -> Any:
        shuffled = np.random.default_rng(self.seed).permutation(artificial)
        self.selected_ = take_uniform(shuffled, y, rows_to_add(self.rate, natural))
        return fit_rows(self.estimator, X, y, np.concatenate([natural, self.selected_]))


def rows_to_add(rate: float, natural: Rows) -> int:
    return round(check_scalar(rate, "rate", Real, min_val=0) * len(natural))


def take_uniform(rows: Rows, y: NDArray[Any], n: int) -> Rows:
    """The first of `rows` in each class, `n` in all. The others make up for a class that runs out."""
    labels, _ = pd.factorize(y[rows])
    supply = np.bincount(labels)
    counts = share_out(n, supply, np.ones(len(supply)))
    return rows[pd.Series(labels).groupby(labels).cumcount().to_numpy() < counts[labels]]
