"""Each figure behind a verdict or the headline recomputes from the predictions that the book publishes."""

import json
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from discrel import evaluation
from discrel.adaptation.catalogue import COMBINATIONS
from discrel.evaluation import above_chance, calibrated, drop, macro_recall, planned, scores
from discrel.evaluation.gains import holm_winners
from discrel.evaluation.macro_f1 import macro_f1_difference
from discrel.evaluation.scores import f1_difference
from discrel.features import SPORLEDER_CLASSES
from discrel.report.claims import CLAIMS
from discrel.report.results import read_evidence, read_results
from discrel.runner import headline
from discrel.runner.chapters import CHAPTERS
from discrel.runner.quotes import Quotes
from discrel.studies import budget_scores, reversal
from discrel.studies.benchmark.study import mean_over_seeds
from discrel.studies.budget_scores import ALONE, CLOZE
from discrel.studies.confirmation import COMBINED, GENRES, RIVALS, lead
from discrel.studies.coverage.gains import extra_gain
from discrel.studies.feature_selection import DEVELOPMENT, SHIFTING
from discrel.studies.plain_combinations import CHOSEN
from discrel.studies.pooling import pooled_gain

RESULTS = Path(__file__).parents[1] / "book" / "results"
FIGURES = ["value", "low", "high"]
MINED = ["BoosTexter, automatic", "Naive Bayes, automatic"]


@cache
def experiments(chapter):
    return dict(iter(read_evidence(RESULTS / "evidence" / f"{chapter}.csv.gz").groupby("experiment")))


def made(chapter, experiment="scores, repeated", system=None):
    predictions = experiments(chapter)[experiment]
    return predictions[predictions["system"] == system] if system else predictions


def accuracy(*address):
    return scores(made(*address), [], interval=planned)


def difference(predictions, first, second):
    return evaluation.difference(predictions, first, second, interval=planned)


def note(chapter, name):
    return json.loads((RESULTS / "notes" / f"{chapter}.json").read_bytes())[name]


def rates(classifier, *pair):
    return difference(
        made("random_selection", "random, repeated"), *(f"{classifier}, rate {n}%" for n in pair)
    )


def fall(chapter, higher, lower, system):
    return drop(accuracy(chapter, higher, system), accuracy(chapter, lower, system), system)


def overfit():
    sides = (accuracy("feature_selection", "greedy, repeated", each) for each in (DEVELOPMENT, "selected"))
    return drop(next(sides).assign(system="selected"), next(sides), "selected")


def picks(name="repeated"):
    return [{*run} for run in note("feature_selection", "picked")[name]]


def shifting(runs):
    return 100 * sum(len(run & SHIFTING) for run in runs) / sum(map(len, runs))


def f1_change(relation, *alphas):
    rows = f1_difference(
        made("relations", "interpolation"), *(f"repeated, α = {each}" for each in alphas), interval=planned
    )
    return rows[rows["relation"] == relation]


def fresh(*pair):
    return lead(made("confirmation", "DiscoGeM"), *pair)


def gain_at(budget, other, design="as planned", corpus="DiscoGeM"):
    systems = (f"{design}, {budget}, {system}" for system in (budget_scores.MINED, other))
    return lead(made("budget", corpus), *systems)


def lead_of_ready_model(corpus, other):
    return macro_f1_difference(made("borrowing", corpus), "ready model", other, interval=calibrated)


# B2 counts the examples' positions, and involves no prediction.
PARTS = {
    "S1": lambda: [above_chance(accuracy("transfer", "on automatic"), each) for each in MINED],
    "S2": lambda: [fall("transfer", "on automatic", "on manual, repeated", each) for each in MINED],
    "S3": lambda: [difference(made("transfer", "on manual, repeated"), "BoosTexter, manual", MINED[0])],
    "S4": lambda: [rates("Naive Bayes", 160, 0), rates("Naive Bayes", 300, 160)],
    "S5": lambda: [rates("BoosTexter", 0, 300)],
    "S6": lambda: [above_chance(accuracy("filtered_selection", "origin, repeated"), "judge")],
    "S7": lambda: [
        difference(made("filtered_selection", "filter, repeated"), "filtered", other)
        for other in ("random", "manual only")
    ],
    "S8": lambda: [difference(made("feature_selection", "greedy, repeated"), "selected", "all features")],
    "S9": lambda: [
        overfit(),
        np.mean([len(run) for run in picks()]),
        np.mean([len(one & other) / len(one | other) for one, other in combinations(picks(), 2)]),
    ],
    "S10": lambda: [
        100 * np.mean([bool(run & {*SPORLEDER_CLASSES["lexical"]}) for run in picks()]),
        shifting(picks()),
        shifting(picks("automatic control")) - shifting(picks()),
    ],
    "B1": lambda: [
        fall("baselines", "on artificial", "on natural, repeated", "ArtOnly"),
        difference(made("baselines", "on natural, repeated"), "NatOnly", "ArtOnly"),
    ],
    "B3": lambda: [difference(made("union"), "Union", "ArtOnly")],
    "B4": lambda: [holm_winners(made("comparison"), COMBINATIONS)],
    "B5": lambda: [np.median(note("comparison", "ratios")[name]) for name in ("NatW", "LinInt")],
    "B6": lambda: [
        difference(made("confidence_selection"), f"{name}+selec", name)
        for name in ("ArtOnly", "Union", "NatW")
    ],
    "B7": lambda: [difference(made("comparison"), COMBINED, "NatOnly")],
    "B8": lambda: [
        *(f1_change(name, 0.8, 0.1) for name in ("contrast", "continuation")),
        *(f1_change(name, 0.1, 0.8) for name in ("result", "explanation")),
    ],
    "C1": lambda: [fresh("NatOnly", "ArtOnly"), fresh("BoosTexter, annotated", "BoosTexter, mined")],
    "C2": lambda: [fresh(COMBINED, "NatOnly")],
    "C3": lambda: [
        above_chance(
            macro_recall(made("confirmation", "DiscoGeM", "ArtOnly"), interval=calibrated),
            "ArtOnly",
            "macro recall",
        ),
        lead(made("confirmation", "sources"), *GENRES),
    ],
    "C4": lambda: [gain_at(0, CLOZE)],
    "C5": lambda: [gain_at(20, ALONE), gain_at(20, ALONE), gain_at(20, CLOZE)],
    "C6": lambda: [gain_at(480, ALONE)],
    "D1": lambda: [
        macro_f1_difference(made("coverage", "DiscoGeM"), budget_scores.MINED, CLOZE, interval=calibrated)
    ],
    "D2": lambda: [extra_gain(made("coverage", "DiscoGeM"), "example")],
    "D3": lambda: [lead_of_ready_model("Potsdam", CLOZE)],
    "D4": lambda: [lead_of_ready_model("GENTLE", note("borrowing", "best"))],
    "D5": lambda: [mean_over_seeds(made("benchmark", "test"), "ours")],
    "D6": lambda: [fresh(CHOSEN, "NatOnly")],
}


def assert_same(recomputed, published):
    figures = (
        recomputed[FIGURES].iloc[0] if isinstance(recomputed, pd.DataFrame) else [recomputed, np.nan, np.nan]
    )
    np.testing.assert_allclose(figures, published[FIGURES].astype(float), atol=1e-3)


@pytest.fixture(scope="module")
def results():
    return pd.concat(read_results(RESULTS / f"{name}.csv") for name in CHAPTERS)


@pytest.mark.parametrize("name", [name for name in CLAIMS if name != "B2"])
def test_a_verdicts_figures_recompute(results, name):
    published = CLAIMS[name].evidence(CLAIMS[name].in_its_language(results))
    for recomputed, row in zip(PARTS[name](), published.values(), strict=True):
        assert_same(recomputed, row)


def test_the_headline_figures_recompute_on_one_test_set():
    tested = set()
    for _, row in headline.headline_rows(RESULTS).iterrows():
        predictions = made("budget", "DiscoGeM", f"curves, {row['x']:.0f}, {row['system']}")
        assert_same(macro_recall(predictions, interval=calibrated), row)
        tested.add(pd.util.hash_pandas_object(predictions[["repeat", "fold", "id"]], index=False).sum())
    assert len(tested) == 1


@pytest.mark.parametrize("chapter", ["encoders", "encoders-en"])
@pytest.mark.parametrize("system", ["chosen on inner folds", "Braud and Denis's features"])
def test_the_encoders_accuracies_recompute(chapter, system):
    assert_same(accuracy(chapter, "systems", system), Quotes(RESULTS).row(f"{chapter} / systems / {system}"))


@pytest.mark.parametrize("corpus", ["DiscoGeM", "ANNODIS"])
def test_the_first_pages_leads_over_the_cloze_recompute(corpus):
    published = Quotes(RESULTS).row(f"budget / {corpus}, 0 / with mined − cloze control / difference")
    assert_same(gain_at(0, CLOZE, "curves", corpus), published)


def test_the_pooled_gain_recomputes():
    gains = {
        name: lead(made("confirmation", name), COMBINED, "NatOnly") for name in ("ANNODIS", "GUM", "DiscoGeM")
    }
    published = Quotes(RESULTS).row("confirmation / gain, mined labels / pooled / difference")
    assert_same(pooled_gain(gains).query("system == 'pooled'"), published)


def test_the_french_gain_is_the_one_that_decides_b7():
    quotes = Quotes(RESULTS)
    here = quotes.row("confirmation / French gain / planned interval / difference")
    assert_same(pd.DataFrame([here]), quotes.row("comparison / B7 / AddPred+selec > NatOnly / deciding"))


@pytest.mark.parametrize("step", ["both steps on position", "GDTB's labels on the same pairs"])
def test_the_tests_of_the_two_reasons_recompute(step):
    before, after = (made("confirmation", setting) for setting in reversal.STEPS[step])
    for classifier, rivals in RIVALS.items():
        published = Quotes(RESULTS).row(f"confirmation / change in lead, {classifier} / {step} / difference")
        assert_same(pd.DataFrame([reversal.paired_change(before, after, *rivals)]), published)


def test_the_benchmarks_macro_f1_is_scikit_learns():
    by_seed = made("benchmark", "test", "ours").groupby("repeat")
    assert by_seed.size().tolist() == [1619] * 5
    each = [100 * f1_score(rows["relation"], rows["predicted"], average="macro") for _, rows in by_seed]
    published = Quotes(RESULTS).row("benchmark / D5 / macro-F1 > 37.56 / deciding")
    assert published["value"] == pytest.approx(np.mean(each), abs=1e-3)
