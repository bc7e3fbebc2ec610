"""95% intervals for data that are not independent: folds share training sets, and examples documents."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import stats

RESAMPLES = 2_000

Floats = NDArray[np.float64]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def minus(self, other: "Estimate") -> "Estimate":
        """The difference from an estimate on independent data, by adding the squared margins."""
        value = self.value - other.value
        below = np.hypot(self.value - self.low, other.high - other.value)
        above = np.hypot(self.high - self.value, other.value - other.low)
        return Estimate(value, value - below, value + above)


def corrected_t(value: float, by_fold: ArrayLike, n_folds: int) -> Estimate:
    """The corrected resampled t interval, from the scores of every fold of every repeat.

    The variance is s² (1/J + n_test/n_train) for J scores. Its second term does not shrink with J,
    because repeats reuse the same examples.
    """
    scores = np.asarray(by_fold, dtype=float)
    error = np.sqrt(scores.var(ddof=1) * (1 / len(scores) + 1 / (n_folds - 1)))
    margin = stats.t.ppf(0.975, len(scores) - 1) * error
    return Estimate(value, value - margin, value + margin)


def bootstrap(by_document: Floats, statistic: Callable[[Floats], Floats]) -> Estimate:
    """A percentile interval, resampling whole documents.

    `by_document` has one row of counts for each document; `statistic` maps rows of summed counts to values.
    """
    rng = np.random.default_rng(0)
    n = len(by_document)
    sums = np.array([np.bincount(rng.integers(n, size=n), minlength=n) @ by_document for _ in range(RESAMPLES)])
    low, high = np.percentile(statistic(sums), [2.5, 97.5])
    return Estimate(float(statistic(by_document.sum(axis=0, keepdims=True))[0]), low, high)


def document_mean(values: pd.Series, docs: pd.Series) -> Estimate:
    by_document = values.astype(float).groupby(docs).agg(["sum", "size"]).to_numpy(dtype=float)
    return bootstrap(by_document, lambda sums: sums[:, 0] / sums[:, 1])
