from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.feature_extraction import DictVectorizer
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


@pytest.mark.parametrize("model", [MaxEnt(0.5), WordPairNB(0.5)])
def test_models_work_in_a_cloned_pipeline(model):
    X, y = pd.DataFrame({"left": ["sun", "rain"] * 3, "right": ["dry", "wet"] * 3}), ["fine", "foul"] * 3
    assert list(clone(make_pipeline(FunctionTransformer(), model)).fit(X, y).predict(X)) == y
