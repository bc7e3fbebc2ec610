"""The method for small budgets, on data where the truth is known, and the scores of its chapter."""

import numpy as np
import pandas as pd
import pytest
from scipy.linalg import null_space
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from discrel import ArtOnly, MaxEnt, SelfTrainedPrior, ShuffledLabels, evaluate
from discrel.evaluation import BudgetFolds, fit_folds, macro_recall
from discrel.models.linear import block_table
from discrel.studies.budget_scores import ALONE, ART_ONLY, MINED, loss_closed, summary

CLASSES = np.array(list("abc"))


def clusters(natural=600, artificial=600, width=60, seed=0):
    """Uneven natural classes. The artificial ones lie far off, around means that are only partly right."""
    rng, fixed = np.random.default_rng(seed), np.random.default_rng(99)
    means, errors, shift = 0.35 * fixed.normal(size=(3, 3, width))
    codes = np.r_[rng.choice(3, natural, p=[0.5, 0.3, 0.2]), np.arange(artificial) % 3]
    is_mined = np.arange(len(codes)) >= natural
    X = means[codes] + rng.normal(size=(len(codes), width))
    X[is_mined] += 1.5 * errors[codes[is_mined]] + 8 * (means[0] + shift[0])
    rows = np.arange(len(codes))
    examples = pd.DataFrame({"id": rows, "doc": rows // 10, "relation": CLASSES[codes]})
    return X, examples.assign(origin=np.where(is_mined, "artificial", "natural"))


def recalls(per_relation, systems, X, examples):
    made = evaluate(systems, X, examples, BudgetFolds(per_relation, repeats=2)).predictions
    return macro_recall(made).query("metric == 'macro recall'").set_index("system")["value"]


def test_with_no_annotation_centring_and_self_training_each_help():
    systems = {"naive": ArtOnly(MaxEnt()), "centred": SelfTrainedPrior(rounds=0), "both": SelfTrainedPrior()}
    found = recalls(0, systems | {"nothing": SelfTrainedPrior(mined=False)}, *clusters())
    assert found["nothing"] == pytest.approx(100 / 3)
    assert found["naive"] + 10 < found["centred"] < found["both"] - 3


def test_it_gains_with_few_annotations_and_gives_way_to_many_even_if_the_mined_labels_are_wrong():
    X, examples = clusters()
    systems = {"alone": SelfTrainedPrior(mined=False), "with": SelfTrainedPrior()}
    few = recalls(2, systems, X, examples)
    assert few["with"] > few["alone"] + 10
    rotated = examples["relation"].map(dict(zip("abc", "bca", strict=True)))
    misled = examples.assign(relation=rotated.where(examples["origin"] == "artificial", examples["relation"]))
    many = recalls(60, systems, X, misled)
    assert many["with"] > many["alone"] - 1


def test_without_a_prior_it_is_ridge_regression_on_standardised_columns():
    X, examples = clusters(artificial=0)
    rows = examples.groupby("relation").head(10).index
    y, scaler = examples["relation"][rows].to_numpy(), StandardScaler().fit(X)
    ours = SelfTrainedPrior().fit(X[rows], y, ["natural"] * 30, unlabelled=X).estimator_.class_scores(X)
    ridge = Ridge(2 * X.shape[1], fit_intercept=False).fit(
        scaler.transform(X[rows]), (y[:, None] == CLASSES) - 1 / 3
    )
    np.testing.assert_allclose(0.15 * ours, ridge.predict(scaler.transform(X)), atol=1e-4)


def test_shuffled_labels_leave_an_opinion_as_good_as_it_was():
    X, examples = clusters()
    noise = np.random.default_rng(1).normal(size=(len(X), 3))
    opinion = pd.DataFrame((examples["relation"].to_numpy()[:, None] == CLASSES) + noise, columns=CLASSES)
    X = block_table({"features": X, "hunch": opinion})
    systems = {"opinion": SelfTrainedPrior(["hunch"], mined=False, rounds=0)}
    found = recalls(
        0, systems | {"shuffled": ShuffledLabels(SelfTrainedPrior(["hunch"], rounds=0))}, X, examples
    )
    assert found["opinion"] > 55
    assert found["shuffled"] == pytest.approx(found["opinion"], abs=3)


def test_an_offset_that_goes_with_the_position_changes_no_prior():
    X, examples = clusters()
    position = np.random.default_rng(1).random((len(X), 1)) < 0.5
    plain, moved = (block_table({"features": X + size * position, "position": position}) for size in (0, 5))
    predicted = (
        evaluate({"": SelfTrainedPrior()}, each, examples, BudgetFolds(0)) for each in (plain, moved)
    )
    assert (
        next(predicted).predictions["predicted"] == next(predicted).predictions["predicted"]
    ).mean() > 0.99


@pytest.mark.parametrize("n_unlabelled", [12, 40])
def test_with_fewer_rows_than_axes_it_weighs_only_what_they_span_in_whatever_order(n_unlabelled):
    X, examples = clusters(natural=n_unlabelled)
    unlabelled, mined = X[:n_unlabelled], X[n_unlabelled:]

    def weights(rows):
        labels = examples["relation"][n_unlabelled:]
        return SelfTrainedPrior().fit(mined, labels, ["artificial"] * 600, unlabelled=rows).estimator_.weights

    scaler = StandardScaler().fit(unlabelled)
    unspanned = null_space(scaler.transform(unlabelled), rcond=1e-9)
    np.testing.assert_allclose(unspanned.T @ (scaler.scale_[:, None] * weights(unlabelled)), 0, atol=1e-5)
    np.testing.assert_allclose(weights(unlabelled[::-1]), weights(unlabelled), atol=1e-4)


def test_it_sees_neither_the_test_documents_nor_the_labels_outside_its_budget():
    X, examples = clusters()
    fold = BudgetFolds(3).split(examples)[0]

    def weights(X, examples):
        return fit_folds(SelfTrainedPrior(), X, examples, [fold])[0].estimator_.weights

    is_trained, is_tested = (np.isin(examples.index, rows) for rows in (fold.train, fold.test))
    hidden = examples.assign(relation=examples["relation"].where(is_trained, "a"))
    np.testing.assert_array_equal(weights(X + is_tested[:, None], hidden), weights(X, examples))
    assert not np.allclose(
        weights(X * (1 + ~(is_tested | is_trained))[:, None], examples), weights(X, examples)
    )


def right_on(share, system, budget):
    rows = np.arange(400)
    tests = pd.DataFrame({"repeat": 0, "fold": 0, "id": rows, "doc": rows % 7, "relation": rows % 2})
    return tests.assign(predicted=tests["relation"].where(rows < 4 * share, -1), system=system, budget=budget)


def test_the_summary_reads_known_curves():
    curves = {ALONE: {0: 20, 20: 40, 100: 70}, MINED: {0: 55, 20: 61, 100: 70}, ART_ONLY: {0: 30}}
    made = pd.concat(
        right_on(share, name, size) for name, own in curves.items() for size, share in own.items()
    )
    assert summary(made).set_index("metric")["value"].to_dict() == pytest.approx(
        {
            "transfer loss": 40,
            "transfer loss closed": 62.5,
            "annotated examples matched": 60,
            "budget with no gain left": 20 + 80 * 20 / 21,
        }
    )
    assert loss_closed(*(right_on(each, "", 0) for each in (30, 20, 70)))["value"].item() == pytest.approx(
        -25
    )
