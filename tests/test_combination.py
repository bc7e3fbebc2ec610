"""The methods of Braud and Denis (2014): at their limits, against scikit-learn, and where they must help."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.class_weight import compute_sample_weight
from synthetic import shifted, synthetic

from discrel import (
    AddPred,
    AddProb,
    ArtInit,
    ArtOnly,
    ArtPrior,
    ArtSub,
    BoosTexter,
    ConfidenceSelection,
    LinInt,
    MaxEnt,
    NatOnly,
    NatW,
    ShuffledLabels,
    Union,
)
from discrel.adaptation.selection import NothingSelectedError

MODEL = MaxEnt(tol=1e-12)
METHODS = [ArtOnly, Union, ArtSub, NatW, AddPred, AddProb, ArtInit, ArtPrior, LinInt]
X, EXAMPLES = shifted(noise=0.3)
Y, NATURAL = EXAMPLES["relation"].to_numpy(str), (EXAMPLES["origin"] == "natural").to_numpy()
UNSEEN, TRUTH = shifted(1, natural=3000, artificial=0)


def fit(method, X=X, examples=EXAMPLES):
    return clone(method).fit(X, examples["relation"], origin=examples["origin"])


def reference(X, y, weights=None):
    return LogisticRegression(solver="newton-cg", tol=1e-11).fit(X, y, weights)


def accuracy(method, *data):
    return fit(method, *data).score(UNSEEN, TRUTH["relation"])


@pytest.mark.parametrize(
    ("method", "limit"),
    [
        (NatW(MODEL, 1), Union(MODEL)),
        (NatW(MODEL, 0), ArtOnly(MODEL)),
        (ArtSub(MODEL, 0), NatOnly(MODEL)),
        (ArtSub(MODEL, 600), Union(MODEL)),
        (LinInt(MODEL, 0), NatOnly(MODEL)),
        (LinInt(MODEL, 1), ArtOnly(MODEL)),
        (ArtInit(MODEL, 0), ArtOnly(MODEL)),
        (ArtInit(MODEL, 1000), NatOnly(MODEL)),
        (ConfidenceSelection(NatOnly(MODEL)), NatOnly(MODEL)),
        (ShuffledLabels(NatOnly(MODEL)), NatOnly(MODEL)),
    ],
    ids=repr,
)
def test_a_method_at_its_limit_is_a_simpler_one(method, limit):
    np.testing.assert_allclose(fit(method).predict_proba(UNSEEN), fit(limit).predict_proba(UNSEEN), atol=1e-4)


def test_a_strong_prior_keeps_the_artificial_weights():
    strong, alone = (fit(method).estimator_.coef_ for method in (ArtPrior(MODEL, 1e8), ArtOnly(MODEL)))
    np.testing.assert_allclose(strong, alone, atol=1e-5)


def test_natw_is_the_natural_rows_repeated():
    rows = np.concatenate([np.flatnonzero(NATURAL).repeat(7), np.flatnonzero(~NATURAL)])
    weights = np.concatenate([np.ones(7 * NATURAL.sum()), compute_sample_weight("balanced", Y[~NATURAL])])
    expected = reference(X[rows], Y[rows], weights).predict_proba(UNSEEN)
    np.testing.assert_allclose(fit(NatW(MODEL, 7)).predict_proba(UNSEEN), expected, atol=1e-4)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array, pd.DataFrame])
def test_the_model_combinations_equal_ones_built_from_scikit_learn(form):
    artificial = reference(X[~NATURAL], Y[~NATURAL], compute_sample_weight("balanced", Y[~NATURAL]))

    def stacked(opinion):
        model = reference(np.hstack([X, opinion(X)])[NATURAL], Y[NATURAL])
        return model.predict_proba(np.hstack([UNSEEN, opinion(UNSEEN)]))

    expected = {
        AddPred(MODEL): stacked(lambda rows: pd.get_dummies(artificial.predict(rows))),
        AddProb(MODEL): stacked(artificial.predict_proba),
        LinInt(MODEL, 0.3): 0.3 * artificial.predict_proba(UNSEEN)
        + 0.7 * reference(X[NATURAL], Y[NATURAL]).predict_proba(UNSEEN),
    }
    for method, probabilities in expected.items():
        fitted = fit(method, form(X))
        np.testing.assert_allclose(fitted.predict_proba(form(UNSEEN[:300])), probabilities[:300], atol=1e-4)


def test_linint_mixes_models_that_know_different_classes():
    model = LinInt(MODEL, 0.25).fit(np.zeros((4, 1)), list("bcab"), ["natural"] * 2 + ["artificial"] * 2)
    assert dict(zip(model.classes_, model.predict_proba([[0]])[0], strict=True)) == pytest.approx(
        {"a": 0.125, "b": 0.5, "c": 0.375}
    )


@pytest.mark.parametrize(
    "method",
    [
        Union(MODEL),
        ArtSub(MODEL, 10),
        NatW(MODEL, 5),
        AddPred(MODEL),
        AddProb(MODEL),
        ArtInit(MODEL, 2),
        ArtPrior(MODEL, 10),
        LinInt(MODEL, 0.7),
    ],
    ids=repr,
)
def test_a_method_helps_on_shifted_data_and_not_with_its_labels_shuffled(method):
    data = shifted(natural=100)
    assert (
        accuracy(method, *data)
        > accuracy(NatOnly(MODEL), *data) + 0.01
        > accuracy(ShuffledLabels(method), *data)
    )


def test_weighing_beats_both_extremes_where_the_artificial_rows_mislead():
    data = shifted(natural=100)
    assert accuracy(NatW(MODEL, 10), *data) > max(accuracy(kind(MODEL), *data) for kind in (Union, NatOnly))


def test_artsub_adds_k_rows_for_each_natural_one_until_they_run_out():
    assert [fit(ArtSub(MODEL, k)).n_added_ for k in (0.1, 10, 600)] == [4, 400, 1500]


@pytest.mark.parametrize("confidence", ["label", "prediction"])
@pytest.mark.parametrize("threshold", [0.3, 0.5, 0.7])
def test_selection_keeps_confident_rows_in_equal_classes(threshold, confidence):
    judge = reference(X[~NATURAL], Y[~NATURAL], compute_sample_weight("balanced", Y[~NATURAL]))
    table = pd.DataFrame(judge.predict_proba(X), columns=judge.classes_)
    sure = (
        table.max(axis="columns") if confidence == "prediction" else (table * pd.get_dummies(Y)).sum(axis=1)
    )
    passing = np.flatnonzero((sure > threshold) & ~NATURAL)
    selected = fit(ConfidenceSelection(Union(MODEL), threshold, confidence)).selected_
    assert {*selected} <= {*passing}
    assert list(pd.Series(Y[selected]).value_counts()) == [pd.Series(Y[passing]).value_counts().min()] * 4


def test_selection_drops_wrong_labels():
    is_wrong = shifted()[1]["relation"] != Y
    selected = fit(ConfidenceSelection(Union(MODEL), 0.5)).selected_
    assert is_wrong[selected].mean() < 0.03 < 0.2 < is_wrong[~NATURAL].mean()


@pytest.mark.parametrize("kind", METHODS)
def test_selection_before_a_method_is_that_method_on_the_selected_rows(kind):
    selecting = fit(ConfidenceSelection(kind(MODEL), 0.5))
    rows = np.concatenate([np.flatnonzero(NATURAL), selecting.selected_])
    by_hand = fit(kind(MODEL), X[rows], EXAMPLES.iloc[rows])
    assert np.array_equal(selecting.predict_proba(UNSEEN), by_hand.predict_proba(UNSEEN))


def test_labels_are_shuffled_after_selection():
    real, control = (
        fit(ConfidenceSelection(method)) for method in (ArtOnly(MODEL), ShuffledLabels(ArtOnly(MODEL)))
    )
    assert np.array_equal(real.selected_, control.selected_)
    assert real.score(UNSEEN, TRUTH["relation"]) > 0.6 > 0.4 > control.score(UNSEEN, TRUTH["relation"])


def test_a_threshold_that_empties_a_class_is_named():
    with pytest.raises(NothingSelectedError, match="passes the threshold 1"):
        fit(ConfidenceSelection(Union(MODEL), 1))


@pytest.mark.parametrize(
    "method",
    [
        NatW(MODEL, -1),
        ArtSub(MODEL, -1),
        LinInt(MODEL, 2),
        ArtPrior(MODEL, -1),
        ConfidenceSelection(Union(MODEL), 70),
        ConfidenceSelection(Union(MODEL), confidence="margin"),
    ],
    ids=repr,
)
def test_a_setting_out_of_range_is_refused(method):
    with pytest.raises(ValueError, match=r"weight|multiple|alpha|strength|threshold|confidence must"):
        fit(method)


@pytest.mark.parametrize("kind", METHODS)
def test_a_method_takes_text_in_a_cloned_pipeline(kind):
    examples = synthetic()
    base = MODEL if kind in (ArtInit, ArtPrior) else BoosTexter(10)
    pipeline = make_pipeline(FunctionTransformer(), ConfidenceSelection(kind(base), 0.3))
    spans = examples[["left", "right"]]
    fitted = clone(pipeline).fit(spans, examples["relation"], confidenceselection__origin=examples["origin"])
    assert fitted.score(spans, examples["relation"]) > 0.6
