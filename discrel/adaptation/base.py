"""What the methods share. None of them looks inside X, so each works with any feature set."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.validation import check_consistent_length, check_is_fitted

Rows = NDArray[np.intp]


def take(X: Any, rows: Rows) -> Any:
    """Some rows, by position, of a table, an encoded table or a matrix."""
    return X[rows] if isinstance(X, np.ndarray) or sparse.issparse(X) else X.take(rows)


def fit_rows(estimator: Any, X: Any, y: NDArray[Any], rows: Rows, *, balance: bool = False) -> Any:
    """A new copy of `estimator`, fitted on some rows. `balance` weighs their classes equally."""
    if not len(rows):
        raise ValueError("There are no rows of the needed origin to train on.")
    weights = {"sample_weight": compute_sample_weight("balanced", y[rows])} if balance else {}
    return clone(estimator).fit(take(X, rows), y[rows], **weights)


class Adaptation(MetaEstimatorMixin, ClassifierMixin, BaseEstimator):
    """A method that ends in one fitted copy of its base estimator, `estimator_`."""

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def fit(self, X: Any, y: ArrayLike, origin: ArrayLike) -> Self:
        """`origin` says of each row whether it is "natural" or "artificial"."""
        check_consistent_length(X, y, origin)
        origin = np.asarray(origin)
        natural, artificial = np.flatnonzero(origin == "natural"), np.flatnonzero(origin == "artificial")
        if len(natural) + len(artificial) != len(origin):
            raise ValueError('Each origin must be "natural" or "artificial".')
        self.estimator_ = self._fit(X, np.asarray(y), natural, artificial)
        self.classes_ = self.estimator_.classes_
        return self

    def _fit(self, X: Any, y: NDArray[Any], natural: Rows, artificial: Rows) -> Any:
        raise NotImplementedError

    def predict(self, X: Any) -> NDArray[Any]:
        check_is_fitted(self)
        return self.estimator_.predict(X)

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        check_is_fitted(self)
        return self.estimator_.predict_proba(X)
