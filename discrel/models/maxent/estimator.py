"""Maximum entropy, the classifier of Braud and Denis (2014, §6). It minimises

    -Σᵢ wᵢ log P(yᵢ | xᵢ) + (λ/2) ‖W - W₀‖²,    P(y | x) = softmax(xW + b)

With W₀ = 0 this is scikit-learn's multinomial `LogisticRegression` at C = 1/λ, for two classes as for more.
"""

from functools import cache
from math import ceil
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import linalg, sparse, special
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_scalar
from sklearn.utils.validation import check_is_fitted

from discrel.models.maxent.indicators import indicator_matrix
from discrel.models.maxent.lanes import LANES
from discrel.models.maxent.objective import Problem
from discrel.models.maxent.solver import minimise

SOLVERS = ("preconditioned", "lbfgs")


class MaxEnt(ClassifierMixin, BaseEstimator):
    """Takes a matrix, or a feature table, whose words and categories become indicators.

    The default solver reaches the optimum in a few iterations. Plain "lbfgs", the kind that the paper's
    MegaM uses, may still be on its way at `max_iter`; stopping there is part of the method, and no fault.
    Either ends once the next step would lower the mean loss by about `tol`.
    """

    def __init__(
        self, penalty: float = 1.0, max_iter: int = 100, solver: str = "preconditioned", tol: float = 1e-7
    ) -> None:
        self.penalty = penalty
        self.max_iter = max_iter
        self.solver = solver
        self.tol = tol

    @property
    def reaches_optimum(self) -> bool:
        """Whether a fit ends at the same place wherever it starts."""
        return self.solver == "preconditioned" and self.max_iter >= 100

    def fit(
        self,
        X: Any,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        start: "MaxEnt | None" = None,
        prior: "MaxEnt | None" = None,
    ) -> Self:
        """The search begins at the weights of the fitted model `start`. Those of `prior` are W₀."""
        if not 0 <= self.penalty < np.inf:
            raise ValueError(f"penalty must be a number of 0 or more, not {self.penalty}.")
        check_scalar(self.max_iter, "max_iter", Integral, min_val=0)
        if self.solver not in SOLVERS:
            raise ValueError(f"solver must be one of {', '.join(SOLVERS)}, not {self.solver!r}.")
        matrix = self._learn_columns(X, [model for model in (start, prior) if model is not None])
        labels, self.classes_ = pd.factorize(np.asarray(y), sort=True)
        weights = np.ones(len(labels)) if sample_weight is None else np.array(sample_weight, dtype=float)
        if not 0 < matrix.shape[0] == len(labels) == len(weights):
            raise ValueError("X, y and sample_weight must have the same number of rows, and at least one.")
        if labels.min() < 0 or not (np.isfinite(weights).all() and weights.min() >= 0 and weights.any()):
            raise ValueError(
                "Every row needs a label and a weight of 0 or more, and some row a positive one."
            )
        contrasts = _contrasts(len(self.classes_))
        centre, first = (self._parameters_of(model) @ contrasts for model in (prior, start or prior))
        problem = Problem(
            matrix.indptr.astype(np.int64),
            matrix.indices.astype(np.int32, copy=False),
            matrix.data,
            labels,
            weights,
            contrasts,
            float(self.penalty),
            centre,
        )
        precondition = self.solver == "preconditioned" and len(self.classes_) > 1
        # By the typical weight, so that a few heavy rows do not loosen the fit of the others.
        negligible = self.tol * len(labels) * np.median(weights[weights > 0])
        parameters, self.n_iter_ = minimise(problem, first, int(self.max_iter), negligible, precondition)
        fitted = parameters @ contrasts.T
        self.coef_, self.intercept_ = fitted[:-1].T, fitted[-1]
        return self

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """The scores xW + b, with a column for each class."""
        check_is_fitted(self, "coef_")
        if self.vocabulary_ is not None:
            X, _ = indicator_matrix(X, self.vocabulary_, learn=False)
        return _checked(X) @ self.coef_.T + self.intercept_

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        return special.softmax(self.decision_function(X), axis=1)

    def predict(self, X: Any) -> NDArray[Any]:
        best = self.decision_function(X).argmax(axis=1)
        return self.classes_[best]

    def _learn_columns(self, X: Any, others: list["MaxEnt"]) -> sparse.csr_array:
        self.vocabulary_: list[str] | None = None
        if isinstance(X, pd.DataFrame):
            inherited = [name for model in others for name in model.vocabulary_ or ()]
            X, self.vocabulary_ = indicator_matrix(X, inherited)
        matrix = _checked(X)
        self.n_features_in_ = matrix.shape[1]
        return matrix

    def _parameters_of(self, model: "MaxEnt | None") -> NDArray[np.float64]:
        """Another model's weights and intercept, in our columns and classes. Those that it lacks get 0."""
        parameters = np.zeros((self.n_features_in_ + 1, len(self.classes_)))
        if model is None:
            return parameters
        if self.vocabulary_ is not None and model.vocabulary_ is not None:
            columns = np.searchsorted(self.vocabulary_, model.vocabulary_)
        elif self.vocabulary_ == model.vocabulary_ and self.n_features_in_ == model.n_features_in_:
            columns = np.arange(self.n_features_in_)
        else:
            raise ValueError("start and prior must have been fitted on the same kind of features.")
        _, ours, theirs = np.intersect1d(self.classes_, model.classes_, return_indices=True)
        parameters[np.ix_(columns, ours)] = model.coef_[theirs].T
        parameters[-1, ours] = model.intercept_[theirs]
        return parameters


def _checked(X: Any) -> sparse.csr_array:
    matrix = X if isinstance(X, sparse.csr_array) and X.dtype == float else sparse.csr_array(X, dtype=float)
    if matrix.ndim != 2 or not np.isfinite(matrix.data).all():
        raise ValueError("X must be a matrix of finite numbers, or a feature table.")
    if not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    return matrix


@cache
def _contrasts(n_classes: int) -> NDArray[np.float64]:
    contrasts = np.zeros((n_classes, LANES * ceil(max(n_classes - 1, 1) / LANES)))
    contrasts[:, : n_classes - 1] = linalg.helmert(n_classes).T
    return contrasts
