"""A linear classifier for a few hundred examples with thousands of an encoder's units."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import special
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted

from discrel.models.checks import checked_targets, require_columns


class Probe(ClassifierMixin, BaseEstimator):
    """Ridge regression on an indicator of each class, over blocks of standardised columns.

    `X[name]` is a block: X has two levels of columns. `blocks` gives each block that is used its weight,
    which is its share of the total variance however wide it is. Columns are matched by name.
    `predict_proba` is not calibrated.
    """

    def __init__(self, blocks: Mapping[str, float], penalty: float = 2.0) -> None:
        self.blocks = blocks
        self.penalty = penalty

    def fit(self, X: pd.DataFrame, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        labels, self.classes_, _ = checked_targets(y, sample_weight, len(X))
        self.columns_ = {name: X[name].columns for name in self.blocks}
        columns = self._columns(X)
        self.scaler_ = StandardScaler().fit(columns)
        widths = [X[name].shape[1] for name in self.blocks]
        shares = np.array([*self.blocks.values()]) / sum(self.blocks.values())
        self.scaler_.scale_ /= np.repeat(np.sqrt(shares / widths), widths)
        indicators = np.eye(len(self.classes_))[labels]
        self.ridge_ = Ridge(self.penalty).fit(self.scaler_.transform(columns), indicators, sample_weight)
        return self

    def decision_function(self, X: pd.DataFrame) -> NDArray[np.floating]:
        check_is_fitted(self)
        return self.ridge_.predict(self.scaler_.transform(self._columns(X))).reshape(len(X), -1)

    def predict_proba(self, X: pd.DataFrame) -> NDArray[np.floating]:
        return special.softmax(self.decision_function(X), axis=1)

    def predict(self, X: pd.DataFrame) -> NDArray[Any]:
        best = self.decision_function(X).argmax(axis=1)
        return self.classes_[best]

    def _columns(self, X: pd.DataFrame) -> NDArray[np.floating]:
        require_columns(self.columns_, X.columns.unique(0))
        blocks = [(X[name], columns) for name, columns in self.columns_.items()]
        for block, columns in blocks:
            require_columns(columns.difference(block.columns), ())
        return np.hstack([block[columns].to_numpy() for block, columns in blocks])
