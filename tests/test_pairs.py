"""Copies of one pair of spans never stand on both sides of a fold, and never count as independent."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    PredefinedSplit,
    RepeatedStratifiedKFold,
    ShuffleSplit,
    StratifiedGroupKFold,
)
from synthetic import synthetic

from discrel import DiscrelError, LinInt, MaxEnt, NatOnly, evaluate, read_examples
from discrel.evaluation import (
    BudgetFolds,
    DevelopmentSplits,
    Fold,
    HeldOutSplit,
    NaturalFolds,
    artificial_test,
    fit_folds,
    pair_groups,
    rows_of,
    scores,
    sklearn_cv,
    without_leaks,
)
from discrel.evaluation.splits import as_folds, inner_folds

FAULTS = Path(__file__).parent / "data" / "faults"
RESPELLINGS = [str.upper, "{}.".format, ' "{}" '.format, lambda span: span.replace(" ", " ,  ")]


def with_copies(seed):
    """Some natural pairs recur in other spellings, under other ids, documents, labels and origins.

    The column `pair` says which rows are copies, independently of the code under test.
    """
    rng = np.random.default_rng(seed)
    examples = synthetic(seed).assign(pair=lambda table: table.index)
    copies = rng.choice(np.arange(20, len(examples)), 60, replace=False)
    for copy, original in zip(copies, rng.integers(20, size=60), strict=True):
        respell = RESPELLINGS[rng.integers(len(RESPELLINGS))]
        left, right = examples.loc[original, ["left", "right"]]
        examples.loc[copy, ["left", "right", "pair"]] = [respell(left), respell(right), original]
    return examples.assign(doc=[f"d{row // 2}" for row in examples.index])


def leaks(fold, examples):
    return {*examples["pair"][fold.train]} & {*examples["pair"][fold.test]}


@pytest.mark.parametrize(
    ("one", "other", "are_copies"),
    [
        (("It rained", "We left"), ("it  rained.", "« We left »"), True),
        (("L’œuf était cuit", "Il l'a dit"), ("L' oeuf e\u0301tait cuit", "Il l’a dit"), True),
        (("Die Straße", "war leer"), ("DIE STRASSE", "WAR LEER"), True),
        (("👍", "?"), ("👍", "?"), True),
        (("👍", "?"), ("👎", "?"), False),
        (("Sales rose 5%", "We left"), ("Sales rose 7%", "We left"), False),
        (("It rained", "We left"), ("It rained we", "left"), False),
        (("It rained", "We left"), ("It rained", "We stayed"), False),
        (("", None), ("", None), False),
    ],
)
def test_copies_differ_in_case_spacing_and_punctuation_alone(one, other, are_copies):
    first, second = pair_groups(pd.DataFrame([one, other], columns=["left", "right"]))
    assert (first == second) == are_copies


def test_documents_are_joined_through_a_chain_of_shared_pairs():
    examples = pd.DataFrame({"doc": list("aabbccd"), "left": list("pqqrrst"), "right": "x"})
    assert list(pair_groups(examples)) == [0, 0, 0, 0, 0, 0, 1]
    assert list(pair_groups(examples, by_document=False)) == [0, 1, 1, 2, 2, 3, 4]
    assert list(pair_groups(examples[["doc"]])) == [0, 0, 1, 1, 2, 2, 3]
    assert len(pair_groups(examples.head(0))) == 0


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "splitter",
    [
        NaturalFolds(),
        NaturalFolds(20, repeats=2, grouped=False),
        BudgetFolds(10),
        DevelopmentSplits(),
        DevelopmentSplits(grouped=False),
        HeldOutSplit(np.arange(15), 20, runs=2),
        KFold(3),
        ShuffleSplit(3, random_state=0),
        RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=0),
        GroupKFold(3),
        StratifiedGroupKFold(3),
    ],
    ids=lambda splitter: type(splitter).__name__,
)
def test_no_splitter_trains_on_a_copy_of_a_test_pair(splitter, seed):
    examples = with_copies(seed)
    is_new = ~examples["pair"].isin(range(20))
    for fold in as_folds(splitter, examples):
        assert len(fold.test) and not leaks(fold, examples)
        assert {*np.flatnonzero(is_new & (examples["part"] == "train"))} <= {*fold.train}
    blind = as_folds(splitter, examples.drop(columns=["left", "right"]))
    assert any(leaks(fold, examples) for fold in blind)


@pytest.mark.parametrize("splitter", [NaturalFolds(), NaturalFolds(grouped=False), KFold(3), GroupKFold(3)])
def test_every_copy_is_still_tested_once(splitter):
    examples = with_copies(0)
    tested = np.concatenate([fold.test for fold in as_folds(splitter, examples)])
    assert sorted(tested) == list(rows_of(examples, "natural"))


@pytest.mark.parametrize("inner", [None, NaturalFolds(), NaturalFolds(grouped=False)])
def test_inner_folds_keep_copies_together(inner):
    examples = with_copies(0)
    for outer in NaturalFolds(grouped=False).split(examples):
        natural = np.intersect1d(outer.train, rows_of(examples, "natural"))
        assert not any(leaks(fold, examples) for fold in inner_folds(outer, natural, examples, inner))


def test_the_artificial_test_set_is_kept_from_its_copies(caplog):
    examples = with_copies(0)
    examples.loc[examples["pair"].isin([0, 1]) & (examples["origin"] == "artificial"), "part"] = "test"
    (fold,) = artificial_test(examples)
    assert list(fold.test) == list(rows_of(examples, "test"))
    assert not leaks(fold, examples)
    left_out = examples["part"].isin(["natural", "train"]).sum() - len(fold.train)
    assert left_out > 0
    assert f"are left out: {left_out}." in caplog.text


def test_no_copy_of_a_test_pair_comes_as_an_unlabelled_row():
    class Watched(NatOnly):
        def _combine(self, natural, artificial):
            self.unlabelled_ = natural.unlabelled.rows
            return super()._combine(natural, artificial)

    examples = with_copies(0)
    folds = NaturalFolds(10).split(examples)
    for fold, model in zip(
        folds, fit_folds(Watched(MaxEnt()), examples[["left"]], examples, folds), strict=True
    ):
        assert not leaks(fold._replace(train=model.unlabelled_), examples)
        assert {*model.unlabelled_} - {*fold.train}


@pytest.mark.parametrize("copy", [5, 200], ids=["natural", "artificial"])
def test_a_list_of_folds_that_leaks_is_refused(copy):
    examples = synthetic()
    examples.loc[copy, ["left", "right"]] = examples.loc[100, ["left", "right"]].str.upper()
    X, folds = examples[["left"]], [Fold(0, 3, np.r_[:80, 120:360], np.r_[80:120])]
    message = f"Fold 3 of repeat 0 trains on row {copy} and tests on row 100"
    with pytest.raises(DiscrelError, match=message):
        evaluate({"": MaxEnt()}, X, examples, folds)
    with pytest.raises(DiscrelError, match=message):
        fit_folds(MaxEnt(), X, examples, folds)
    with pytest.raises(DiscrelError, match=message):
        sklearn_cv(folds, examples, artificial=True)
    mended = without_leaks(folds, examples)
    assert list(np.setdiff1d(folds[0].train, mended[0].train)) == [copy]
    assert len(evaluate({"": MaxEnt()}, X, examples, mended).predictions) == 40


def test_a_row_on_both_sides_of_a_fold_is_refused_in_a_table_without_spans():
    examples = synthetic().drop(columns="right")
    with pytest.raises(DiscrelError, match="trains on row 50 and tests on row 50"):
        evaluate({"": MaxEnt()}, examples[["left"]], examples, [(np.r_[:51], np.r_[50:120])])


def test_a_predefined_split_that_leaks_is_refused():
    examples = with_copies(0)
    with pytest.raises(DiscrelError, match="the same pair of spans"):
        evaluate({"": MaxEnt()}, examples[["left"]], examples, PredefinedSplit(np.arange(120) % 2))


def test_documents_that_all_share_pairs_are_too_few():
    once = synthetic(artificial=0)
    examples = pd.concat([once.assign(doc=f"annotator {number}") for number in range(6)], ignore_index=True)
    with pytest.raises(DiscrelError, match=r"6 documents\. Those that share a pair .* leaves 1, too few"):
        NaturalFolds().split(examples)


@pytest.mark.parametrize("name", ["random-twice.csv", "annotator-rows.csv"])
@pytest.mark.parametrize(
    "folds", [NaturalFolds(repeats=2), NaturalFolds(grouped=False), KFold(5, shuffle=True, random_state=0)]
)
def test_random_labels_on_repeated_pairs_score_near_chance(name, folds):
    examples = read_examples(FAULTS / name)
    # All that a model can do with these is to remember a pair.
    X = pd.get_dummies(examples["left"] + examples["right"]).to_numpy(float)

    def lead_over_the_majority(table):
        rows = scores(evaluate({"": MaxEnt(0.01)}, X, table, folds).predictions, []).set_index("metric")
        return rows["value"]["accuracy"] - rows["value"]["majority"]

    assert lead_over_the_majority(examples) < 5
    assert lead_over_the_majority(examples.drop(columns=["left", "right"])) > 25


def test_copies_do_not_narrow_an_interval():
    once = synthetic(artificial=0).assign(doc=lambda table: table["id"])
    copies = [once.assign(id=once["id"] + mark, doc=once["doc"] + mark) for mark in ("", "x", "y", "z")]

    def width(examples):
        made = evaluate({"": MaxEnt()}, examples[["left"]], examples, NaturalFolds()).predictions
        accuracy = scores(made, []).iloc[0]
        return accuracy["high"] - accuracy["low"]

    repeated = pd.concat(copies, ignore_index=True)
    assert width(repeated) == pytest.approx(width(once), rel=0.05)
    assert width(repeated.drop(columns="right")) == pytest.approx(width(once) / 2, rel=0.1)


def test_a_fold_without_tests_only_searches():
    examples = synthetic()
    everything = [(examples.index, [])]
    outcome = evaluate(
        {"": LinInt(MaxEnt())}, examples[["left"]], examples, everything, {"": {"alpha": [0, 1]}}
    )
    assert outcome.predictions.empty
    assert outcome.trials["chosen"].sum() == 5
