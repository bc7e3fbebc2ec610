"""A classifier that sees only some columns of a feature table."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone


class OnColumns(MetaEstimatorMixin, ClassifierMixin, BaseEstimator):
    """Unlike a `ColumnTransformer`, it leaves an encoded table as it is, and so shares its encoding."""

    def __init__(self, estimator: Any, columns: Sequence[str]) -> None:
        self.estimator = estimator
        self.columns = columns

    def fit(self, X: Any, y: ArrayLike, **fit_params: Any) -> Self:
        self.estimator_ = clone(self.estimator).fit(X[list(self.columns)], y, **fit_params)
        self.classes_ = self.estimator_.classes_
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        return self.estimator_.predict(X[list(self.columns)])

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        return self.estimator_.predict_proba(X[list(self.columns)])
