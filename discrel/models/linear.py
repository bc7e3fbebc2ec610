"""A fitted linear classifier as plain arrays, and the table of blocks that it can take."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse, special

FEATURES, POSITION = "features", "position"


def block_table(blocks: Mapping[str, Any]) -> pd.DataFrame:
    """The table that `Probe` and `SelfTrainedPrior` take. The upper level of its columns names the block."""
    return pd.concat({name: pd.DataFrame(block) for name, block in blocks.items()}, axis="columns")


def opinions_in(X: pd.DataFrame) -> tuple[str, ...]:
    return tuple(name for name in X.columns.unique(0) if name not in (FEATURES, POSITION))


def as_blocks(X: Any) -> pd.DataFrame:
    """A table with two levels of columns. Any other numbers become its one block, `features`."""
    if isinstance(X, pd.DataFrame) and X.columns.nlevels == 2:
        return X
    return block_table({FEATURES: X.toarray() if sparse.issparse(X) else X})


class LinearScores:
    """Its scores are X · weights + offsets, and its probabilities their softmax. Columns go by position."""

    def __init__(self, classes: NDArray[Any], weights: NDArray[Any], offsets: NDArray[Any]) -> None:
        self.classes_, self.weights, self.offsets = classes, weights, offsets

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        return self.class_scores(X)

    def class_scores(self, X: Any) -> NDArray[np.float64]:
        """Return the scores, with a column for each class even if there are only two."""
        return (X if sparse.issparse(X) else np.asarray(X, float)) @ self.weights + self.offsets

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        return special.softmax(self.decision_function(X), axis=1)

    def predict(self, X: Any) -> NDArray[Any]:
        return self.classes_[self.decision_function(X).argmax(axis=1)]
