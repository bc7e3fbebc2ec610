"""Scikit-learn's own checks on our classifiers, and the faults of their kind that it cannot reach."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.utils.estimator_checks import parametrize_with_checks

from discrel import BoosTexter, MaxEnt, OnColumns, Probe, WordPairNB


# The tolerance is for the check that weights equal repeated rows, which compares to seven digits.
@parametrize_with_checks([MaxEnt(tol=1e-18), BoosTexter(20)])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


NUMBERS = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 3)), columns=list("pqr"))
LABELS = np.where(NUMBERS["p"] > 0, "a", "b")
BLOCKS = pd.concat({"block": NUMBERS}, axis="columns")
SPANS = pd.DataFrame({"left": LABELS, "right": "word"})
MODELS = [(MaxEnt(), NUMBERS), (BoosTexter(5), NUMBERS), (Probe({"block": 1}), BLOCKS), (WordPairNB(), SPANS)]
each_model = pytest.mark.parametrize(("model", "X"), MODELS, ids=[type(each).__name__ for each, _ in MODELS])


@each_model
def test_columns_go_by_their_names(model, X):
    expected = model.fit(X, LABELS).predict_proba(X)
    np.testing.assert_array_equal(model.predict_proba(X[X.columns[::-1]]), expected)
    with pytest.raises(ValueError, match="lacks the columns"):
        model.predict(X.rename(columns={"p": "renamed", "left": "renamed"}))


@pytest.mark.parametrize(
    ("model", "X"),
    [
        (WordPairNB(), SPANS[["left"]]),
        (WordPairNB(), SPANS.to_numpy()),
        (Probe({"other": 1}), BLOCKS),
        (Probe({"p": 1}), NUMBERS),
        (OnColumns(MaxEnt(), ["p", "other"]), NUMBERS),
    ],
)
def test_a_fit_names_the_columns_that_it_lacks(model, X):
    with pytest.raises(ValueError, match="lacks the columns"):
        model.fit(X, LABELS)


@pytest.mark.parametrize(("model", "X"), MODELS[:3])
def test_with_two_classes_the_decision_is_the_log_odds_of_the_second(model, X):
    decisions = model.fit(X, LABELS).decision_function(X)
    assert decisions.shape == (len(X),)
    np.testing.assert_allclose(expit(decisions), model.predict_proba(X)[:, 1])
    np.testing.assert_array_equal(decisions > 0, model.predict(X) == "b")


@each_model
@pytest.mark.parametrize(
    "change",
    [
        {"y": np.array([np.nan, *LABELS[1:]], dtype=object)},
        {"y": [np.nan, *LABELS[1:]]},
        {"y": [None, *LABELS[1:]]},
        {"y": [np.nan, *range(29)]},
        {"sample_weight": [np.nan, *[1] * 29]},
        {"sample_weight": [-1, *[1] * 29]},
    ],
)
def test_a_missing_label_or_weight_is_refused(model, X, change):
    with pytest.raises(ValueError, match=r"missing labels|sample_weight must"):
        model.fit(**{"X": X, "y": LABELS} | change)


@pytest.mark.parametrize("alpha", [0, -1, np.nan, np.inf])
def test_naive_bayes_needs_smoothing(alpha):
    with pytest.raises(ValueError, match="alpha must be positive"):
        WordPairNB(alpha).fit(SPANS, LABELS)


def test_naive_bayes_refuses_a_span_past_its_limit_and_scores_long_ones_in_bounded_memory():
    def spans(rows, words):
        return pd.DataFrame([[" ".join(map(str, range(words)))] * 2] * rows, columns=["left", "right"])

    with pytest.raises(ValueError, match="1,001 distinct words"):
        WordPairNB().fit(spans(2, 1001), ["a", "b"])
    model = WordPairNB().fit(spans(2, 300), ["a", "b"])
    peaks = []
    for rows in (25, 100):
        tracemalloc.start()
        model.predict(spans(rows, 300))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]
