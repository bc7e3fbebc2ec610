"""How often each kind of interval covers the truth, on studies drawn from a population that we know."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from discrel import cache
from discrel.evaluation.intervals import Estimate, Interval, Statistic, bootstrap, jackknife, planned, wilson
from discrel.evaluation.scores import ACCURACY, MACRO_RECALL, mean_ratio, metric_rows
from discrel.parallel import spread
from discrel.studies.simulation import CLASSES, Design, Population, Study, simulated_study

# In percent. A method must cover this much in every case to be chosen.
LEAST_COVERAGE = 92
# The factors on the documents' variance that the jackknife is tried with.
INFLATIONS = (1, 1.25, 1.5, 2, 2.5, 3)


class Pair(NamedTuple):
    """Two simulated systems, whose difference a study estimates."""

    first: str
    second: str


DESIGNS = {
    "like ANNODIS": Design(documents=86, size=7, drawn=70),
    "like Sporleder's sample": Design(documents=200, size=20, drawn=260, n_folds=2),
    "like DiscoGeM's sittings": Design(documents=97, size=22, budget=60, repeats=10, score=MACRO_RECALL),
    "like DiscoGeM's novels": Design(documents=20, size=97, budget=60, repeats=10, score=MACRO_RECALL),
}
PAIRS = {
    "similar, no gain": Pair("with a useless opinion", "alone"),
    "similar, real gain": Pair("with a useful opinion", "alone"),
    "dissimilar, no gain": Pair("even features", "odd features"),
    "dissimilar, real gain": Pair("alone", "a weak opinion"),
}


def uncorrected_t(counts: pd.DataFrame, tests: pd.DataFrame, statistic: Statistic) -> Estimate:
    """Return Student's interval over the folds of all repeats, as if they were independent."""
    by_fold = counts.groupby([tests["repeat"], tests["fold"]]).sum().to_numpy()
    value = statistic(by_fold.sum(axis=0, keepdims=True))[0]
    fold_values = statistic(by_fold)
    margin = stats.t.ppf(0.975, len(fold_values) - 1) * stats.sem(fold_values)
    return Estimate(value, value - margin, value + margin)


def document_bootstrap(counts: pd.DataFrame, tests: pd.DataFrame, statistic: Statistic) -> Estimate:
    """Return the interval from resampling the test documents and the repeats."""
    return bootstrap(counts, tests["doc"], statistic, runs=tests["repeat"])


METHODS: dict[str, Interval] = {
    "t over folds": uncorrected_t,
    "corrected t over folds": planned,
    "bootstrap": document_bootstrap,
}


def jackknives(counts: pd.DataFrame, tests: pd.DataFrame, statistic: Statistic) -> dict[str, Estimate]:
    """Return the jackknife with each of the `INFLATIONS`, by name.

    Its squared margin is linear in the inflation, so two jackknives give them all.
    """
    at_one, at_two = (jackknife(counts, tests, statistic, inflation) for inflation in (1, 2))
    value = at_one.value
    squared_margin = (at_one.high - value) ** 2
    slope = (at_two.high - value) ** 2 - squared_margin
    estimates = {}
    for inflation in INFLATIONS:
        margin = np.sqrt(squared_margin + slope * (inflation - 1))
        estimates[f"jackknife × {inflation:g}"] = Estimate(value, value - margin, value + margin)
    return estimates


@cache.stage("calibration")
def trials(population: Population, design: Design, number: int, seed: int) -> pd.DataFrame:
    """Simulate `number` studies, and return each method's interval for each pair, with the pair's `truth`."""
    run_trial = partial(_trial, population.grouped_for(design), design, seed)
    by_trial = spread(run_trial, range(number), "Trials", threads=True)
    table = pd.DataFrame(list(chain.from_iterable(by_trial)))
    return table.assign(truth=table.groupby("pair")["on new documents"].transform("mean"))


def _trial(population: Population, design: Design, seed: int, trial: int) -> list[dict[str, object]]:
    study = simulated_study(population, design, [seed, trial])
    rows: list[dict[str, object]] = []
    for name, pair in PAIRS.items():
        rows += _intervals(study, design, name, pair)
    return rows


def _intervals(study: Study, design: Design, name: str, pair: Pair) -> Iterator[dict[str, object]]:
    """Yield each method's interval for one pair, beside the pair's difference on new documents."""
    relations = study.tests["relation"].to_numpy()
    if design.score == ACCURACY:
        # Accuracy is the recall of one class that holds every example.
        membership = np.ones((len(relations), 1))
        class_weights = np.bincount(relations, minlength=CLASSES)
    else:
        membership = np.eye(CLASSES)[relations]
        class_weights = None
    leads = study.hits[pair.first].astype(float) - study.hits[pair.second].astype(float)
    # For each class, a column of the leads and then one that counts its tests.
    by_test = pd.DataFrame(np.dstack([membership * leads[:, None], membership]).reshape(len(relations), -1))
    # Every method only adds the tests up by fold, document or repeat, so they can be added up beforehand.
    summed = by_test.groupby([study.tests[key] for key in ("repeat", "fold", "doc")]).sum()
    tests = summed.index.to_frame(index=False)
    counts = summed.reset_index(drop=True)

    truth = np.average(study.new_recalls[pair.first] - study.new_recalls[pair.second], weights=class_weights)
    estimates = {method: interval(counts, tests, mean_ratio) for method, interval in METHODS.items()}
    estimates |= jackknives(counts, tests, mean_ratio)
    for method, estimate in estimates.items():
        yield {"pair": name, "method": method, "on new documents": truth, **estimate._asdict()}


def coverages(table: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Summarise `trials` by pair: each method's coverage and mean width, the true gain and the true error."""
    by_pair = {}
    for pair, of_pair in table.groupby("pair", sort=False):
        rows = []
        for method, intervals in of_pair.groupby("method", sort=False):
            is_covered = intervals["truth"].between(intervals["low"], intervals["high"])
            width = (intervals["high"] - intervals["low"]).mean()
            rows.append(
                metric_rows(method, {"coverage": wilson(is_covered), "width": width}, n=len(intervals))
            )
        truth = {"gain": of_pair["truth"].iloc[0], "standard error": of_pair["value"].std(ddof=0)}
        by_pair[str(pair)] = pd.concat([*rows, metric_rows("truth", truth)], ignore_index=True)
    return by_pair


def summary(cases: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Summarise each method over all cases. Widths are relative to the 95% range of a case's estimates."""
    all_rows = pd.concat(cases, keys=range(len(cases)), names=["case"]).reset_index(level=0)
    by_case = all_rows.pivot(index="case", columns=["metric", "system"], values="value")
    true_widths = 2 * 1.96 * by_case["standard error", "truth"]
    rows = []
    for method, coverage in by_case["coverage"].items():
        values = {
            "lowest coverage": coverage.min(),
            "mean coverage": coverage.mean(),
            "highest coverage": coverage.max(),
            "relative width": (by_case["width", method] / true_widths).mean(),
        }
        rows.append(metric_rows(method, values, n=len(cases)))
    return pd.concat(rows)


def narrowest_that_covers(summarised: pd.DataFrame) -> str:
    """Name the narrowest method that covers enough in every case or, if none does, the closest to it."""
    by_method = summarised.pivot(index="system", columns="metric", values="value")
    required = min(LEAST_COVERAGE, by_method["lowest coverage"].max())
    covering = by_method[by_method["lowest coverage"] >= required]
    return str(covering["relative width"].idxmin())
