"""BoosTexter against icsiboost's scores, and against the algorithm written out by brute force."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from discrel.models.boostexter import BoosTexter, encode


def all_stumps(X, ngram):
    """Every (feature, test, block of each row), in the order that breaks ties. Blocks: unknown, no, yes."""
    for name, values in X.items():
        if values.dtype in ("category", "bool"):
            for category in sorted(set(values.dropna()), key=str):
                yield name, (category,), 1 + (values == category).to_numpy()
        elif values.dtype == "str":
            texts = [text.split() for text in values.fillna("")]
            for n in range(1, ngram + 1):
                bags = [{tuple(words[i : i + n]) for i in range(len(words) - n + 1)} for words in texts]
                for gram in sorted(set().union(*bags)):
                    yield name, gram, 1 + np.array([gram in bag for bag in bags])
        else:
            midpoints = [(low + high) / 2 for low, high in pairwise(sorted(set(values.dropna())))]
            for threshold in [-np.inf, *midpoints]:
                yield name, threshold, np.where(values.isna(), 0, 1 + (values >= threshold))


def brute_force(X, y, sample_weight, n_rounds, ngram, smoothing):
    """The chosen (feature, test) of each round, and the scores of the training rows."""
    stumps = list(all_stumps(X, ngram))
    members = np.array([[blocks == block for block in range(3)] for *_, blocks in stumps], float)
    has_label = np.asarray(y)[:, None] == np.unique(y)
    weights = np.ones(has_label.shape) * (1 if sample_weight is None else sample_weight[:, None])
    epsilon = smoothing / weights.sum()
    chosen, scores = [], np.zeros(weights.shape)
    for _ in range(n_rounds):
        weights /= weights.sum()
        positive, negative = (np.tensordot(members, weights * mask, 1) for mask in (has_label, ~has_label))
        z = 2 * np.sqrt(positive * negative).sum(axis=(1, 2))
        best = np.argmax(z <= z.min() + 1e-9)
        name, test, blocks = stumps[best]
        votes = np.log((positive[best] + epsilon) / (negative[best] + epsilon))[blocks] / 2
        weights *= np.exp(np.where(has_label, -votes, votes))
        scores += votes
        chosen.append((name, test))
    return chosen, scores


def assert_equals_brute_force(X, y, sample_weight=None, **parameters):
    model = BoosTexter(**parameters).fit(X, y, sample_weight)
    chosen, scores = brute_force(X, y, sample_weight, **model.get_params())
    assert [(stump.feature, stump.test) for stump in model.stumps_] == chosen
    assert_allclose(model.class_scores(X), scores, rtol=0, atol=1e-8)


def random_problem(rng, n_rows, n_labels, n_words=40):
    """Columns of every kind, with rare and dense terms, gaps and a weak link to the labels."""
    y = rng.permutation(np.arange(n_rows) % n_labels)

    def text(vocabulary, longest):
        words = [
            (rng.zipf(1.3, rng.integers(longest)) + label * (rng.random() < 0.3)) % vocabulary for label in y
        ]
        return pd.Series([" ".join(f"w{word}" for word in row) for row in words], dtype="str")

    def with_gaps(values, share):
        return pd.Series(values).mask(rng.random(n_rows) < share)

    X = pd.DataFrame(
        {
            "words": with_gaps(text(n_words, 8), 0.1),
            "length": rng.poisson(3 + y),
            "tense": with_gaps(rng.choice(["past", "present perfect", "future"], n_rows), 0.2).astype(
                "category"
            ),
            "tags": text(3, 12),
            "overlap": with_gaps(rng.normal(y / 4).round(1), rng.choice([0.1, 0.7])),
            "inter": rng.random(n_rows) < 0.2 + 0.3 * (y == 0),
        }
    )
    return X, y


def test_scores_match_icsiboost():
    oracle = pd.read_csv(Path(__file__).parent / "data" / "boostexter.csv", dtype={"tense": "category"})
    X = oracle[["words_left", "words_right", "length", "overlap", "tense"]]
    model = BoosTexter(n_rounds=60).fit(X, oracle["relation"])
    expected = oracle[[f"score_{label}" for label in model.classes_]]
    assert_allclose(model.decision_function(X), expected, rtol=0, atol=1e-4)


@pytest.mark.parametrize("seed", range(40))
def test_random_problems(seed):
    rng = np.random.default_rng(seed)
    X, y = random_problem(rng, n_rows=rng.choice([12, 40, 150]), n_labels=rng.choice([2, 3, 5, 11]))
    columns = rng.permutation(X.columns)[: rng.integers(1, 7)]
    weights = rng.lognormal(0, 1.5, len(X)) if seed % 2 else None
    ngram, smoothing = rng.integers(1, 4), rng.choice([0.05, 0.5, 3])
    assert_equals_brute_force(X[columns], y, weights, n_rounds=40, ngram=ngram, smoothing=smoothing)


@pytest.mark.parametrize("seed", range(6))
def test_rare_terms_win_when_they_should(seed):
    rng = np.random.default_rng(seed)
    X, y = random_problem(rng, n_rows=300, n_labels=3, n_words=500)
    y = np.where(rng.random(len(y)) < 0.02 * (seed % 2), 3, y)
    assert_equals_brute_force(X[["words", "length"]], y, rng.lognormal(0, seed / 4, len(y)), n_rounds=120)


@pytest.mark.parametrize("columns", [["words", "tags", "overlap"], ["length", "tense"]])
def test_long_runs_do_not_drift(columns):
    X, y = random_problem(np.random.default_rng(0), n_rows=80, n_labels=3, n_words=12)
    assert_equals_brute_force(X[columns], y, n_rounds=3000)


@pytest.mark.parametrize(
    "columns",
    [
        pytest.param({"a": [1.0] * 4}, id="constant number"),
        pytest.param({"a": [np.nan] * 4}, id="all unknown"),
        pytest.param({"a": [np.nan, 1, np.nan, 1]}, id="only being known matters"),
        pytest.param({"a": [-1e308, 1e307, -1e308, 1e308]}, id="huge numbers"),
        pytest.param({"a": ["x"] * 4}, id="constant text"),
        pytest.param({"a": ["p", "p", "q", "q"]}, id="useless text"),
        pytest.param({"a": ["", " ", None, ""], "b": [1, 2, 3, 4]}, id="empty text"),
        pytest.param({"b": ["q p", "r", "q p", "r"], "a": [0, 1, 0, 1]}, id="separable, all tied"),
        pytest.param({"a": [" é\tb ", "b\n\né", "é\u00a0b", "b  é"]}, id="white space"),
        pytest.param({"a": ["p", "q p", "q", "p q"]}, id="no n-gram across rows"),
    ],
)
def test_degenerate_tables(columns):
    assert_equals_brute_force(pd.DataFrame(columns), [0, 1, 0, 1], n_rounds=200, ngram=3)


def test_adjacent_floats_are_separated():
    X = pd.DataFrame({"a": [1.0, np.nextafter(1.0, 2)]})
    assert_array_equal(BoosTexter(n_rounds=1).fit(X, [0, 1]).predict(X), [0, 1])


def test_a_weight_counts_as_repeated_rows():
    rng = np.random.default_rng(0)
    X, y = random_problem(rng, n_rows=100, n_labels=3)
    counts = rng.integers(0, 4, len(X))
    rows = np.repeat(np.arange(len(X)), counts)
    weighted, repeated = BoosTexter(50).fit(X, y, counts), BoosTexter(50).fit(X.iloc[rows], y[rows])
    assert weighted.stumps_ == repeated.stumps_
    assert_allclose(weighted.votes_, repeated.votes_, rtol=0, atol=1e-10)


def test_row_order_changes_nothing():
    rng = np.random.default_rng(0)
    X, y = random_problem(rng, n_rows=60, n_labels=4)
    weights, order = rng.random(len(X)), rng.permutation(len(X))
    model, shuffled = (
        BoosTexter().fit(X, y, weights),
        BoosTexter().fit(X.iloc[order], y[order], weights[order]),
    )
    assert model.stumps_ == shuffled.stumps_
    assert_array_equal(model.votes_, shuffled.votes_)


@pytest.mark.parametrize("seed", range(4))
def test_views_give_the_same_model_and_scores_as_frames(seed):
    rng = np.random.default_rng(seed)
    X, y = random_problem(rng, n_rows=200, n_labels=5, n_words=200)
    rows, held_out = rng.integers(0, 100, 70), np.arange(100, 200)
    encoded = encode(X, ngram=3)
    train = encoded.take(rows)
    for ngram in (2, 1, 3):
        columns = list(rng.permutation(X.columns)[:4])
        on_frame = BoosTexter(80, ngram).fit(X.iloc[rows][columns], y[rows])
        on_view = BoosTexter(80, ngram).fit(train[columns], y[rows])
        assert on_view.stumps_ == on_frame.stumps_
        expected = on_frame.decision_function(X.iloc[held_out][columns])
        for table in (encoded.take(held_out)[columns], encode(X.iloc[held_out]), X.iloc[held_out]):
            assert_array_equal(on_view.decision_function(table), expected)
