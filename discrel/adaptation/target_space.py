"""What unlabelled rows of the target tell about a table of blocks: its centres, scales and main axes."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils.extmath import randomized_svd

from discrel.models.linear import FEATURES, POSITION, LinearScores
from discrel.protocols import Labels

MOST_AXES = 256

# Rows have single precision here, and the final weights double.
Floats = NDArray[np.floating]


class TargetSpace:
    """The coordinates in which rows of the target are centred, scaled and reduced to their main axes.

    Rows are centred within each position, whose punctuation moves an encoder's vectors more than all else.
    Weights have a row for each column of the table, and a column for each class.

    Attributes
    ----------
    slopes : ndarray
        How far the position moves each column.
    scale, plain_scale : ndarray
        The deviation of each feature, after and before the position is taken out.
    axes : ndarray
        The map from centred rows to their places along the main axes of the scaled features.
    variances : ndarray
        The variances along those axes.
    places : ndarray
        The places of the target's own rows.
    total_variance : float
        The summed variance of the scaled features.
    """

    def __init__(self, X: pd.DataFrame) -> None:
        self.columns = X.columns
        blocks = X.columns.get_level_values(0)
        self.is_feature = blocks == FEATURES
        self.is_position = blocks == POSITION

        rows = X.to_numpy(np.float32)
        self.mean = rows.mean(axis=0, dtype=float).astype(np.float32)
        deviations = rows - self.mean
        self.slopes = np.linalg.pinv(deviations[:, self.is_position]) @ deviations

        centred = self.centred(X)[:, self.is_feature]
        self.scale = _scale(centred)
        self.plain_scale = _scale(rows[:, self.is_feature])
        scaled = centred / self.scale
        self.total_variance = float(scaled.var(axis=0).sum()) or 1.0

        singular_values, axes = _main_axes(scaled)
        self.variances = singular_values**2 / len(rows)
        self.axes = self._for_all_columns(axes.T / self.scale[:, None])
        self.places = centred @ self.axes[self.is_feature]

    def centred(self, X: pd.DataFrame) -> Floats:
        """Return the rows, less the target's mean and what their position explains."""
        rows = X.to_numpy(np.float32) - self.mean
        return rows - rows[:, self.is_position] @ self.slopes

    def standardised(self, X: pd.DataFrame) -> Floats:
        """Return the scaled features with their position left in, since annotated rows can tell its worth."""
        return (X[FEATURES].to_numpy(np.float32) - self.mean[self.is_feature]) / self.plain_scale

    def places_of_others(self, X: pd.DataFrame) -> Floats:
        """Return the places along the axes for rows of another origin, which are centred on their own."""
        rows = X.to_numpy(np.float32)
        position = np.column_stack([np.ones(len(rows), np.float32), rows[:, self.is_position]])
        places = rows @ self.axes
        return places - position @ (np.linalg.pinv(position) @ places)

    def picking(self, block: str, names: Labels) -> Floats:
        """Return weights that pick the columns of a block that have these names, in their order."""
        is_in_block = self.columns.get_level_values(0).to_numpy() == block
        has_name = self.columns.get_level_values(1).to_numpy()[:, None] == np.asarray(names, object)
        return (is_in_block[:, None] & has_name).astype(np.float32)

    def scorer(self, weights: Floats, classes: Labels) -> LinearScores:
        """Return the classifier of plain rows that these weights of the centred rows amount to."""
        plain = weights.astype(float)
        plain[self.is_position] -= self.slopes @ plain
        return LinearScores(classes, plain, -self.mean @ plain)

    def corrected(self, model: LinearScores, weights: Floats) -> LinearScores:
        """Add to `model` the scores that these weights give the `standardised` features."""
        added = self._for_all_columns(weights / self.plain_scale[:, None])
        return LinearScores(model.classes_, model.weights + added, model.offsets - self.mean @ added)

    def _for_all_columns(self, feature_weights: Floats) -> Floats:
        """Widen weights of the features with zeros for the other blocks."""
        weights = np.zeros((len(self.columns), feature_weights.shape[1]), feature_weights.dtype)
        weights[self.is_feature] = feature_weights
        return weights


def _main_axes(scaled: Floats) -> tuple[Floats, Floats]:
    """Return the largest singular values and their axes, without those along which the rows do not vary.

    Few rows span fewer than `MOST_AXES`. Rounding would choose the other axes, anew on each processor.
    """
    _, singular_values, axes = randomized_svd(scaled, MOST_AXES, n_iter=3, random_state=0)
    # The tolerance of NumPy's matrix_rank.
    is_spanned = singular_values > singular_values.max() * max(scaled.shape) * np.finfo(scaled.dtype).eps
    return singular_values[is_spanned], axes[is_spanned]


def _scale(features: Floats) -> Floats:
    """Return each column's deviation. One that never varies gets infinity, which scales it to nothing."""
    spread = features.std(axis=0)
    return np.where(spread > 1e-5, spread, np.inf).astype(np.float32)
