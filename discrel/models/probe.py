"""A linear classifier for a few hundred examples with thousands of an encoder's units."""

from collections.abc import Mapping
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted

from discrel.models.checks import checked_targets, require_columns
from discrel.models.class_scores import SoftmaxScorer
from discrel.protocols import Floats


class Probe(SoftmaxScorer, ClassifierMixin, BaseEstimator):
    """Ridge regression on an indicator of each class, over blocks of standardised columns.

    `X` has two levels of columns, so that `X[name]` is a block. Columns are matched by name. The
    probabilities are not calibrated.

    Parameters
    ----------
    blocks : mapping from str to float
        The weight of each block that is used. It is the block's share of the total variance, however wide
        the block is.
    penalty : float, default 2.0
        The strength of the ridge penalty.

    Examples
    --------
    >>> vectors = pd.DataFrame([[1.0, 0.0], [0.9, 0.2], [0.0, 1.0], [0.1, 0.8]])
    >>> X = pd.concat({"frozen": vectors}, axis="columns")
    >>> Probe({"frozen": 1}).fit(X, ["result", "result", "contrast", "contrast"]).predict(X).tolist()
    ['result', 'result', 'contrast', 'contrast']
    """

    def __init__(self, blocks: Mapping[str, float], penalty: float = 2.0) -> None:
        self.blocks = blocks
        self.penalty = penalty

    def fit(self, X: pd.DataFrame, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn the scale of each column, and then the regression."""
        labels, self.classes_, _ = checked_targets(y, sample_weight, len(X))
        require_columns(self.blocks, _block_names(X))
        self.columns_ = {name: X[name].columns for name in self.blocks}
        matrix = self._matrix(X)

        # Standardising gives each column a variance of 1. Shrink that to its part of its block's share.
        widths = [len(columns) for columns in self.columns_.values()]
        shares = np.array(list(self.blocks.values())) / sum(self.blocks.values())
        self.scaler_ = StandardScaler().fit(matrix)
        self.scaler_.scale_ /= np.repeat(np.sqrt(shares / widths), widths)

        indicators = np.eye(len(self.classes_))[labels]
        self.ridge_ = Ridge(self.penalty).fit(self.scaler_.transform(matrix), indicators, sample_weight)
        return self

    def class_scores(self, X: pd.DataFrame) -> Floats:
        """Return the estimate of each class's indicator, with a column for each class."""
        check_is_fitted(self)
        estimates = self.ridge_.predict(self.scaler_.transform(self._matrix(X)))
        # Ridge gives a vector if there is only one class.
        return estimates.reshape(len(X), -1)

    def _matrix(self, X: pd.DataFrame) -> NDArray[np.floating]:
        """Return the columns that the probe was fitted on, in that order."""
        require_columns(self.columns_, _block_names(X))
        matrices = []
        for name, columns in self.columns_.items():
            block = X[name]
            # pandas finds the missing ones among thousands of columns far faster than a loop does.
            require_columns(columns.difference(block.columns), given=())
            matrices.append(block[columns].to_numpy())
        return np.hstack(matrices)


def _block_names(X: object) -> list[str]:
    if isinstance(X, pd.DataFrame) and X.columns.nlevels > 1:
        return list(X.columns.unique(0))
    return []
