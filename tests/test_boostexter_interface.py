"""BoosTexter as a scikit-learn estimator, its shared encoding, and its errors."""

import pickle

import numpy as np
import pandas as pd
import pytest
from joblib import Parallel, delayed
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from discrel.models.boostexter import BoosTexter, encode

X = pd.DataFrame(
    {
        "words": ["it rained hard", "so it rained", "we left", "we stayed in", None, "we left early"],
        "length": [3, 3, 2, np.nan, 0, 3],
        "tense": pd.Categorical(["past", "past", "present", None, "future", "past"]),
    }
)
y = np.array(["cause", "cause", "result", "contrast", "contrast", "result"])


@pytest.fixture
def model():
    return BoosTexter(n_rounds=8).fit(X, y)


def test_it_works_in_a_cross_validated_pipeline():
    pipeline = make_pipeline(FunctionTransformer(lambda table: table[["words"]]), BoosTexter(n_rounds=8))
    assert_array_equal(cross_val_score(pipeline, pd.concat([X] * 3), np.tile(y, 3), cv=3), 1)


def test_clones_are_unfitted_and_pickles_are_not(model):
    assert_array_equal(pickle.loads(pickle.dumps(model)).decision_function(X), model.decision_function(X))
    assert clone(model).get_params() == {"n_rounds": 8, "ngram": 2, "smoothing": 0.5}
    with pytest.raises(NotFittedError):
        clone(model).predict(X)


def test_stages_are_the_shorter_models(model):
    stages = list(zip(model.staged_decision_function(X), model.staged_predict(X), strict=True))
    assert len(stages) == 8
    for n_rounds, (scores, labels) in enumerate(stages, 1):
        shorter = BoosTexter(n_rounds).fit(X, y)
        assert_array_equal(scores, shorter.decision_function(X))
        assert_array_equal(labels, shorter.predict(X))


def test_two_classes_get_two_scores_and_logistic_probabilities():
    model = BoosTexter(n_rounds=2).fit(X, y == "cause")
    scores = model.class_scores(X)
    assert scores.shape == (6, 2)
    assert_allclose(model.predict_proba(X), 1 / (1 + np.exp(-2 * scores)))


def test_with_two_classes_every_stage_has_one_decision_for_each_row():
    model = BoosTexter(n_rounds=2).fit(X, y == "cause")
    first, last = model.staged_decision_function(X)
    assert first.shape == (6,)
    assert_array_equal(last, model.decision_function(X))


def test_probabilities_survive_huge_scores():
    model = BoosTexter(n_rounds=3000).fit(X, y)
    assert_allclose(model.predict_proba(X), y[:, None] == model.classes_, atol=1e-12)


@pytest.mark.parametrize(
    ("values", "kind", "test"),
    [
        (["a b", "a b", "b a", "a"], "text", 'contains "a b"'),
        (pd.Categorical(["x y", "x y", "w", "z"]), "nominal", 'is "x y"'),
        ([False, False, True, True], "nominal", 'is "False"'),
        ([4, 3, 2, 1], "numeric", ">= 2.5"),
        ([1, 2, np.nan, np.nan], "numeric", "is known"),
    ],
)
def test_rules_say_what_the_stump_does(values, kind, test):
    rule = BoosTexter(n_rounds=1).fit(pd.DataFrame({"f": values}), list("ppqq")).rules().iloc[0]
    assert rule[["round", "feature", "kind", "test"]].tolist() == [1, "f", kind, test]
    vote = np.log((2 + 0.5) / 0.5) / 2
    rest = "unknown" if test == "is known" else "no"
    assert rule[["yes_p", "yes_q", f"{rest}_p"]].tolist() == pytest.approx([vote, -vote, -vote])
    assert np.isnan(rule["unknown_p"]) == (kind != "numeric")


def test_unseen_values_match_no_test(model):
    new = X.iloc[[0, 0]].assign(words=["never seen", None], tense=pd.Categorical(["perfect", None]))
    assert_array_equal(*model.decision_function(new))


def test_columns_are_matched_by_name(model):
    other = X[X.columns[::-1]].assign(extra=pd.Timestamp(0))
    assert_array_equal(model.decision_function(other), model.decision_function(X))


def test_no_rows_get_no_predictions(model):
    assert model.predict(X.iloc[:0]).shape == model.predict(encode(X).take([])).shape == (0,)


@pytest.mark.parametrize(
    "table",
    [
        X.astype({"words": object, "length": "Int64"}),
        X.astype({"words": "string[python]", "length": "float32"}),
        pd.concat([X.iloc[:2], X.iloc[2:]]).set_axis(list("aabbcc")),
        X.assign(tense=X["tense"].cat.set_categories(["unused", "present", "past", "future"])),
    ],
)
def test_storage_does_not_matter(model, table):
    assert_array_equal(BoosTexter(n_rounds=8).fit(table, y).decision_function(X), model.decision_function(X))


def test_views_compose():
    view = encode(X).take([5, 0, 3, 2])[["tense", "words"]].take([-1, 1, 2])
    assert (len(view), list(view.columns)) == (3, ["tense", "words"])
    rows = [2, 0, 3]
    expected = BoosTexter(5).fit(X.iloc[rows][["tense", "words"]], y[rows])
    pd.testing.assert_frame_equal(BoosTexter(5).fit(view, y[rows]).rules(), expected.rules())


def test_column_views_share_their_preparation():
    train = encode(X).take([0, 1, 2])
    assert train[["words"]].postings("words", 2) is train[["length", "words"]].postings("words", 2)


def test_threads_share_an_encoding():
    train = encode(X)
    subsets = [["words"], ["words", "length"], ["tense", "words"]] * 4
    models = Parallel(2, prefer="threads")(delayed(BoosTexter().fit)(train[names], y) for names in subsets)
    for names, model in zip(subsets, models, strict=True):
        assert_array_equal(model.votes_, BoosTexter().fit(X[names], y).votes_)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("n_rounds", 0),
        ("n_rounds", 2.5),
        ("ngram", 0),
        ("smoothing", 0),
        ("smoothing", np.nan),
        ("smoothing", 1e-30),
        ("smoothing", "1"),
    ],
)
def test_bad_parameters(name, value):
    with pytest.raises((TypeError, ValueError), match=name):
        BoosTexter(**{name: value}).fit(X, y)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((X.to_numpy(), y), "could not convert string"),
        ((X.iloc[:0], y[:0]), "at least one row"),
        ((X[[]], y), "one column"),
        ((X[["words", "words"]], y), "unique"),
        ((X.assign(day=pd.Timestamp(0)), y), "'day' holds datetime"),
        ((X.assign(words=["a", 1, "b", 2, "c", 3]), y), "'words' holds mixed"),
        ((X.assign(length=np.inf), y), "'length' holds an infinite"),
        ((X[["words"]].assign(words=""), y), "nothing to learn"),
        ((encode(X, ngram=1), y), r"needs encode\(X, ngram=2\)"),
        ((X, y[:3]), "3 labels"),
        ((X, ["a"] * 6), "two classes"),
        ((X, [*y[:5], None]), "missing labels"),
        ((X, np.linspace(0, 1, 6)), "class labels"),
        ((X, y, np.ones(2)), "shape"),
        ((X, y, -np.ones(6)), "not negative"),
        ((X, y, np.zeros(6)), "not all zero"),
        ((X, y, np.full(6, np.nan)), "finite"),
    ],
)
def test_bad_training_data(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        BoosTexter().fit(*arguments)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (X.drop(columns="tense"), r"lacks the columns \['tense'\]"),
        (encode(X)[["words", "tense"]], r"lacks the columns \['length'\]"),
        (X.astype({"words": "category"}), "'words' was text"),
        (X.to_numpy(), "must be a pandas DataFrame"),
    ],
)
def test_bad_test_data(model, table, message):
    with pytest.raises((TypeError, ValueError), match=message):
        model.predict(table)


def test_bad_views():
    encoded = encode(X)
    with pytest.raises(KeyError, match="nope"):
        encoded[["nope"]]
    with pytest.raises(TypeError, match="list of names"):
        encoded["words"]
    with pytest.raises(TypeError, match="integer positions"):
        encoded.take(y == "cause")
    with pytest.raises(IndexError):
        encoded.take([6])
