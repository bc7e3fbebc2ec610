"""DiscoGeM's reader, its protocol, and the pooling of gains. The texts here are model-written."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score
from synthetic import synthetic

from discrel.corpora.discogem import discogem_examples
from discrel.evaluation import BudgetFolds, result_rows
from discrel.evaluation.macro_f1 import MACRO_F1
from discrel.languages import get_language
from discrel.mining.connectives import load_lexicon
from discrel.studies.budget_scores import loss_closed
from discrel.studies.confirmation import lead_over_guessing
from discrel.studies.pooling import pooled_gain

HARTUNG_KNAPP = "pooled, Hartung and Knapp's interval"
# The 97.5th percentile of Student's t with two degrees of freedom.
T_OF_TWO = 4.302653


def test_the_reader_takes_the_two_sentences_that_meet_and_groups_by_whole_texts():
    rows = pd.DataFrame(
        [
            ("reason", "0001_ep-07-01-15_3", "It was late. The ferry stayed.", "A gale blew. It grew."),
            ("result", "0002_ep-07-01-15_9", "Other context. The ferry stayed.", "A gale blew."),
            ("arg2-as-denier", "Tides_paragraph_4", "PARA_BREAK An Anglo- Irish crew _ran_.", "They lost."),
            ("reason", "Tides_paragraph_5", "She left.", "Because it rained."),
            ("precedence", "Tides_paragraph_6", "She left.", "He came."),
        ],
        columns=["SemClass", "Datasource", "Arg1_RawText", "Arg2_RawText"],
    ).assign(Itemid=list("abcde"), Genre="novel")
    examples = discogem_examples(rows, load_lexicon(get_language("en")).split)
    assert examples[["id", "doc", "relation", "left", "right"]].to_numpy().tolist() == [
        ["a", "ep-07-01-15", "explanation", "The ferry stayed", "A gale blew"],
        ["c", "Tides", "contrast", "An Anglo-Irish crew ran", "They lost"],
    ]


def test_budget_folds_test_every_example_after_training_on_a_few_of_other_documents():
    examples = synthetic()
    small, large = (BudgetFolds(budget, repeats=2).split(examples) for budget in (3, 8))
    for repeat in range(2):
        tested = np.concatenate([fold.test for fold in large if fold.repeat == repeat])
        assert sorted(tested) == list(range(120))
    for few, fold in zip(small, large, strict=True):
        trained = examples.iloc[fold.train]
        assert trained.query("part == 'natural'")["relation"].value_counts().tolist() == [8, 8, 8]
        assert {*trained.query("part != 'natural'").index} == {*examples.query("part == 'train'").index}
        assert not {*trained["doc"]} & {*examples["doc"][fold.test]}
        assert {*few.train} < {*fold.train}


def test_the_lead_over_guessing_is_that_over_a_system_which_names_every_relation_equally_often():
    relations = np.repeat(list("abcd"), [40, 24, 12, 4])
    guesses = np.tile(list("abcd"), 20)
    tests = pd.DataFrame({"id": range(80), "doc": range(80), "repeat": 0, "fold": 0, "relation": relations})
    predictions = tests.assign(system="right", predicted=relations)
    guessed_f1 = 100 * f1_score(relations, guesses, average="macro")
    assert lead_over_guessing(MACRO_F1, predictions, "right")["value"].item() == pytest.approx(
        100 - guessed_f1
    )
    assert lead_over_guessing("accuracy", predictions, "right")["value"].item() == pytest.approx(75)


def pooled(*gains):
    rows = {
        str(place): result_rows([{"value": gain, "low": gain - margin, "high": gain + margin, "n": 10}])
        for place, (gain, margin) in enumerate(gains)
    }
    return pooled_gain(rows).set_index("system")[["value", "low", "high"]]


def test_corpora_that_agree_are_weighed_by_their_precision():
    margin = (1 / 1 + 1 / 4 + 1 / 4) ** -0.5
    mean = (1 / 1 + 1.5 / 4 + 0 / 4) * margin**2
    found = pooled((1, 1), (1.5, 2), (0, 2)).loc["pooled"]
    assert found.tolist() == pytest.approx([mean, mean - margin, mean + margin])


@pytest.mark.parametrize("gains", [(1, 1.5, 0), (-6, 1, 9)], ids=["agreeing", "disagreeing"])
def test_the_weights_shown_are_those_that_give_the_pooled_gain(gains):
    found = pooled(*zip(gains, (1, 2, 3), strict=True))["value"]
    weights = found.iloc[-3:]
    assert weights.sum() == pytest.approx(100)
    assert weights.is_monotonic_decreasing
    assert np.average(gains, weights=weights) == pytest.approx(found["pooled"])


def test_corpora_that_disagree_widen_the_pooled_interval():
    found = pooled((-3, 1), (0, 1), (3, 1))
    assert found.loc["pooled", "high"] == pytest.approx(1.96 * 3 / 3**0.5, abs=0.01)
    assert found.loc["pooled, one common gain", "high"] == pytest.approx(3**-0.5)


def test_hartung_and_knapps_interval_never_takes_a_scale_below_one():
    # Each standard error is 1. The gains differ far less, so the unfloored scale is 0.01.
    found = pooled((1.9, 1.959964), (2, 1.959964), (2.1, 1.959964)).loc[HARTUNG_KNAPP]
    margin = T_OF_TWO * 3**-0.5
    assert found.tolist() == pytest.approx([2, 2 - margin, 2 + margin], abs=1e-4)


def test_hartung_and_knapps_interval_on_equally_precise_corpora_that_disagree_is_students():
    found = pooled((-3, 1), (0, 1), (3, 1)).loc[HARTUNG_KNAPP]
    margin = T_OF_TWO * 3 / 3**0.5
    assert found.tolist() == pytest.approx([0, -margin, margin], abs=1e-3)


def test_no_share_is_given_of_a_transfer_loss_that_is_only_rounding():
    def with_recalls(*tenths):
        tests = pd.DataFrame({"id": range(30), "doc": range(30), "repeat": 0, "fold": 0})
        tests["relation"] = np.repeat(list("abc"), 10)
        is_right = np.tile(range(10), 3) < np.repeat(tenths, 10)
        return tests.assign(predicted=tests["relation"].where(is_right, "wrong"))

    # In floating point, 0.1 + 0.2 + 0.3 is not 0.3 + 0.2 + 0.1.
    closed = loss_closed(with_recalls(1, 2, 3), with_recalls(5, 5, 5), with_recalls(3, 2, 1))
    assert np.isnan(closed["value"].item())
