"""The reader of gum7, and the parts of its chapter that are not the library's."""

import os

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from discrel.datasets import gum7

COLUMNS = ["relation_type", "relation_class", "conn", "arg1", "arg2"]
RECORDS = pd.DataFrame(
    [
        ("Explicit", "causal", "so", "The ferry <*> did n't sail ,", "we took the high - speed train ."),
        ("Implicit", "elaboration", "", "We met the pilot", "who had steered it ."),
        ("Implicit", "explanation", "", "Gales are common in March .", "[ 3 ]"),
        ("Implicit", "joint", "", "___ __ <*> ____ _", "__ _____ _"),
    ],
    columns=COLUMNS,
)


def test_rows_are_untokenised_and_keep_their_published_spelling():
    explicit, unlabelled = gum7.split_training(RECORDS)
    assert explicit.loc[0, ["left", "right", "relation", "connective", "published"]].tolist() == [
        "The ferry didn't sail",
        "We took the high-speed train",
        "causal",
        "so",
        "The ferry <*> did n't sail , we took the high - speed train .",
    ]
    assert unlabelled["right"][1] == "[ 3 ]"
    assert unlabelled["inter_sentential"].tolist() == [False, True, False]
    assert unlabelled["masked"].tolist() == [False, False, True]


def test_the_implicit_training_labels_leave_no_trace():
    relabelled = RECORDS.assign(relation_class=["causal", "context", "context", "adversative"])
    for first, second in zip(gum7.split_training(RECORDS), gum7.split_training(relabelled), strict=True):
        pd.testing.assert_frame_equal(first, second)


def test_a_row_that_no_one_document_holds_goes_with_the_row_before():
    rows = pd.DataFrame({"left": ["It rained", "Yes", "It snowed", "Respelt", "___"], "right": "We left"})
    texts = {"wet": "yesitrainedweleft", "cold": "itsnowedyesweleft"}
    found = gum7.documents_of(rows.assign(masked=[False] * 4 + [True]), texts)
    assert found.tolist() == ["wet", "wet", "cold", "cold", "masked"]


@pytest.mark.skipif(not os.environ.get("DISCREL_MIRROR"), reason="needs DISCREL_MIRROR")
def test_the_counts_are_the_published_ones():
    explicit, unlabelled = gum7.training_rows("full")
    dev, test = (gum7.scored_rows(split, "full") for split in ("dev", "test"))
    assert [len(rows) for rows in (explicit, unlabelled, dev, test)] == [2_635, 11_802, 1_607, 1_619]
    assert test["masked"].sum() == 180
    # Each document's rows are together.
    assert (test["doc"] != test["doc"].shift()).sum() == test["doc"].nunique() == 23


@pytest.mark.extended
def test_the_deciding_figure_is_the_mean_of_scikit_learns_macro_f1_over_the_seeds():
    from discrel.studies.benchmark.study import as_predictions, mean_over_seeds

    rng = np.random.default_rng(0)
    scored = pd.DataFrame({"id": range(60), "doc": np.arange(60) // 6, "masked": False})
    scored["relation"] = rng.choice(list("abc"), 60)
    by_seed = [pd.Series(rng.choice(list("abc"), 60, p=rng.dirichlet([2, 2, 2]))) for _ in range(5)]
    made = pd.concat(as_predictions("it", scored, labels, seed) for seed, labels in enumerate(by_seed))
    expected = np.mean([f1_score(scored["relation"], labels, average="macro") for labels in by_seed])
    assert mean_over_seeds(made.reset_index(), "it")["value"].item() == pytest.approx(100 * expected)


@pytest.mark.extended
def test_known_shares_are_estimated():
    from discrel.studies.benchmark.ideas import estimated_shares

    rng = np.random.default_rng(0)
    places = rng.normal(rng.choice([-1, 1], 5000, p=[0.8, 0.2]))
    of_second = 1 / (1 + np.exp(-2 * places))
    assert estimated_shares(np.column_stack([1 - of_second, of_second])) == pytest.approx(
        [0.8, 0.2], abs=0.02
    )


@pytest.mark.extended
def test_the_baseline_learns_a_word_that_gives_the_relation_away():
    from discrel.encoders.hub import locate_encoder
    from discrel.studies.benchmark.baseline import tuned_probabilities

    folder = locate_encoder("google/bert_uncased_L-2_H-128_A-2").folder
    texts = [f"on day {day} it {verb}" for day in range(40) for verb in ("rained", "snowed a lot")]
    wanted = ["last week it snowed a lot", "then it rained"]
    found = tuned_probabilities(folder, texts, ["wet", "cold"] * 40, wanted, 4, 1e-3, 0)
    assert found.idxmax(axis="columns").tolist() == ["cold", "wet"]
