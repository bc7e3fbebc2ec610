"""95% intervals for data that are not independent: folds share training sets, and examples documents."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import stats

RESAMPLES = 2_000

# The chapter on calibration chose it.
CALIBRATED_INFLATION = 2

Floats = NDArray[np.float64]
Statistic = Callable[[Floats], Floats]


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


# From what each test adds to some sums, the tests' `repeat`, `fold` and `doc`, and a statistic of those sums.
Interval = Callable[[pd.DataFrame, pd.DataFrame, Statistic], Estimate]


def planned(counts: pd.DataFrame, tests: pd.DataFrame, statistic: Statistic) -> Estimate:
    """The interval that was fixed before the study: corrected t over folds, or with one fold a bootstrap."""
    n_folds = tests["fold"].nunique()
    if n_folds == 1:
        return bootstrap(counts, tests["doc"], statistic, runs=tests["repeat"])
    by_fold = counts.groupby([tests["repeat"], tests["fold"]]).sum().to_numpy()
    return corrected_t(statistic(by_fold.sum(axis=0, keepdims=True))[0], statistic(by_fold), n_folds)


def calibrated(counts: pd.DataFrame, tests: pd.DataFrame, statistic: Statistic) -> Estimate:
    """The narrowest interval that held its coverage in simulation. Use it for any new comparison."""
    return jackknife(counts, tests, statistic, CALIBRATED_INFLATION)


def jackknife(counts: pd.DataFrame, tests: pd.DataFrame, statistic: Statistic, inflation: float) -> Estimate:
    """A t interval from leaving out each document's tests in turn, and each repeat's.

    A document also trains the models that test the others. Leaving out its tests misses that, so its
    variance is multiplied by `inflation`.
    """
    by_doc, by_repeat = (counts.groupby(tests[name]).sum().to_numpy() for name in ("doc", "repeat"))
    total = by_doc.sum(axis=0, keepdims=True)
    value = float(statistic(total)[0])
    if len(by_doc) == 1:
        return Estimate(value, np.nan, np.nan)
    variance = inflation * ((len(by_doc) - 1) * statistic(total - by_doc).var())
    if len(by_repeat) > 1:
        variance += (len(by_repeat) - 1) * statistic(total - by_repeat).var()
    margin = stats.t.ppf(0.975, len(by_doc) - 1) * np.sqrt(variance)
    return Estimate(value, value - margin, value + margin)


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
    statistic: Statistic,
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
    return wilson_interval(int(found.sum()), len(found))


def wilson_interval(successes: int, trials: int) -> Estimate:
    low, high = stats.binomtest(successes, trials).proportion_ci(method="wilson")
    return Estimate(100 * (successes / trials), 100 * low, 100 * high)


def document_mean(values: pd.Series, docs: pd.Series, *, interval: Interval = calibrated) -> Estimate:
    """Return the mean of a value of each example, with an interval that allows for their documents."""
    counts = pd.DataFrame({"sum": values, "size": 1}, dtype=float)
    tests = pd.DataFrame({"doc": docs.to_numpy(), "repeat": 0, "fold": 0}, index=counts.index)
    return interval(counts, tests, lambda sums: sums[:, 0] / sums[:, 1])
