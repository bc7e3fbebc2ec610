"""The calibrated interval, and the simulation that chose it."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import Ridge

from discrel.evaluation.intervals import CALIBRATED_INFLATION, jackknife
from discrel.evaluation.scores import mean_ratio, result_rows
from discrel.report.results import read_results
from discrel.studies import calibration, simulation


def mean_of(values, docs, repeats, inflation=1):
    counts, tests = pd.DataFrame({"sum": values, "size": 1.0}), pd.DataFrame({"doc": docs, "repeat": repeats})
    return jackknife(counts, tests, mean_ratio, inflation)


def test_the_jackknife_of_a_mean_is_students_interval():
    values = np.random.default_rng(0).normal(size=30)
    expected = stats.t.interval(0.95, 29, 100 * values.mean(), 100 * stats.sem(values))
    assert mean_of(values, range(30), 0)[1:] == pytest.approx(expected)


def test_the_jackknife_counts_documents_and_repeats_and_inflates_only_the_first():
    rng = np.random.default_rng(0)
    of_doc, of_repeat = rng.normal(size=30), rng.normal(size=8)
    docs, repeats = np.tile(range(30), 8), np.repeat(range(8), 30)
    estimate = mean_of(of_doc[docs] + of_repeat[repeats], docs, repeats, inflation=2)
    error = 100 * np.sqrt(2 * stats.sem(of_doc) ** 2 + stats.sem(of_repeat) ** 2)
    assert estimate.high - estimate.value == pytest.approx(stats.t.ppf(0.975, 29) * error)


def test_two_jackknives_give_those_of_every_inflation():
    counts = pd.DataFrame({"sum": np.random.default_rng(0).normal(size=40), "size": 1.0})
    tests = pd.DataFrame({"doc": np.arange(40) % 10, "repeat": np.arange(40) // 10})
    found = calibration.jackknives(counts, tests, mean_ratio)
    expected = [jackknife(counts, tests, mean_ratio, inflation) for inflation in calibration.INFLATIONS]
    np.testing.assert_allclose(list(found.values()), expected)


def test_the_simulated_classifier_is_ridge_regression():
    population = simulation.synthetic_population(5, seed=0, documents=60)
    systems, train = simulation._Systems(population, np.arange(len(population.y))), np.arange(150)
    X, y = systems.X[:, : 1 + simulation.FEATURES], population.y
    reference = Ridge(simulation.PENALTY * 150, fit_intercept=False).fit(X[train], np.eye(4)[y[train]] - 0.25)
    hits = systems.hits(systems.fit(train), np.arange(len(y)))
    assert np.array_equal(hits[0], reference.predict(X).argmax(axis=1) == y)


def test_the_simulation_finds_a_real_gain_and_an_interval_that_is_too_narrow():
    design = simulation.Design(documents=60, size=10, repeats=10)
    found = calibration.trials(simulation.synthetic_population(10, 0, documents=300), design, 20, 0)
    cases = {
        pair: rows.set_index(["system", "metric"])["value"]
        for pair, rows in calibration.coverages(found).items()
    }
    assert cases["similar, real gain"]["truth", "gain"] > 1 > abs(cases["similar, no gain"]["truth", "gain"])
    case = cases["dissimilar, real gain"]
    assert case["t over folds", "coverage"] < 75 < case["jackknife × 3", "coverage"]


def test_one_example_fewer_leaves_the_others_draws_alone():
    whole = simulation.synthetic_population(10, seed=0, documents=60)
    design = simulation.Design(documents=30, size=20, drawn=20, repeats=1)

    def drawn_without(row):
        kept = np.delete(np.arange(len(whole.y)), row)
        population = simulation.Population.of(whole.X[kept], whole.y[kept], whole.doc[kept], kept, seed=0)
        return simulation.simulated_study(population, design, [0, 0]).tests.value_counts()

    changes = drawn_without([]).sub(drawn_without([0]), fill_value=0)
    assert changes.abs().sum() <= 2


@pytest.mark.parametrize(
    ("lowest", "chosen"), [((91, 92, 99), "b"), ((93, 92, 99), "a"), ((70, 90, 80), "b")]
)
def test_the_narrowest_method_that_covers_is_chosen(lowest, chosen):
    rows = result_rows(
        {"system": name, "metric": metric, "value": value}
        for width, (name, coverage) in enumerate(zip("abc", lowest, strict=True))
        for metric, value in {"lowest coverage": coverage, "relative width": width}.items()
    )
    assert calibration.narrowest_that_covers(rows) == chosen


def test_no_published_case_shows_the_calibrated_interval_clearly_below_the_least_coverage():
    results = read_results(Path(__file__).parents[1] / "book/results/calibration.csv")
    is_calibrated = results["system"] == f"jackknife × {CALIBRATED_INFLATION:g}"
    is_at_small_budgets = results["experiment"].str.startswith("self-training")
    is_coverage = results["metric"] == "coverage"
    first, second = results[is_coverage & is_calibrated], results[is_coverage & is_at_small_budgets]
    assert (len(first), len(second)) == (32, 36)
    assert min(first["n"].min(), second["n"].min()) >= 400
    assert first["high"].min() >= calibration.LEAST_COVERAGE
    assert second["value"].min() >= calibration.LEAST_COVERAGE
