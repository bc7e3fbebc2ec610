from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from discrel import MaxEnt, WordPairNB


def random_spans(rng, n, vocabulary):
    def span():
        return " ".join(f"w{word}" for word in rng.integers(vocabulary, size=rng.integers(0, 6)))

    return pd.DataFrame({"left": [span() for _ in range(n)], "right": [span() for _ in range(n)]})


@pytest.mark.parametrize("seed", range(5))
def test_naive_bayes_equals_scikit_learns_on_listed_pairs(seed):
    rng = np.random.default_rng(seed)
    train, test = random_spans(rng, 60, 12), random_spans(rng, 30, 15)
    y, weights, alpha = rng.choice(list("abc"), 60), rng.uniform(0.2, 3, 60), rng.choice([0.5, 1])

    def pairs(table):
        return [Counter(map(str, product(left.split(), right.split()))) for left, right in table.to_numpy()]

    listed = DictVectorizer().fit(pairs(train))
    reference = MultinomialNB(alpha=alpha).fit(listed.transform(pairs(train)), y, weights)
    ours = WordPairNB(alpha).fit(train, y, weights)
    np.testing.assert_allclose(
        ours.predict_joint_log_proba(test), reference.predict_joint_log_proba(listed.transform(pairs(test)))
    )


def test_naive_bayes_falls_back_on_the_prior():
    model = WordPairNB().fit(
        pd.DataFrame({"left": ["a", "b", "c"], "right": ["x", "y", "z"]}), ["p", "q", "q"]
    )
    np.testing.assert_allclose(
        model.predict_proba(pd.DataFrame({"left": ["new"], "right": [""]})), [[1 / 3, 2 / 3]]
    )


@pytest.mark.parametrize(("seed", "penalty"), [(0, 1.0), (1, 0.1), (2, 10.0)])
def test_maxent_equals_scikit_learns(seed, penalty):
    rng = np.random.default_rng(seed)
    X, y, weights = (
        rng.poisson(1, (120, 8)).astype(float),
        rng.integers(4, size=120),
        rng.uniform(0.2, 3, 120),
    )
    reference = LogisticRegression(C=1 / penalty, solver="newton-cg", tol=1e-10).fit(X, y, weights)
    np.testing.assert_allclose(
        MaxEnt(penalty).fit(X, y, weights).predict_proba(X), reference.predict_proba(X), atol=1e-4
    )


def test_maxent_stops_at_its_limit():
    rng = np.random.default_rng(0)
    assert MaxEnt(max_iter=3).fit(rng.normal(size=(50, 8)), rng.integers(3, size=50)).n_iter_ == 3


def test_maxent_reads_a_table_as_indicators():
    table = pd.DataFrame(
        {"count": [2, None, 1], "kind": pd.Categorical([7, 8, None]), "text": ["a b", "", "b"]}
    )
    matrix = np.array([[2, 1, 0, 1, 1], [0, 0, 1, 0, 0], [1, 0, 0, 0, 1]], dtype=float)
    y = list("xyz")
    np.testing.assert_allclose(
        MaxEnt().fit(table, y).predict_proba(table), MaxEnt().fit(matrix, y).predict_proba(matrix)
    )


@pytest.mark.parametrize("model", [MaxEnt(0.5), WordPairNB(0.5)])
def test_models_work_in_a_cloned_pipeline(model):
    X, y = pd.DataFrame({"left": ["sun", "rain"] * 3, "right": ["dry", "wet"] * 3}), ["fine", "foul"] * 3
    assert list(clone(make_pipeline(FunctionTransformer(), model)).fit(X, y).predict(X)) == y
