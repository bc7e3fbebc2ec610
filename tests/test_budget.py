"""The chapter on budgets: its mined samples, its unlabelled pairs, and the rows that decide its claims."""

import os

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import accuracy_score, balanced_accuracy_score, f1_score

from discrel.datasets import choose_data
from discrel.datasets.unlabelled_pairs import UNLABELLED, unlabelled_pairs
from discrel.evaluation import BudgetFolds
from discrel.models.linear import block_table
from discrel.profiles import PROFILES
from discrel.studies import budget_scores
from discrel.studies.budget import BudgetStudy, budget_examples
from discrel.studies.budget_scores import ALONE, CLOZE, MINED

RELATIONS = np.array(["contrast", "result"])
SIZES = {"tested": 100, "train": 100, "spare": 100, "other": 60}


def small_study(repeats=2):
    """Two relations that the vectors and a noisy cloze both tell apart, in ten documents."""
    rng = np.random.default_rng(0)
    kinds = np.repeat(list(SIZES), list(SIZES.values()))
    rows = np.arange(len(kinds))
    is_mined = np.isin(kinds, ["train", "spare"])
    examples = pd.DataFrame(
        {
            "id": rows,
            "doc": np.where(is_mined, -1, rows // 2 % 10),
            "relation": np.where(kinds == "other", UNLABELLED, RELATIONS[rows % 2]),
            "origin": np.where(is_mined, "artificial", "natural"),
            "part": np.where(is_mined, kinds, "natural"),
        }
    )
    features = rng.normal(size=(len(rows), 8)) + 0.5 * (rows % 2)[:, None]
    cloze = pd.DataFrame(np.eye(2)[rows % 2] + rng.normal(size=(len(rows), 2)), columns=RELATIONS)
    return BudgetStudy(examples, block_table({"features": features, "cloze total": cloze}), repeats, seed=0)


def mined_samples(study):
    folds = study.folds(BudgetFolds(0, n_folds=2, repeats=study.repeats))
    return [fold.train for fold in folds if fold.fold == 0]


def test_the_repeats_mined_samples_differ_as_much_as_independent_ones():
    study = small_study(repeats=60)
    samples = mined_samples(study)
    assert np.mean([len(rows) for rows in samples]) == pytest.approx(SIZES["train"], abs=4)

    values = np.random.default_rng(1).normal(size=(len(study.examples), 50))
    variance = np.var([values[rows].mean(axis=0) for rows in samples], axis=0, ddof=1).mean()
    # Without replacement it would be half as large.
    assert variance == pytest.approx(1 / SIZES["train"], rel=0.1)


def test_as_planned_every_repeat_has_the_first_sample():
    for rows in mined_samples(small_study().with_one_sample()):
        assert rows.tolist() == list(range(100, 200))


def test_the_other_pairs_are_never_tested_and_teach_only_outside_the_test_documents():
    study = small_study()
    made, filtered = study.curves([0, 4]), study.filtered().curves([0, 4])
    pd.testing.assert_frame_equal(made.drop(columns="predicted"), filtered.drop(columns="predicted"))
    assert UNLABELLED not in {*made["relation"], *made["predicted"]}

    is_first_fold = (made["repeat"] == 0) & (made["fold"] == 0)
    in_test_documents = study.examples["doc"].isin(made.loc[is_first_fold, "doc"])
    is_other = study.examples["relation"] == UNLABELLED

    def changes_the_first_fold(is_moved):
        moved = BudgetStudy(study.examples, study.blocks.add(5 * is_moved, axis="index"), 2, seed=0)
        return (moved.curves([0, 4])["predicted"] != made["predicted"])[is_first_fold].any()

    assert not changes_the_first_fold(is_other & in_test_documents)
    assert changes_the_first_fold(is_other & ~in_test_documents)


def test_the_plain_cloze_is_the_likeliest_relation():
    study = small_study()
    plain = study.parts().query("system == 'plain cloze'")
    likeliest = study.blocks["cloze total"].idxmax(axis="columns")
    assert plain["predicted"].tolist() == likeliest[plain["id"]].tolist()


@pytest.mark.parametrize(
    ("score", "measure"),
    [
        ("macro recall", balanced_accuracy_score),
        ("accuracy", accuracy_score),
        ("macro-F1", lambda *labels: f1_score(*labels, average="macro")),
    ],
)
def test_each_score_decides_the_predictions_whose_budgets_were_tested(score, measure):
    # Uneven relations set the three scores apart.
    made = small_study().curves([0, 20]).query("relation == 'result' or id < 40")

    def lead(budget, rival):
        method, other = (
            made[(made["budget"] == budget) & (made["system"] == name)] for name in (MINED, rival)
        )
        return 100 * np.subtract(*(measure(each["relation"], each["predicted"]) for each in (method, other)))

    found = budget_scores.deciding(made, score)
    values = {claim: [row["value"].item() for row in parts.values()] for claim, parts in found.items()}
    assert values == {
        "C4": pytest.approx([lead(0, CLOZE)]),
        "C5": pytest.approx([lead(20, ALONE), lead(20, ALONE), lead(20, CLOZE)]),
    }


def test_the_supplys_luck_widens_the_interval_by_its_share_of_the_repeats_variance():
    # In every document, the method is right on 1, 2 and 3 examples of 4 in the three repeats.
    tests = pd.MultiIndex.from_product([range(3), range(200)], names=["repeat", "id"]).to_frame(index=False)
    tests = tests.assign(fold=0, doc=tests["id"] // 4, relation="result")
    method = tests.assign(system=MINED, predicted=np.where(tests["id"] % 4 <= tests["repeat"], "result", ""))
    made = pd.concat([method, tests.assign(system=CLOZE, predicted="")])

    rows = budget_scores.luck_of_samples(made, supply=2).set_index("metric")
    assert rows.loc[["lowest", "highest"], "value"].tolist() == [25, 75]
    margin = np.hypot(stats.t.ppf(0.975, 49) * 25 / np.sqrt(3), 1.96 * 25 / np.sqrt(2))
    assert rows.loc["with the supply's luck", "high"] == pytest.approx(50 + margin, abs=0.01)


def test_french_unlabelled_pairs_and_mined_examples_are_as_label_blind_as_the_tested_ones():
    examples, _ = budget_examples("fr", "annodis", PROFILES["sample"], seed=0)
    corpus, _ = choose_data("fr", "sample")
    assert corpus.remaining_forms(unlabelled_pairs(corpus, PROFILES["sample"])).any(axis=None)
    assert not corpus.remaining_forms(examples).any(axis=None)


@pytest.mark.skipif(not os.environ.get("DISCREL_MIRROR"), reason="the real corpora need DISCREL_MIRROR")
@pytest.mark.parametrize(
    ("language", "name", "variant", "size"),
    [("en", "discogem", None, 6_505), ("en", "gum", "implicit", 8_892), ("fr", "annodis", None, 3_338)],
)
def test_a_corpuss_unlabelled_pairs_hold_its_examples_and_no_label(language, name, variant, size):
    corpus, _ = choose_data(language, "full", variant, corpus=name)
    pairs = unlabelled_pairs(corpus, PROFILES["full"]).set_index("id")
    assert len(pairs) == size
    assert {*pairs["relation"]} == {UNLABELLED}
    examples = corpus.examples().set_index("id")[["doc", "left", "right", "inter_sentential"]]
    pd.testing.assert_frame_equal(pairs.loc[examples.index, examples.columns], examples)
