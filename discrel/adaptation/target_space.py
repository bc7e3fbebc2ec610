"""What unlabelled rows of the target tell about a table of blocks: its centres, scales and main axes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils.extmath import randomized_svd

from discrel.models.linear import FEATURES, POSITION, LinearScores

MOST_AXES = 256

Floats = NDArray[np.floating]


class TargetSpace:
    """Rows are centred within each position, whose punctuation moves an encoder's vectors more than all else.

    Attributes:
        axes: from centred rows to their places along the main axes of the scaled features.
        variances: along those axes.
    """

    def __init__(self, X: pd.DataFrame) -> None:
        self.columns, rows = X.columns, X.to_numpy(np.float32)
        blocks = X.columns.get_level_values(0)
        self.is_feature, self.is_position = blocks == FEATURES, blocks == POSITION
        self.mean = rows.mean(axis=0, dtype=float).astype(np.float32)
        position = (rows - self.mean)[:, self.is_position]
        self.slopes = np.linalg.pinv(position) @ (rows - self.mean)
        centred = self.centred(X)[:, self.is_feature]
        self.scale, self.plain_scale = (_scale(each) for each in (centred, rows[:, self.is_feature]))
        self.total_variance = float((centred / self.scale).var(axis=0).sum()) or 1.0
        _, sizes, axes = randomized_svd(centred / self.scale, MOST_AXES, n_iter=3, random_state=0)
        self.variances = sizes**2 / len(rows)
        self.axes = self._widened(axes.T / self.scale[:, None])

    def centred(self, X: pd.DataFrame) -> Floats:
        rows = X.to_numpy(np.float32) - self.mean
        return rows - rows[:, self.is_position] @ self.slopes

    def standardised(self, X: pd.DataFrame) -> Floats:
        """The features with their position left in, since annotated rows can tell what it is worth."""
        return (X[FEATURES].to_numpy(np.float32) - self.mean[self.is_feature]) / self.plain_scale

    def places_of_others(self, X: pd.DataFrame) -> Floats:
        """Along the axes, for rows of another origin, which are centred on their own."""
        rows = X.to_numpy(np.float32)
        position = np.column_stack([np.ones(len(rows), np.float32), rows[:, self.is_position]])
        places = rows @ self.axes
        return places - position @ (np.linalg.pinv(position) @ places)

    def picking(self, block: str, names: Sequence[Any] | NDArray[Any]) -> Floats:
        """Weights that pick these columns of a block."""
        blocks, columns = (self.columns.get_level_values(level).to_numpy()[:, None] for level in (0, 1))
        return ((blocks == block) & (columns == np.asarray(names, object))).astype(np.float32)

    def scorer(self, weights: Floats, classes: NDArray[Any]) -> LinearScores:
        """The classifier of plain rows that these weights of the centred rows amount to."""
        weights = weights.astype(float)
        weights[self.is_position] -= self.slopes @ weights
        return LinearScores(classes, weights, -self.mean @ weights)

    def corrected(self, model: LinearScores, weights: Floats) -> LinearScores:
        """`model`, plus the scores that these weights give the `standardised` features."""
        added = self._widened(weights / self.plain_scale[:, None])
        return LinearScores(model.classes_, model.weights + added, model.offsets - self.mean @ added)

    def _widened(self, weights: Floats) -> Floats:
        wide = np.zeros((len(self.columns), weights.shape[1]), weights.dtype)
        wide[self.is_feature] = weights
        return wide


def _scale(features: Floats) -> Floats:
    """A column that never varies is scaled to nothing."""
    spread = features.std(axis=0)
    return np.where(spread > 1e-5, spread, np.inf).astype(np.float32)
