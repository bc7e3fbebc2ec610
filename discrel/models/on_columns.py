"""A classifier that sees only some columns of a feature table."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin

from discrel.models.any_classifier import fit_copy, probabilities


class OnColumns(MetaEstimatorMixin, ClassifierMixin, BaseEstimator):
    """Unlike a `ColumnTransformer`, it leaves an encoded table as it is, and so shares its encoding.

    A table's columns go by their names, and a matrix's by their positions.
    """

    def __init__(self, estimator: Any, columns: Sequence[Any]) -> None:
        self.estimator = estimator
        self.columns = columns

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None, **fit_params: Any) -> Self:
        weights = 1 if sample_weight is None else sample_weight
        self.estimator_ = fit_copy(self.estimator, self._seen(X), np.asarray(y), weights, **fit_params)
        self.classes_ = self.estimator_.classes_
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        return self.estimator_.predict(self._seen(X))

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        return probabilities(self.estimator_, self._seen(X))

    def _seen(self, X: Any) -> Any:
        return X[list(self.columns)] if hasattr(X, "columns") else X[:, list(self.columns)]
