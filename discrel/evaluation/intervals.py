"""95% intervals for data that are not independent: folds share training sets, and examples documents."""

from collections.abc import Callable
from functools import lru_cache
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


def corrected_error(by_fold: ArrayLike, n_folds: int) -> float:
    """The standard error of a mean over every fold of every repeat.

    The variance is s² (1/J + n_test/n_train) for J scores. Its second term does not shrink with J,
    because repeats reuse the same examples.
    """
    scores = np.asarray(by_fold, dtype=float)
    return np.sqrt(scores.var(ddof=1) * (1 / len(scores) + 1 / (n_folds - 1)))


def corrected_t(value: float, by_fold: ArrayLike, n_folds: int) -> Estimate:
    """The corrected resampled t interval."""
    margin = stats.t.ppf(0.975, np.size(by_fold) - 1) * corrected_error(by_fold, n_folds)
    return Estimate(value, value - margin, value + margin)


def bootstrap(
    counts: pd.DataFrame,
    docs: pd.Series,
    statistic: Callable[[Floats], Floats],
    runs: pd.Series | None = None,
) -> Estimate:
    """A percentile interval that resamples whole documents, and independently whole runs.

    `counts` has a row for each example; `statistic` maps rows of summed counts to values.
    """
    doc = pd.factorize(docs, sort=True)[0]
    run = np.zeros_like(doc) if runs is None else pd.factorize(runs, sort=True)[0]
    cells = np.zeros((run.max() + 1, doc.max() + 1, counts.shape[1]))
    np.add.at(cells, (run, doc), counts.to_numpy(dtype=float))
    of_runs, of_docs = _resamples(*cells.shape[:2])
    sums = np.einsum("sr,rsc->sc", of_runs, of_docs @ cells)
    low, high = np.percentile(statistic(sums), [2.5, 97.5])
    return Estimate(float(statistic(cells.sum(axis=(0, 1))[None])[0]), low, high)


@lru_cache(maxsize=4)
def _resamples(*sizes: int) -> tuple[Floats, ...]:
    """For each size, how often each resample draws each item."""
    rng = np.random.default_rng(0)
    drawn = [[np.bincount(rng.integers(n, size=n), minlength=n) for n in sizes] for _ in range(RESAMPLES)]
    return tuple(np.array(counts, dtype=float) for counts in zip(*drawn, strict=True))


def wilson(found: pd.Series) -> Estimate:
    """The percentage of independent trials that are true, with Wilson's interval."""
    low, high = stats.binomtest(int(found.sum()), len(found)).proportion_ci(method="wilson")
    return Estimate(100 * found.mean(), 100 * low, 100 * high)


def document_mean(values: pd.Series, docs: pd.Series) -> Estimate:
    return bootstrap(pd.DataFrame({"sum": values, "size": 1}), docs, lambda sums: sums[:, 0] / sums[:, 1])
