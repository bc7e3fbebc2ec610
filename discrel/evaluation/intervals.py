"""95% intervals for data that are not independent: folds share training sets, and examples documents.

An interval is a function of three things. `counts` has a row for each test of an example, with what that test
adds to some sums, such as the hits and the tests. `tests` gives the same rows' `repeat`, `fold` and `doc`.
`statistic` maps each row of a matrix of such sums to a value, such as the hits divided by the tests.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from discrel.protocols import Floats

RESAMPLES = 2_000
# A simulation chose this, and our predictions were registered with it. See the chapter `calibration`.
CALIBRATED_INFLATION = 2

Statistic = Callable[[Floats], Floats]


class Estimate(NamedTuple):
    """A value, with the two ends of its interval."""

    value: float
    low: float
    high: float

    def minus(self, other: "Estimate") -> "Estimate":
        """Subtract an estimate on independent data. The margins add in squares."""
        value = self.value - other.value
        below = np.hypot(self.value - self.low, other.high - other.value)
        above = np.hypot(self.high - self.value, other.value - other.low)
        return Estimate(value, value - below, value + above)


Interval = Callable[[pd.DataFrame, pd.DataFrame, Statistic], Estimate]


def calibrated(counts: pd.DataFrame, tests: pd.DataFrame, statistic: Statistic) -> Estimate:
    """Give the default interval: a jackknife over documents and repeats, widened as a simulation asked.

    Parameters
    ----------
    counts : DataFrame
        What each test of an example adds to some sums.
    tests : DataFrame
        The `repeat`, `fold` and `doc` of each test.
    statistic : callable
        The score of each row of a matrix of such sums.

    Returns
    -------
    Estimate
        The score, and the ends of its interval. With only one document, those are NaN.

    Examples
    --------
    >>> tests = pd.DataFrame({"repeat": 0, "fold": np.arange(100) % 5, "doc": np.arange(100) // 4})
    >>> counts = pd.DataFrame({"hits": np.arange(100) < 60, "tests": 1}, dtype=float)
    >>> estimate = calibrated(counts, tests, lambda sums: 100 * sums[:, 0] / sums[:, 1])
    >>> [round(number) for number in estimate]
    [60, 31, 89]
    """
    return jackknife(counts, tests, statistic, CALIBRATED_INFLATION)


def planned(counts: pd.DataFrame, tests: pd.DataFrame, statistic: Statistic) -> Estimate:
    """Give the interval that was planned beforehand: corrected t over folds, or with one fold a bootstrap.

    Parameters
    ----------
    counts, tests, statistic
        As for `calibrated`.

    Returns
    -------
    Estimate
        The score, and the ends of its interval.

    Examples
    --------
    >>> tests = pd.DataFrame({"repeat": 0, "fold": np.arange(100) % 5, "doc": np.arange(100) // 4})
    >>> counts = pd.DataFrame({"hits": np.arange(100) < 62, "tests": 1}, dtype=float)
    >>> estimate = planned(counts, tests, lambda sums: 100 * sums[:, 0] / sums[:, 1])
    >>> [round(number) for number in estimate]
    [62, 57, 67]
    """
    n_folds = tests["fold"].nunique()
    if n_folds == 1:
        return bootstrap(counts, tests["doc"], statistic, runs=tests["repeat"])
    by_fold = counts.groupby([tests["repeat"], tests["fold"]]).sum().to_numpy()
    total = by_fold.sum(axis=0, keepdims=True)
    return corrected_t(statistic(total)[0], statistic(by_fold), n_folds)


def jackknife(counts: pd.DataFrame, tests: pd.DataFrame, statistic: Statistic, inflation: float) -> Estimate:
    """Give a t interval from leaving out each document's tests in turn, and each repeat's.

    A document also trains the models that test the others. Leaving out its tests misses that, so its
    variance is multiplied by `inflation`.
    """
    by_doc = counts.groupby(tests["doc"]).sum().to_numpy()
    by_repeat = counts.groupby(tests["repeat"]).sum().to_numpy()
    total = by_doc.sum(axis=0, keepdims=True)
    value = float(statistic(total)[0])
    if len(by_doc) == 1:
        return Estimate(value, np.nan, np.nan)

    def variance_between(parts: Floats) -> float:
        if len(parts) == 1:
            return 0
        return (len(parts) - 1) * statistic(total - parts).var()

    variance = inflation * variance_between(by_doc) + variance_between(by_repeat)
    margin = stats.t.ppf(0.975, len(by_doc) - 1) * np.sqrt(variance)
    return Estimate(value, value - margin, value + margin)


def corrected_error(by_fold: ArrayLike, n_folds: int) -> float:
    """Return the standard error of a mean over every fold of every repeat.

    The variance is s² (1/J + n_test/n_train) for J scores. Its second term does not shrink with J,
    because repeats reuse the same examples.
    """
    scores = np.asarray(by_fold, dtype=float)
    return np.sqrt(scores.var(ddof=1) * (1 / len(scores) + 1 / (n_folds - 1)))


def corrected_t(value: float, by_fold: ArrayLike, n_folds: int) -> Estimate:
    """Give the corrected resampled t interval around `value`, from the scores of the folds."""
    margin = stats.t.ppf(0.975, np.size(by_fold) - 1) * corrected_error(by_fold, n_folds)
    return Estimate(value, value - margin, value + margin)


def bootstrap(
    counts: pd.DataFrame, docs: pd.Series, statistic: Statistic, runs: pd.Series | None = None
) -> Estimate:
    """Give a percentile interval that resamples whole documents, and independently whole runs."""
    doc_numbers = pd.factorize(docs, sort=True)[0]
    run_numbers = np.zeros_like(doc_numbers) if runs is None else pd.factorize(runs, sort=True)[0]
    n_runs, n_docs = run_numbers.max() + 1, doc_numbers.max() + 1
    sums = np.zeros((n_runs, n_docs, counts.shape[1]))
    np.add.at(sums, (run_numbers, doc_numbers), counts.to_numpy(dtype=float))

    run_weights, doc_weights = _resamples(n_runs, n_docs)
    # The axes are s for the resample, r for the run and c for the count.
    resampled = np.einsum("sr,rsc->sc", run_weights, doc_weights @ sums)
    low, high = np.percentile(statistic(resampled), [2.5, 97.5])
    total = sums.sum(axis=(0, 1))[np.newaxis]
    return Estimate(float(statistic(total)[0]), low, high)


@lru_cache(maxsize=4)
def _resamples(n_runs: int, n_docs: int) -> tuple[Floats, Floats]:
    """Return how often each resample draws each run, and how often each document."""
    rng = np.random.default_rng(0)
    run_weights, doc_weights = np.empty((RESAMPLES, n_runs)), np.empty((RESAMPLES, n_docs))
    for resample in range(RESAMPLES):
        run_weights[resample] = np.bincount(rng.integers(n_runs, size=n_runs), minlength=n_runs)
        doc_weights[resample] = np.bincount(rng.integers(n_docs, size=n_docs), minlength=n_docs)
    return run_weights, doc_weights


def wilson(found: pd.Series) -> Estimate:
    """Return the percentage of independent trials that are true, with Wilson's interval."""
    return wilson_interval(int(found.sum()), len(found))


def wilson_interval(successes: int, trials: int) -> Estimate:
    """Return the percentage of successes, with Wilson's interval."""
    low, high = stats.binomtest(successes, trials).proportion_ci(method="wilson")
    return Estimate(100 * (successes / trials), 100 * low, 100 * high)


def document_mean(values: pd.Series, docs: pd.Series, *, interval: Interval = calibrated) -> Estimate:
    """Return the mean of a value of each example, with an interval that allows for their documents."""
    counts = pd.DataFrame({"sum": values, "size": 1}, dtype=float)
    tests = pd.DataFrame({"doc": docs.to_numpy(), "repeat": 0, "fold": 0}, index=counts.index)
    return interval(counts, tests, lambda sums: sums[:, 0] / sums[:, 1])
