"""The splits, tests and summaries of Sporleder's experiments."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from synthetic import synthetic

from discrel import BoosTexter, DiscrelError, NatOnly
from discrel.evaluation import Curve, DevelopmentSplits, NaturalFolds, break_even, evaluate, significance
from discrel.languages import get_language
from discrel.studies.feature_selection import feature_summary
from discrel.studies.filtered_selection import origin_folds
from discrel.studies.sporleder import predict_by_rounds, simplest_within_one_error, with_fewer_natural

MANUAL_SAMPLE = {"contrast": 252, "result": 252, "explanation": 252, "continuation": 251, "summary": 44}


def halves(examples, seed, times=1):
    sample = get_language("en").study["draw"]
    return NaturalFolds(sample, 2, times, grouped=False, redraw=False, seed=seed).split(examples)


@pytest.fixture(scope="module")
def examples():
    table = synthetic(natural=2000, artificial=6000)
    relations = np.random.default_rng(0).choice(list(MANUAL_SAMPLE), len(table))
    return table.assign(relation=relations, right=table["id"])


def test_five_by_two_cuts_one_sample_of_her_size(examples):
    folds = halves(examples, seed=0, times=5)
    samples = {
        frozenset(np.concatenate([a.test, b.test])) for a, b in zip(folds[::2], folds[1::2], strict=True)
    }
    (sample,) = samples
    assert examples["relation"][list(sample)].value_counts().to_dict() == MANUAL_SAMPLE
    assert {len(fold.test) for fold in folds} == {525, 526}
    assert len({frozenset(fold.test) for fold in folds}) == 10


@pytest.mark.parametrize("grouped", [False, True])
def test_development_splits_have_their_share_and_no_test_example(examples, grouped):
    for fold in DevelopmentSplits(MANUAL_SAMPLE, 0.2, grouped=grouped).split(examples):
        development, test = examples.iloc[fold.train].query("part == 'natural'"), examples.iloc[fold.test]
        assert len(development) + len(test) == len({*development["id"], *test["id"]}) == 1051
        assert len(development) == pytest.approx(210, abs=2)
        if grouped:
            assert not {*development["doc"]} & {*test["doc"]}
        else:
            assert (development["relation"] == "summary").sum() == 9


def test_the_judge_is_tested_on_even_classes_that_it_has_not_seen(examples):
    for fold in origin_folds(halves(examples, seed=0), examples, seed=0):
        assert not {*fold.train} & {*fold.test}
        for rows in (examples.iloc[fold.train], examples.iloc[fold.test]):
            assert (rows["origin"] == "natural").mean() == 0.5
            assert {*rows.query("origin == 'artificial'")["relation"].value_counts()} <= {105, 106}


def test_a_learning_curve_grows_one_training_set(examples):
    folds = halves(examples, seed=0)
    fewer, more = (with_fewer_natural(folds, examples, size, seed=0) for size in (10, 100))
    for whole, small, large in zip(folds, fewer, more, strict=True):
        assert (len(small.train), len(large.train)) == (10, 100)
        assert {*small.train} < {*large.train} < {*whole.train}
        assert {*examples["origin"][large.train]} == {"natural"}


def test_stages_of_one_fit_equal_shorter_fits():
    table = synthetic()
    X, folds = table[["left", "right"]], NaturalFolds(n_folds=2).split(table)
    staged = predict_by_rounds({"b": NatOnly(BoosTexter(9))}, X, table, folds, [2, 9], Curve("{} rounds"))
    short = evaluate({"b, 2 rounds": NatOnly(BoosTexter(2))}, X, table, folds).predictions
    pd.testing.assert_frame_equal(staged.query("system == 'b, 2 rounds'").reset_index(drop=True), short)


def test_the_two_tests_equal_their_textbook_formulas():
    position = np.arange(1050)
    hits = {"filtered": position < 370, "random": (position >= 100) & (position < 499)}
    shared = {"repeat": 0, "fold": 0, "id": position, "doc": "d", "relation": True}
    predictions = pd.concat(
        pd.DataFrame(shared | {"system": name, "predicted": hit}) for name, hit in hits.items()
    )
    chi2 = 2100 * (370 * 651 - 680 * 399) ** 2 / (1050**2 * 769 * 1331)
    assert list(significance(predictions, "filtered", "random")["value"]) == pytest.approx(
        [chi2, stats.chi2.sf(chi2, 1), stats.binomtest(100, 229).pvalue]
    )
    with pytest.raises(ValueError, match="not independent"):
        significance(pd.concat([predictions, predictions.assign(repeat=1)]), "filtered", "random")


def test_break_even_is_where_the_gain_and_its_bounds_cross_zero():
    gains = pd.DataFrame({"value": [-3, -1, 3], "low": [-9, -7, -3], "high": [1, 5, 9], "n": 50})
    found = break_even([10, 100, 200], gains).iloc[0]
    assert [*found[["value", "low", "high"]]] == pytest.approx([125, 10, np.nan], nan_ok=True)


def test_the_simplest_setting_within_one_standard_error_is_chosen():
    values = {"a, 50 rounds": 58.9, "a, 100 rounds": 59.1, "b, 100 rounds": 59.5, "b, 200 rounds": 60}
    rows = pd.DataFrame({"system": values.keys(), "value": values.values(), "x": [50, 100, 100, 200]})
    rows = rows.assign(low=rows["value"] - 1.96, high=rows["value"] + 1.96)
    assert simplest_within_one_error(rows)["system"] == "a, 100 rounds"


def test_her_table_6_gives_the_figures_of_her_claims():
    runs = [
        "sentences_before verb_groups_left adjective_lemmas_overlap",
        "content_lemmas_left verb_lemmas_overlap sentences_before noun_lemmas_left pronouns_2_right",
        "words_left length_right ellipsis_left",
        "words_left words_overlap noun_classes_overlap noun_lemmas_overlap",
        "content_lemmas_overlap pronouns_3_left pronouns_2_right",
    ]
    summary = feature_summary("hers", [SimpleNamespace(features_=run.split()) for run in runs])
    assert list(summary["value"]) == pytest.approx([3.6, (1 / 7 + 1 / 7 + 1 / 6) / 10, 100, 100 / 18])


@pytest.mark.parametrize("share", [0.05, 0.9])
def test_a_tiny_sample_has_every_relation_in_development_and_in_the_test(share):
    examples = synthetic(natural=12, artificial=0).assign(relation=list("abc") * 4)
    (fold,) = DevelopmentSplits(share=share, runs=1, grouped=False).split(examples)
    assert {*examples["relation"][fold.train]} == {*examples["relation"][fold.test]} == {*"abc"}
    with pytest.raises(DiscrelError, match="two examples of each relation"):
        DevelopmentSplits(grouped=False).split(examples[:4])


def test_a_lost_mined_example_changes_one_row_of_the_judges_training_set(examples):
    def trained_on(table):
        fold = origin_folds(halves(table, seed=0), table, seed=0)[0]
        return table.iloc[fold.train].query("origin == 'artificial'")["id"]

    before = trained_on(examples)
    lost = before.iloc[-1]
    after = trained_on(examples[examples["id"] != lost].reset_index(drop=True))
    assert {*before} - {*after} == {lost}
