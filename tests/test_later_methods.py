"""The methods of later papers: at their limits, against scikit-learn, and where they must help."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.utils.class_weight import compute_sample_weight
from synthetic import shifted, synthetic

from discrel import (
    ArtOnly,
    BoosTexter,
    ConfidenceSelection,
    FeatureAugmentation,
    ImportanceWeights,
    LabelShiftFilter,
    MaxEnt,
    NatOnly,
    OmissibleConnectives,
    RandomControl,
    Union,
)
from discrel.adaptation.training_set import TrainingSet

MODEL = MaxEnt(tol=1e-12)
X, EXAMPLES = shifted(natural=100, noise=0.3)
Y, NATURAL = EXAMPLES["relation"].to_numpy(str), (EXAMPLES["origin"] == "natural").to_numpy()
UNSEEN = shifted(1, natural=500, artificial=0)[0]
FILTERS = [ConfidenceSelection, ImportanceWeights, OmissibleConnectives, LabelShiftFilter]


def fit(method, X=X, examples=EXAMPLES):
    return clone(method).fit(X, examples["relation"], examples["origin"], examples["connective"])


def select(method, X=X, examples=EXAMPLES):
    y, connectives = examples["relation"].to_numpy(str), examples["connective"].to_numpy(str)
    natural, artificial = (np.flatnonzero(examples["origin"] == name) for name in ("natural", "artificial"))
    return method.select(
        TrainingSet(X, natural, y[natural]),
        TrainingSet(X, artificial, y[artificial], balance=True, connectives=connectives),
    )


@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_array, pd.DataFrame])
def test_feature_augmentation_is_logistic_regression_on_three_copies(kind):
    weights = np.ones(len(Y))
    weights[~NATURAL] = compute_sample_weight("balanced", Y[~NATURAL])
    own = NATURAL[:, None]
    reference = LogisticRegression(solver="newton-cg", tol=1e-11)
    reference.fit(np.hstack([X, X * own, X * ~own, own]), Y, weights)
    new = UNSEEN[:200]
    np.testing.assert_allclose(
        fit(FeatureAugmentation(MODEL), kind(X)).predict_proba(kind(new)),
        reference.predict_proba(np.hstack([new, new, 0 * new, np.ones((len(new), 1))])),
        atol=1e-4,
    )


def test_feature_augmentation_learns_a_word_whose_meaning_depends_on_the_origin():
    examples = synthetic(artificial=1200).assign(connective="")
    is_natural = examples["origin"] == "natural"
    examples["left"] = examples["relation"].where(
        is_natural, examples["relation"].map({"a": "b", "b": "c", "c": "a"})
    )
    table = examples[["left", "right"]]
    for model in (MODEL, BoosTexter(30)):
        scores = (
            fit(kind(model), table, examples).score(table[is_natural], examples["relation"][is_natural])
            for kind in (FeatureAugmentation, Union)
        )
        assert [*scores] == [1, pytest.approx(0, abs=0.2)]


def test_importance_weights_recover_the_ratio_of_two_gaussians():
    rng = np.random.default_rng(0)
    examples = shifted(natural=2000, artificial=4000)[1]
    x = rng.normal(size=6000) + 0.7 * (examples["origin"] == "natural").to_numpy()
    chosen = select(ImportanceWeights(ArtOnly(MODEL)), x[:, None], examples)
    ratio = stats.norm.pdf(x[chosen.rows], 0.7) / stats.norm.pdf(x[chosen.rows])
    assert stats.linregress(np.log(ratio), np.log(chosen.weights)).slope == pytest.approx(1, abs=0.1)
    np.testing.assert_allclose(np.bincount(chosen.codes, chosen.weights), 1000)


def test_importance_weights_to_the_power_of_zero_change_nothing():
    weighed, plain = (fit(each) for each in (ImportanceWeights(ArtOnly(MODEL), 0), ArtOnly(MODEL)))
    np.testing.assert_allclose(weighed.predict_proba(UNSEEN), plain.predict_proba(UNSEEN), atol=1e-6)


def test_a_connective_whose_contexts_are_unlike_the_natural_ones_is_dropped():
    unlike = ~NATURAL & EXAMPLES["connective"].str.endswith("2").to_numpy()
    model = fit(OmissibleConnectives(ArtOnly(MODEL)), X + unlike[:, None])
    assert list(model.selected_) == list(np.flatnonzero(~NATURAL & ~unlike))
    with pytest.raises(ValueError, match="connective"):
        OmissibleConnectives(ArtOnly(MODEL)).fit(X, Y, EXAMPLES["origin"])


@pytest.mark.parametrize("judge", ["artificial", "natural"])
def test_the_label_shift_filter_drops_wrong_labels_more_often_than_chance(judge):
    clean = shifted(natural=100)[1]["relation"].to_numpy(str)
    method = LabelShiftFilter(ArtOnly(MODEL), judge)
    wrong = [np.mean((clean != Y)[select(each).rows]) for each in (method, RandomControl(method))]
    assert wrong[0] < wrong[1] / 2


def test_the_artificial_judge_has_not_seen_the_row_that_it_judges():
    # Each row has a column of its own, which would give its label away.
    examples = shifted(natural=20, artificial=400, noise=1)[1]
    assert len(select(LabelShiftFilter(ArtOnly(MaxEnt(0.01))), np.eye(420), examples)) < 150


@pytest.mark.parametrize("kind", FILTERS)
def test_a_random_control_has_its_filters_classes_and_weights_on_other_rows(kind):
    method = kind(ArtOnly(MODEL))
    chosen, drawn, again = (
        select(each) for each in (method, RandomControl(method), RandomControl(method, 1))
    )
    assert list(drawn.y) == list(chosen.y) == list(Y[drawn.rows])
    np.testing.assert_allclose(drawn.weights, chosen.weights)
    assert len({*drawn.rows}) == len(drawn) and not NATURAL[drawn.rows].any()
    assert list(chosen.rows) != list(drawn.rows) != list(again.rows)


@pytest.mark.parametrize("kind", FILTERS)
def test_a_filter_leaves_the_natural_rows_alone(kind):
    filtered, plain = (fit(each) for each in (RandomControl(kind(NatOnly(MODEL))), NatOnly(MODEL)))
    np.testing.assert_array_equal(filtered.predict_proba(UNSEEN), plain.predict_proba(UNSEEN))


@pytest.mark.parametrize(
    "method", [ImportanceWeights(ArtOnly(MODEL), -1), LabelShiftFilter(ArtOnly(MODEL), "both")], ids=repr
)
def test_a_wrong_setting_is_refused(method):
    with pytest.raises(ValueError, match=r"power|judge"):
        fit(method)
