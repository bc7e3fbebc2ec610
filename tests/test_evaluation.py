from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics
from synthetic import synthetic

from discrel import (
    ArtOnly,
    BoosTexter,
    DiscrelError,
    FilteredSelection,
    MaxEnt,
    NatOnly,
    RandomSelection,
    WordPairNB,
    evaluate,
)
from discrel.corpora.annotated import Document, Link
from discrel.evaluation import (
    DevelopmentSplits,
    NaturalFolds,
    calibrated,
    confusion,
    difference,
    macro_recall,
    planned,
    scores,
    scores_by,
)
from discrel.evaluation.counts import rates
from discrel.evaluation.gains import gains
from discrel.evaluation.intervals import Estimate, bootstrap, corrected_t, document_mean
from discrel.evaluation.scores import f1_difference, same_label
from discrel.languages import get_language
from discrel.studies.agreement import agreement
from discrel.studies.shifts import compare_origins, predict_origin


def test_folds_hold_out_each_drawn_example_once_and_whole_documents():
    examples = synthetic()
    folds = NaturalFolds(20, repeats=3, grouped=True).split(examples)
    draws = [np.concatenate([fold.test for fold in folds if fold.repeat == repeat]) for repeat in range(3)]
    assert len({frozenset(draw) for draw in draws}) == 3
    for draw in draws:
        assert len({*draw}) == len(draw)
        assert list(examples["relation"][draw].value_counts()) == [20, 20, 20]
    for fold in folds:
        assert {*examples["part"][fold.test]} == {"natural"}
        assert {*examples["part"][fold.train]} == {"natural", "train"}
        assert not {*examples["doc"][fold.test]} & {*examples["doc"][fold.train]}


def test_too_few_examples_for_the_folds_is_an_error():
    with pytest.raises(DiscrelError, match="c has 3 examples, too few for 5 folds"):
        NaturalFolds({"a": 10, "b": 10, "c": 3}).split(synthetic())


@pytest.mark.parametrize("method", [NatOnly, ArtOnly, RandomSelection, FilteredSelection])
@pytest.mark.parametrize("model", [MaxEnt(), WordPairNB(), BoosTexter(20)])
def test_nothing_held_out_reaches_the_model(method, model):
    examples = synthetic()
    fold = NaturalFolds().split(examples)[0]
    fitted = []

    class Watched(method):
        def fit(self, X, y, origin):
            fitted.append(super().fit(X, y, origin))
            return self

    def probabilities(table):
        evaluate({"system": Watched(model)}, table[["left", "right"]], table, [fold])
        return fitted[-1].predict_proba(examples[["left", "right"]])

    def spoilt(rows):
        table = examples.copy()
        table.loc[rows, ["relation", "left"]] = ["c", "new"]
        return table

    assert np.array_equal(
        probabilities(examples), probabilities(spoilt(examples.index.difference(fold.train)))
    )
    assert not np.array_equal(probabilities(examples), probabilities(spoilt(fold.train[::9])))


def test_each_baseline_sees_one_origin_and_artonly_weighs_classes_equally():
    X, y = np.zeros((8, 1)), list("aaabbbba")
    origin = ["natural"] * 4 + ["artificial"] * 4
    np.testing.assert_allclose(
        NatOnly(MaxEnt()).fit(X, y, origin).predict_proba(X[:1]), [[0.75, 0.25]], atol=1e-5
    )
    np.testing.assert_allclose(
        ArtOnly(MaxEnt()).fit(X, y, origin).predict_proba(X[:1]), [[0.5, 0.5]], atol=1e-5
    )


@pytest.fixture(scope="module")
def predictions():
    examples = synthetic()
    systems = {"nat": NatOnly(MaxEnt()), "art": ArtOnly(MaxEnt())}
    return evaluate(systems, examples[["left", "right"]], examples, NaturalFolds(repeats=2)).predictions


def test_scores_equal_scikit_learns(predictions):
    own = predictions.query("system == 'art'")
    gold, called = own["relation"], own["predicted"]
    rows = scores(own, ["precision", "recall", "f1"]).set_index(["metric", "relation"]).sort_index()
    assert rows["value"]["accuracy", "all"] == pytest.approx(100 * metrics.accuracy_score(gold, called))
    assert rows["n"]["accuracy", "all"] == 120
    for name, expected in zip(
        ["precision", "recall", "f1"], metrics.precision_recall_fscore_support(gold, called), strict=False
    ):
        assert list(rows["value"][name][["a", "b", "c", "all"]]) == pytest.approx(
            [*100 * expected, 100 * expected.mean()]
        )
    matrix = confusion(own).pivot(index="relation", columns="metric", values="value")
    np.testing.assert_allclose(matrix, 100 * metrics.confusion_matrix(gold, called, normalize="true"))


def test_macro_recall_and_its_difference_equal_scikit_learns(predictions):
    expected = {
        name: 100 * metrics.balanced_accuracy_score(own["relation"], own["predicted"])
        for name, own in predictions.groupby("system")
    }
    rows = macro_recall(predictions).query("metric == 'macro recall'")
    assert rows.set_index("system")["value"].to_dict() == pytest.approx(expected)
    lead = difference(predictions, "nat", "art", score="macro recall")["value"].item()
    assert lead == pytest.approx(expected["nat"] - expected["art"])


def test_a_difference_is_paired_by_fold(predictions):
    hits = (predictions["relation"] == predictions["predicted"]) * 100
    by_fold = hits.groupby([predictions[name] for name in ("system", "repeat", "fold")]).mean()
    leads = by_fold["nat"] - by_fold["art"]
    expected = stats.t.interval(0.95, 9, leads.mean(), np.sqrt(leads.var() * (1 / 10 + 24 / 96)))
    row = difference(predictions.sample(frac=1, random_state=0), "nat", "art", interval=planned).iloc[0]
    assert (row["low"], row["high"]) == pytest.approx(expected)
    with pytest.raises(ValueError, match="same folds"):
        difference(predictions[1:], "nat", "art")


def test_repeats_do_not_shrink_an_interval_away():
    assert corrected_t(50, [45, 55] * 5000, n_folds=5).high == pytest.approx(50 + 1.96 * 5 / 2, abs=0.01)


def test_the_bootstrap_counts_documents_not_examples():
    values = pd.Series(np.random.default_rng(0).normal(size=200))
    copies = values.repeat(10)
    estimate = document_mean(copies.reset_index(drop=True), pd.Series(copies.index), interval=planned)
    assert estimate.high - estimate.low == pytest.approx(2 * 1.96 * stats.sem(values), rel=0.1)


def test_the_bootstrap_counts_the_luck_of_runs_and_not_their_number():
    rng = np.random.default_rng(0)
    docs, runs = pd.Series(np.tile(range(200), 50)), pd.Series(np.repeat(range(50), 200))
    of_doc, of_run = rng.normal(size=200), rng.normal(size=50)
    counts = pd.DataFrame({"sum": of_doc[docs] + of_run[runs], "size": 1})
    estimate = bootstrap(counts, docs, lambda sums: sums[:, 0] / sums[:, 1], runs)
    expected = 2 * 1.96 * np.hypot(stats.sem(of_doc), stats.sem(of_run))
    assert estimate.high - estimate.low == pytest.approx(expected, rel=0.1)


def test_independent_margins_add_in_squares():
    assert Estimate(50, 47, 53).minus(Estimate(20, 16, 24)) == (30, 25, 35)


def test_a_planted_shift_is_measured_and_an_absent_one_is_not():
    examples = synthetic()
    noise = np.random.default_rng(1).normal(size=len(examples))
    measures = pd.DataFrame({"shifted": noise + 5 * (examples["origin"] == "artificial"), "same": noise})
    gaps = (
        compare_origins(examples, measures)
        .query("system == 'artificial − natural'")
        .groupby("metric")["value"]
        .mean()
    )
    assert gaps.to_dict() == pytest.approx({"shifted": 5, "same": 0}, abs=0.3)
    shifted, same = (
        scores(predict_origin(MaxEnt(), measures[[name]], examples, 2, 0)).iloc[0] for name in measures
    )
    assert shifted["value"] > 95
    assert same["low"] < 50 < same["high"]


def test_the_miner_is_scored_against_links():
    text = (
        "We left the farm because the river rose . The town was dry , but the shops were shut . "
        "We slept well . But the dog barked ."
    )
    forms = text.split()
    sentences = [range(9), range(9, 20), range(20, 24), range(24, 29)]
    sentence_of = [number for number, tokens in enumerate(sentences) for _ in tokens]
    document = Document("d", forms, [True] * len(forms), set(), sentence_of, sentences)
    links = [
        Link("1", document, range(4), range(4, 9), "cause", "forward"),
        Link("2", document, range(9, 14), range(14, 20), "elaboration", "forward"),
        Link("3", document, range(14, 20), range(20, 24), "cause", "forward"),
    ]
    rows = (
        agreement(links, {"cause": "explanation"}, get_language("en"))
        .query("relation == 'all'")
        .set_index("metric")
    )
    assert rows["value"].to_dict() == pytest.approx(
        {"linked": 200 / 3, "same relation": 100 / 3, "recovered": 50}
    )


def test_documents_stay_together_unless_ungrouped_folds_are_asked_for():
    examples = synthetic(artificial=0)
    for kind in (NaturalFolds, DevelopmentSplits):
        by_default, ungrouped = (splitter.split(examples)[0] for splitter in (kind(), kind(grouped=False)))
        assert {*examples["doc"][by_default.train]}.isdisjoint(examples["doc"][by_default.test])
        assert {*examples["doc"][ungrouped.train]} & {*examples["doc"][ungrouped.test]}


@pytest.mark.parametrize(("n_docs", "n_inner"), [(2, 2), (3, 2), (5, 4)])
def test_a_search_runs_on_as_few_documents_as_the_outer_folds_need(n_docs, n_inner):
    examples = synthetic().assign(doc=lambda table: table.index % n_docs)
    folds, grids = NaturalFolds(n_folds=n_docs), {"": {"penalty": [1, 10]}}
    trials = evaluate({"": MaxEnt()}, examples[["left"]], examples, folds, grids).trials
    assert trials["inner"].nunique() == n_inner


@pytest.mark.parametrize("splitter", [NaturalFolds(), DevelopmentSplits()])
def test_one_document_is_too_few_to_split(splitter):
    with pytest.raises(DiscrelError, match="come from 1 documents, too few"):
        splitter.split(synthetic().assign(doc="only"))


@pytest.mark.parametrize(
    "summary",
    [
        scores,
        macro_recall,
        partial(difference, first="nat", second="art"),
        partial(f1_difference, first="nat", second="art"),
        partial(same_label, first="nat", second="art"),
        lambda made, **options: gains(made.replace({"nat": "NatOnly"}), **options),
        lambda made, **options: scores_by(made, synthetic(), synthetic()["relation"], **options),
        lambda made, **options: rates(made, made[["predicted"]] == "a", "", **options),
    ],
)
def test_the_calibrated_interval_is_the_default(summary, predictions):
    assert summary(predictions).equals(summary(predictions, interval=calibrated))
    assert not summary(predictions).equals(summary(predictions, interval=planned))


def one_test_set(docs, hits, system="one"):
    tests = pd.DataFrame({"repeat": 0, "fold": 0, "id": range(len(docs)), "doc": docs, "relation": "a"})
    return tests.assign(system=system, predicted=np.where(hits, "a", "b"))


def test_on_one_test_set_the_calibrated_interval_is_a_t_interval_with_twice_the_variance():
    hits = np.random.default_rng(0).random((12, 10)) < 0.5
    by_doc = 100 * hits.mean(axis=1)
    accuracy = scores(one_test_set(np.arange(120) // 10, hits.ravel()), []).iloc[0]
    expected = stats.t.interval(0.95, 11, by_doc.mean(), np.sqrt(2) * stats.sem(by_doc))
    assert (accuracy["low"], accuracy["high"]) == pytest.approx(expected)


@pytest.mark.filterwarnings("error")
def test_two_documents_leave_the_score_open_and_one_gives_no_interval():
    hits = np.array([1, 1, 1, 0, 1, 0, 0, 0], dtype=bool)
    made = pd.concat([one_test_set(list("xxxxyyyy"), hits), one_test_set(list("xxxxyyyy"), ~hits, "other")])
    assert list(scores(made, []).loc[0, ["value", "low", "high"]]) == [50, 0, 100]
    assert list(difference(made, "one", "other").loc[0, ["value", "low", "high"]]) == [0, -100, 100]
    alone = scores(made.assign(doc="x")).iloc[0]
    assert alone["value"] == 50
    assert np.isnan([alone["low"], alone["high"]]).all()
