"""A fitted linear classifier as plain arrays, and the table of blocks that it can take.

A table of blocks has two levels of columns, and the upper one names the block. The block FEATURES holds the
features, and POSITION says whether a pair joins two sentences. Any other block is an *opinion*: a score for
each relation, from some other source.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import sparse

from discrel.models.class_scores import SoftmaxScorer
from discrel.protocols import FeatureTable, Floats, Labels

FEATURES = "features"
POSITION = "position"


def block_table(blocks: Mapping[str, FeatureTable]) -> pd.DataFrame:
    """Join named tables or dense matrices into the table that `Probe` and `SelfTrainedPrior` take."""
    return pd.concat({name: pd.DataFrame(block) for name, block in blocks.items()}, axis="columns")


def opinions_in(X: pd.DataFrame) -> tuple[str, ...]:
    """Return the names of a table's blocks of opinions."""
    return tuple(name for name in X.columns.unique(0) if name not in (FEATURES, POSITION))


def as_blocks(X: FeatureTable) -> pd.DataFrame:
    """Return a table of blocks as it is, and any other table of numbers as the one block FEATURES."""
    if isinstance(X, pd.DataFrame) and X.columns.nlevels == 2:
        return X
    return block_table({FEATURES: X.toarray() if sparse.issparse(X) else X})


class LinearScores(SoftmaxScorer):
    """A fitted linear classifier, whose `weights` go by column and class. Columns are matched by position."""

    def __init__(self, classes: Labels, weights: Floats, offsets: Floats) -> None:
        self.classes_ = classes
        self.weights = weights
        self.offsets = offsets

    def class_scores(self, X: FeatureTable) -> Floats:
        """Return X · weights + offsets, with a column for each class."""
        matrix = X if sparse.issparse(X) else np.asarray(X, float)
        return matrix @ self.weights + self.offsets
