"""Maximum entropy, as Braud and Denis (2014, §6) ran it with MegaM.

L-BFGS, started from zero and stopped after `max_iter` iterations, minimises

    -Σᵢ wᵢ log P(yᵢ | xᵢ) + (λ/2) ‖W‖²,    P(y | x) = softmax(xW + b)

This is scikit-learn's multinomial `LogisticRegression` with C = 1/λ. It is written out because reaching
the iteration limit is part of the method, not a fault to warn of, and so that two classes get the same λ.
"""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, sparse, special
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_extraction import DictVectorizer
from sklearn.utils.validation import check_consistent_length, check_is_fitted


class MaxEnt(ClassifierMixin, BaseEstimator):
    """Takes a matrix, or a feature table, whose words and categories become indicators."""

    def __init__(self, penalty: float = 1.0, max_iter: int = 100) -> None:
        self.penalty = penalty
        self.max_iter = max_iter

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        check_consistent_length(X, y, sample_weight)
        self.vectoriser_ = DictVectorizer() if isinstance(X, pd.DataFrame) else None
        matrix = self.vectoriser_.fit_transform(_records(X)) if self.vectoriser_ else sparse.csr_array(X)
        self.classes_, labels = np.unique(np.asarray(y), return_inverse=True)
        weights = np.ones(len(labels)) if sample_weight is None else np.asarray(sample_weight, dtype=float)
        targets = np.eye(len(self.classes_))[labels]
        shape = matrix.shape[1] + 1, len(self.classes_)

        def objective(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
            coefficients, intercept = flat.reshape(shape)[:-1], flat.reshape(shape)[-1]
            log_probabilities = special.log_softmax(matrix @ coefficients + intercept, axis=1)
            errors = weights[:, None] * (np.exp(log_probabilities) - targets)
            loss = self.penalty / 2 * (coefficients**2).sum() - weights @ (log_probabilities * targets).sum(
                axis=1
            )
            gradient = np.vstack([matrix.T @ errors + self.penalty * coefficients, errors.sum(axis=0)])
            return loss / weights.sum(), gradient.ravel() / weights.sum()

        options = {"maxiter": self.max_iter, "gtol": 1e-7, "ftol": 0}
        solution = optimize.minimize(
            objective, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=options
        )
        fitted = solution.x.reshape(shape)
        self.coef_, self.intercept_, self.n_iter_ = fitted[:-1].T, fitted[-1], solution.nit
        return self

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        check_is_fitted(self)
        matrix = self.vectoriser_.transform(_records(X)) if self.vectoriser_ else sparse.csr_array(X)
        return special.softmax(matrix @ self.coef_.T + self.intercept_, axis=1)

    def predict(self, X: Any) -> NDArray[Any]:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]


def _records(table: pd.DataFrame) -> list[dict[str, object]]:
    """Rows for `DictVectorizer`, without their unknown and zero values."""
    columns = []
    for _, column in table.items():
        if isinstance(column.dtype, pd.CategoricalDtype):
            columns.append([None if pd.isna(value) else str(value) for value in column])
        elif pd.api.types.is_numeric_dtype(column):
            columns.append(column.astype(float).fillna(0).tolist())
        else:
            columns.append([text.split() for text in column.fillna("").tolist()])
    names = [str(name) for name in table.columns]
    return [
        {name: value for name, value in zip(names, row, strict=True) if value}
        for row in zip(*columns, strict=True)
    ]
