from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import RidgeClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from discrel import MaxEnt, Probe, WordPairNB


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

    unseen = [sum(n for pair, n in own.items() if pair not in listed.vocabulary_) for own in pairs(test)]
    each_unseen = np.log(alpha / (reference.feature_count_ + alpha).sum(axis=1))
    assert any(unseen)
    np.testing.assert_allclose(
        WordPairNB(alpha, unseen="smooth").fit(train, y, weights).predict_joint_log_proba(test),
        ours.predict_joint_log_proba(test) + np.outer(unseen, each_unseen),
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


def test_a_probe_is_ridge_on_blocks_that_weigh_the_same_however_wide():
    rng = np.random.default_rng(0)
    narrow, wide, y = rng.normal(size=(80, 2)), rng.normal(3, 9, size=(80, 50)), rng.choice(list("abc"), 80)
    blocks = {"narrow": narrow, "wide": wide, "unused": rng.normal(size=(80, 4))}
    X = pd.concat({name: pd.DataFrame(block) for name, block in blocks.items()}, axis="columns")
    scaled = np.hstack(
        [
            StandardScaler().fit(each[:60]).transform(each) / np.sqrt(2 * each.shape[1])
            for each in (narrow, wide)
        ]
    )
    reference = RidgeClassifier(2).fit(scaled[:60], y[:60])
    probe = Probe({"narrow": 1, "wide": 1}, penalty=2).fit(X[:60], y[:60])
    np.testing.assert_allclose(
        2 * probe.decision_function(X[60:]) - 1, reference.decision_function(scaled[60:])
    )


def test_a_probe_on_two_classes_decides_as_scikit_learns_ridge_does():
    rng = np.random.default_rng(0)
    column, y = StandardScaler().fit_transform(rng.normal(size=(40, 1))), rng.choice(list("ab"), 40)
    X = pd.concat({"block": pd.DataFrame(column)}, axis="columns")
    np.testing.assert_allclose(
        Probe({"block": 1}, penalty=2).fit(X, y).decision_function(X),
        RidgeClassifier(2).fit(column, y).decision_function(column),
    )
