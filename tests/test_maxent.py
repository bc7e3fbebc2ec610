"""Maximum entropy, against scikit-learn and SciPy."""

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, sparse, special
from sklearn.linear_model import LogisticRegression

from discrel import MaxEnt


def problem(seed, n=120, columns=8, classes=4):
    rng = np.random.default_rng(seed)
    X = rng.poisson(rng.exponential(0.7, columns), (n, columns)).astype(float)
    y = (X @ rng.normal(0, 0.5, (columns, classes)) + rng.gumbel(size=(n, classes))).argmax(axis=1)
    y[:classes] = range(classes)
    return X, y, rng.uniform(0.2, 3, n)


def optimum(X, y, weights=None, penalty=1.0):
    # With two classes, scikit-learn penalises the difference of their weights.
    strength = penalty / 2 if len({*y}) == 2 else penalty
    return LogisticRegression(C=1 / strength, solver="newton-cg", tol=1e-11, max_iter=500).fit(X, y, weights)


@pytest.mark.parametrize("solver", ["preconditioned", "lbfgs"])
@pytest.mark.parametrize("seed", range(12))
def test_maxent_equals_scikit_learns(seed, solver):
    X, y, weights = problem(seed, n=120 + 47 * seed, classes=[2, 3, 4, 5, 6, 11][seed % 6])
    penalty = [1.0, 0.1, 10.0, 1.0][seed % 4]
    expected = optimum(X, y, weights, penalty).predict_proba(X)
    exact = MaxEnt(penalty, 2000, solver, tol=1e-13).fit(X, y, weights)
    np.testing.assert_allclose(exact.predict_proba(X), expected, atol=2e-5)


@pytest.mark.parametrize("weight", [1, 2000])
def test_the_default_solver_converges_on_collinear_counts_where_plain_lbfgs_does_not(weight):
    X, y, _ = problem(0, n=4000, columns=30)
    X = np.column_stack([X, 20 + X.sum(axis=1), np.eye(7)[np.arange(4000) % 7]])
    weights = np.where(np.arange(4000) < 60, weight, 1)
    expected = optimum(X, y, weights).predict_proba(X)
    ours, plain = (MaxEnt(solver=name).fit(X, y, weights) for name in ("preconditioned", "lbfgs"))
    assert ours.n_iter_ < 100 == plain.n_iter_
    assert (
        np.abs(ours.predict_proba(X) - expected).max()
        < 5e-3
        < np.abs(plain.predict_proba(X) - expected).max()
    )


def test_maxent_takes_more_features_than_its_dense_block_holds():
    rng = np.random.default_rng(0)
    X, y = sparse.random_array((300, 5000), density=0.01, rng=rng, format="csc"), rng.integers(3, size=300)
    np.testing.assert_allclose(MaxEnt().fit(X, y).predict_proba(X), optimum(X, y).predict_proba(X), atol=1e-3)


def test_maxent_needs_no_penalty_even_with_a_repeated_column():
    X, y, _ = problem(0, n=400, columns=4)
    twice = np.hstack([X, X])
    np.testing.assert_allclose(
        MaxEnt(0).fit(twice, y).predict_proba(twice), optimum(X, y, penalty=1e-9).predict_proba(X), atol=1e-3
    )


def test_a_prior_centres_the_penalty():
    X, y, _ = problem(0, n=40, columns=5, classes=3)
    X[:, 0] = 0
    prior = MaxEnt().fit(*problem(1, columns=5, classes=3))

    def objective(flat):
        weights, intercept = flat[:-3].reshape(3, 5), flat[-3:]
        scores = special.log_softmax(X @ weights.T + intercept, axis=1)
        return 2 * ((weights - prior.coef_) ** 2).sum() - scores[range(40), y].sum()

    expected = optimize.minimize(objective, np.zeros(18), tol=1e-9).x[:-3].reshape(3, 5)
    np.testing.assert_allclose(MaxEnt(4).fit(X, y, prior=prior).coef_, expected, atol=1e-3)


def test_a_start_changes_the_way_and_not_the_end():
    X, y, _ = problem(0)
    start = MaxEnt().fit(*problem(1))
    np.testing.assert_allclose(
        MaxEnt(max_iter=0).fit(X, y, start=start).predict_proba(X), start.predict_proba(X)
    )
    np.testing.assert_allclose(MaxEnt().fit(X, y, start=start).coef_, MaxEnt().fit(X, y).coef_, atol=2e-3)


def test_a_start_is_matched_by_feature_name_and_class():
    start = MaxEnt().fit(pd.DataFrame({"text": ["a", "m", "z"]}), ["p", "q", "r"])
    model = MaxEnt(max_iter=0).fit(pd.DataFrame({"text": ["b", "z"]}), ["p", "r"], start=start)
    table = pd.DataFrame({"text": ["a", "b", "m", "z"]})
    np.testing.assert_allclose(
        model.decision_function(table),
        start.decision_function(table)[:, 2] - start.decision_function(table)[:, 0],
        atol=1e-12,
    )


def test_repeated_and_unsorted_entries_are_summed_in_a_copy():
    X = sparse.csr_array(([1.0, 2, 1, 4], [1, 0, 1, 0], [0, 3, 4]), shape=(2, 2))
    assert np.array_equal(MaxEnt().fit(X, [0, 1]).coef_, MaxEnt().fit([[2, 2], [4, 0]], [0, 1]).coef_)
    assert X.nnz == 4


def test_one_class_is_always_predicted():
    assert list(MaxEnt().fit([[1], [2]], ["a", "a"]).predict([[5]])) == ["a"]


@pytest.mark.parametrize(
    ("model", "change", "message"),
    [
        (MaxEnt(), {"X": [[np.nan], [1]]}, "contains NaN"),
        (MaxEnt(), {"y": [0]}, "same number of rows"),
        (MaxEnt(), {"y": [0, np.nan]}, "needs a label"),
        (MaxEnt(), {"sample_weight": [1, -1]}, "not negative"),
        (MaxEnt(), {"sample_weight": [0, 0]}, "not all zero"),
        (MaxEnt(-1), {}, "penalty"),
        (MaxEnt(np.nan), {}, "penalty"),
        (MaxEnt(solver="newton"), {}, "preconditioned, lbfgs"),
    ],
)
def test_bad_input_is_refused(model, change, message):
    with pytest.raises(ValueError, match=message):
        model.fit(**{"X": [[0], [1]], "y": [0, 1]} | change)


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
