"""What the methods share. None of them looks inside X, so each works with any feature set."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from discrel.adaptation.rows import Rows
from discrel.adaptation.training_set import TrainingSet


class Adaptation(MetaEstimatorMixin, ClassifierMixin, BaseEstimator):
    """A method that ends in one fitted copy of its base estimator, `estimator_`."""

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def fit(self, X: Any, y: ArrayLike, origin: ArrayLike) -> Self:
        """`origin` says of each row whether it is "natural" or "artificial"."""
        check_consistent_length(X, y, origin)
        self.estimator_ = self._fit(X, np.asarray(y), *_rows_by_origin(origin))
        self.classes_ = self.estimator_.classes_
        return self

    def _fit(self, X: Any, y: NDArray[Any], natural: Rows, artificial: Rows) -> Any:
        raise NotImplementedError

    def _features(self, X: Any) -> Any:
        """What `estimator_` sees of X."""
        return X

    def predict(self, X: Any) -> NDArray[Any]:
        check_is_fitted(self)
        return self.estimator_.predict(self._features(X))

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        check_is_fitted(self)
        return self.estimator_.predict_proba(self._features(X))


class Combination(Adaptation):
    """A method that nested cross-validation can tune. The artificial rows' classes are weighed equally."""

    def fit(self, X: Any, y: ArrayLike, origin: ArrayLike, connective: ArrayLike | None = None) -> Self:
        """`origin` is "natural" or "artificial" for each row. Few methods need the rows' `connective`."""
        check_consistent_length(X, y, origin, connective)
        y, (natural, artificial) = np.asarray(y), _rows_by_origin(origin)
        connectives = None if connective is None else np.asarray(connective)
        return self.fit_sets(
            TrainingSet(X, natural, y[natural]),
            TrainingSet(X, artificial, y[artificial], balance=True, connectives=connectives),
        )

    def fit_sets(self, natural: TrainingSet, artificial: TrainingSet) -> Self:
        """Like `fit`. Calls with the same sets share whatever does not depend on their settings."""
        self.estimator_ = self._combine(natural, artificial)
        self.classes_ = self.estimator_.classes_
        return self

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        raise NotImplementedError


def _rows_by_origin(origin: ArrayLike) -> tuple[Rows, Rows]:
    origin = np.asarray(origin)
    natural, artificial = np.flatnonzero(origin == "natural"), np.flatnonzero(origin == "artificial")
    if len(natural) + len(artificial) != len(origin):
        raise ValueError('Each origin must be "natural" or "artificial".')
    return natural, artificial
