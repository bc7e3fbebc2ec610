"""Maximum entropy, the classifier of Braud and Denis (2014, §6). It minimises

    -Σᵢ wᵢ log P(yᵢ | xᵢ) + (λ/2) ‖W - W₀‖²,    P(y | x) = softmax(xW + b)

With W₀ = 0 this is scikit-learn's multinomial `LogisticRegression` at C = 1/λ. With two classes it is
C = 2/λ, since W has a column for each class, and scikit-learn keeps only their difference.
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
from sklearn.utils import Tags, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from discrel.models.checks import checked_targets, require_columns
from discrel.models.maxent.indicators import indicator_matrix
from discrel.models.maxent.lanes import LANES
from discrel.models.maxent.objective import Problem
from discrel.models.maxent.solver import minimise

SOLVERS = ("preconditioned", "lbfgs")


class MaxEnt(ClassifierMixin, BaseEstimator):
    """Takes a matrix, or a feature table, whose words and categories become indicators.

    A table's columns are matched by name.

    The default solver reaches the optimum in a few iterations. Plain "lbfgs", the kind that the paper's
    MegaM uses, may still be on its way at `max_iter`; stopping there is part of the method, and no fault.
    Either ends once the next step would lower the mean loss by about `tol`.
    """

    n_features_in_: int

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
        labels, self.classes_, weights = checked_targets(y, sample_weight, matrix.shape[0])
        contrasts = _contrasts(len(self.classes_))
        centre, first = (self._parameters_of(model) @ contrasts for model in (prior, start or prior))
        rows = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False), matrix.data
        problem = Problem(*rows, labels, weights, contrasts, float(self.penalty), centre)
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
            if not isinstance(X, pd.DataFrame):
                raise ValueError("The model was fitted on a table, so X must be a pandas DataFrame too.")
            require_columns(self.table_columns_, X.columns)
            X, _ = indicator_matrix(X[self.table_columns_], self.vocabulary_, learn=False)
        return self._checked(X, reset=False) @ self.coef_.T + self.intercept_

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        return special.softmax(self.decision_function(X), axis=1)

    def predict(self, X: Any) -> NDArray[Any]:
        best = self.decision_function(X).argmax(axis=1)
        return self.classes_[best]

    def _learn_columns(self, X: Any, others: list["MaxEnt"]) -> sparse.csr_array:
        self.vocabulary_: list[str] | None = None
        if isinstance(X, pd.DataFrame):
            inherited = [name for model in others for name in model.vocabulary_ or ()]
            self.table_columns_ = list(X.columns)
            X, self.vocabulary_ = indicator_matrix(X, inherited)
        return self._checked(X, reset=True)

    def _checked(self, X: Any, *, reset: bool) -> sparse.csr_array:
        # A search makes so many small fits that scikit-learn's own checks would take much of its time.
        is_plain = isinstance(X, sparse.csr_array) and X.dtype == float and X.has_canonical_format
        if is_plain and np.isfinite(X.data.sum()) and (reset or X.shape[1] == self.n_features_in_):
            self.n_features_in_ = X.shape[1]
            return X
        matrix = sparse.csr_array(
            validate_data(self, X, reset=reset, accept_sparse="csr", dtype=float, copy=True)
        )
        matrix.sum_duplicates()
        return matrix

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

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


@cache
def _contrasts(n_classes: int) -> NDArray[np.float64]:
    contrasts = np.zeros((n_classes, LANES * ceil(max(n_classes - 1, 1) / LANES)))
    contrasts[:, : n_classes - 1] = linalg.helmert(n_classes).T
    return contrasts
