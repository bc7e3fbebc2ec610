"""How often each kind of interval covers the truth, on studies drawn from a population that we know."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from discrel import cache
from discrel.evaluation.intervals import (
    Estimate,
    Interval,
    Statistic,
    bootstrap,
    jackknife,
    planned,
    wilson,
)
from discrel.evaluation.scores import ACCURACY, MACRO_RECALL, mean_ratio, metric_rows
from discrel.parallel import spread
from discrel.studies.simulation import CLASSES, Design, Population, Study, simulated_study

LEAST_COVERAGE = 92


class Pair(NamedTuple):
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
    by_fold = counts.groupby([tests["repeat"], tests["fold"]]).sum().to_numpy()
    value, each = statistic(by_fold.sum(axis=0, keepdims=True))[0], statistic(by_fold)
    margin = stats.t.ppf(0.975, len(each) - 1) * stats.sem(each)
    return Estimate(value, value - margin, value + margin)


def document_bootstrap(counts: pd.DataFrame, tests: pd.DataFrame, statistic: Statistic) -> Estimate:
    return bootstrap(counts, tests["doc"], statistic, runs=tests["repeat"])


METHODS: dict[str, Interval] = {
    "t over folds": uncorrected_t,
    "corrected t over folds": planned,
    "bootstrap": document_bootstrap,
    **{f"jackknife × {each:g}": partial(jackknife, inflation=each) for each in (1, 1.25, 1.5, 2, 2.5, 3)},
}


@cache.stage("calibration")
def trials(population: Population, design: Design, number: int, seed: int) -> pd.DataFrame:
    """For each of `number` studies, each pair and each method: the interval, and the pair's `truth`."""
    grouped = population.grouped_for(design)
    rows = spread(partial(_trial, grouped, design, seed), range(number), "Trials", threads=True)
    table = pd.DataFrame([row for own in rows for row in own])
    return table.assign(truth=table.groupby("pair")["on new documents"].transform("mean"))


def _trial(population: Population, design: Design, seed: int, trial: int) -> list[dict[str, object]]:
    study = simulated_study(population, design, np.random.default_rng([seed, trial]))
    return [row for name, pair in PAIRS.items() for row in _intervals(study, design, name, pair)]


def _intervals(study: Study, design: Design, name: str, pair: Pair) -> Iterator[dict[str, object]]:
    classes = study.tests["relation"].to_numpy()
    points = study.hits[pair.first].astype(float) - study.hits[pair.second]
    members = np.ones((len(classes), 1)) if design.score == ACCURACY else np.eye(CLASSES)[classes]
    counts = pd.DataFrame(np.dstack([members * points[:, None], members]).reshape(len(classes), -1))
    # Every method only adds the tests up by fold, document or repeat, and this is quicker to add up.
    counts = counts.groupby([study.tests[key] for key in ("repeat", "fold", "doc")]).sum()
    tests, counts = counts.index.to_frame(index=False), counts.reset_index(drop=True)
    shares = np.bincount(classes, minlength=CLASSES) if design.score == ACCURACY else None
    truth = np.average(study.new_recalls[pair.first] - study.new_recalls[pair.second], weights=shares)
    for method, interval in METHODS.items():
        estimate = interval(counts, tests, mean_ratio)
        yield {"pair": name, "method": method, "on new documents": truth, **estimate._asdict()}


def coverages(table: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """From `trials`, by pair: each method's coverage and mean width, and the truth and the true error."""
    found = {}
    for pair, own in table.groupby("pair", sort=False):
        is_covered = (own["low"] <= own["truth"]) & (own["truth"] <= own["high"])
        rows = [
            metric_rows(
                method,
                {"coverage": wilson(is_covered[each.index]), "width": (each["high"] - each["low"]).mean()},
                n=len(each),
            )
            for method, each in own.groupby("method", sort=False)
        ]
        truth = {"gain": own["truth"].iloc[0], "standard error": own["value"].std(ddof=0)}
        found[str(pair)] = pd.concat([*rows, metric_rows("truth", truth)], ignore_index=True)
    return found


def summary(cases: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Each method over all the cases. Widths are relative to the 95% range of the case's own estimates."""
    rows = pd.concat(cases, keys=range(len(cases)), names=["case"]).reset_index(level=0)
    by_case = rows.pivot(index="case", columns=["metric", "system"], values="value")
    relative = by_case["width"].div(2 * 1.96 * by_case["standard error", "truth"], axis="index")
    return pd.concat(
        metric_rows(
            method,
            {
                "lowest coverage": own.min(),
                "mean coverage": own.mean(),
                "highest coverage": own.max(),
                "relative width": relative[method].mean(),
            },
            n=len(cases),
        )
        for method, own in by_case["coverage"].items()
    )


def narrowest_that_covers(summarised: pd.DataFrame) -> str:
    """If none covers enough everywhere, the one that comes closest."""
    table: Mapping[str, pd.Series] = summarised.pivot(index="system", columns="metric", values="value")
    enough = table["lowest coverage"] >= min(LEAST_COVERAGE, table["lowest coverage"].max())
    return str(table["relative width"][enough].idxmin())
