"""How often the calibrated interval covers the truth with self-training, at 0 or 20 annotated examples."""

from functools import partial

import numpy as np
import pandas as pd

from discrel import cache
from discrel.evaluation.intervals import Estimate, calibrated, wilson
from discrel.evaluation.macro_f1 import MACRO_F1
from discrel.evaluation.scores import MACRO_RECALL, mean_ratio, metric_rows
from discrel.models.matrices import Rows
from discrel.parallel import spread
from discrel.protocols import Floats
from discrel.studies.calibration import Pair
from discrel.studies.simulated_budgets import SYSTEMS, Genre, Shape, World, confusions

SCORES = (MACRO_RECALL, MACRO_F1)

# The counts are roughly the corpora's own. DiscoGeM's genres are its novels, its sittings and its articles.
SHAPES = {
    "like DiscoGeM, four relations": Shape(
        (Genre(20, 97), Genre(97, 22), Genre(69, 6.5)), frequencies=(557, 1754, 1809, 380)
    ),
    "like DiscoGeM, seven relations": Shape(
        (Genre(20, 152), Genre(97, 28), Genre(69, 9)), frequencies=(572, 1754, 1809, 380, 1135, 299, 468)
    ),
    "like GENTLE": Shape((Genre(26, 10),), frequencies=(14, 17, 138, 15, 32, 3, 35)),
}
PAIRS = {
    "at 0, one mined sample": Pair("one sample at 0", "control at 0"),
    "at 0, ten mined samples": Pair("ten samples at 0", "control at 0"),
    "at 20, one mined sample": Pair("one sample at 20", "control at 20"),
    "at 20, ten mined samples": Pair("ten samples at 20", "control at 20"),
    "at 20, against annotated only": Pair("ten samples at 20", "annotated only at 20"),
    "at 0, a borrowed model's lead": Pair("borrowed", "ten samples at 0"),
}


@cache.stage("calibration")
def trials(shape: Shape, number: int, seed: int) -> pd.DataFrame:
    """Simulate `number` studies, and return the interval for each pair and score, with the `truth`.

    The truth is the difference in score over the tests of all the studies together. Each of those tests is
    on a document that its model never saw.
    """
    run_trial = partial(_trial, World(shape, seed), seed)
    intervals, totals = zip(*spread(run_trial, range(number), "Trials", threads=True), strict=True)
    table = pd.concat(intervals, ignore_index=True)
    all_tests = np.sum(totals, axis=0)
    for (name, score), rows in table.groupby(["pair", "score"]):
        sums = _pair_counts(all_tests, PAIRS[str(name)], str(score))
        table.loc[rows.index, "truth"] = _first_minus_second(sums).item()
    return table


def _trial(world: World, seed: int, trial: int) -> tuple[pd.DataFrame, Rows]:
    """Return one study's intervals, and each system's confusion matrix."""
    tests = confusions(world, np.random.default_rng([seed, trial]))
    rows = [
        {"pair": name, "score": score, **lead(tests, pair, score)._asdict()}
        for name, pair in PAIRS.items()
        for score in SCORES
    ]
    return pd.DataFrame(rows), tests.sum(axis=(1, 2), keepdims=True)


def lead(tests: Rows, pair: Pair, score: str) -> Estimate:
    """Return the first system's score minus the second's, from what `confusions` gives."""
    repeat, doc = np.indices(tests.shape[1:3]).reshape(2, -1)
    counts = pd.DataFrame(_pair_counts(tests, pair, score))
    return calibrated(counts, pd.DataFrame({"repeat": repeat, "doc": doc}), _first_minus_second)


def _pair_counts(tests: Rows, pair: Pair, score: str) -> Floats:
    """Return a row for each repeat and document, with one system's ratios and then the other's."""
    counts = []
    for system in pair:
        matrices = tests[SYSTEMS.index(system)].reshape(-1, *tests.shape[-2:])
        hits = matrices.diagonal(axis1=1, axis2=2)
        gold, called = np.einsum("rgc->rg", matrices), np.einsum("rgc->rc", matrices)
        denominators = gold if score == MACRO_RECALL else (gold + called) / 2
        # As in a real study, a relation of which the corpus has no example is not scored.
        ratios = np.dstack([hits, denominators])[:, gold.any(axis=0)]
        counts.append(ratios.reshape(len(matrices), -1))
    return np.hstack(counts).astype(float)


def _first_minus_second(sums: Floats) -> Floats:
    of_first, of_second = np.hsplit(sums, 2)
    return mean_ratio(of_first) - mean_ratio(of_second)


def coverages(table: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Summarise `trials` by pair, with the score as the `system`."""
    by_pair = {}
    for pair, of_pair in table.groupby("pair", sort=False):
        rows = []
        for score, intervals in of_pair.groupby("score", sort=False):
            values = {
                "coverage": wilson(intervals["truth"].between(intervals["low"], intervals["high"])),
                "wholly above the truth": wilson(intervals["low"] > intervals["truth"]),
                "gain": intervals["truth"].iloc[0],
                "standard error": intervals["value"].std(ddof=0),
                "width": (intervals["high"] - intervals["low"]).mean(),
            }
            rows.append(metric_rows(score, values, n=len(intervals)))
        by_pair[str(pair)] = pd.concat(rows, ignore_index=True)
    return by_pair
