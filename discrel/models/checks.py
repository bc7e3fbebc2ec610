"""The checks that all our classifiers make of their labels, weights and columns."""

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import column_or_1d
from sklearn.utils.multiclass import type_of_target


def checked_targets(
    y: ArrayLike, sample_weight: ArrayLike | None, n_rows: int
) -> tuple[NDArray[np.intp], NDArray[Any], NDArray[np.float64]]:
    """Each row's position among the classes, the sorted classes, and each row's weight."""
    # Among strings, NumPy would make a label of NaN.
    if isinstance(y, list | tuple) and any(label != label for label in y):
        y = np.array(y, dtype=object)
    y = y if isinstance(y, np.ndarray) and y.ndim == 1 else column_or_1d(y, warn=True)
    weights = np.ones(n_rows) if sample_weight is None else np.array(sample_weight, dtype=float)
    if not n_rows or (len(y), *weights.shape) != (n_rows, n_rows):
        raise ValueError(
            f"X, y and sample_weight need the same number of rows, and at least one row: X has {n_rows}, "
            f"y has {len(y)} labels, and sample_weight has the shape {weights.shape}."
        )
    labels, classes = pd.factorize(y, sort=True)
    if labels.min() < 0:
        raise ValueError("y has missing labels (NaN or None), and every row needs a label.")
    if not isinstance(classes[0], str) and type_of_target(classes, "y", raise_unknown=True) == "continuous":
        raise ValueError("y must hold class labels: strings or whole numbers, not continuous values.")
    if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.any()):
        raise ValueError("sample_weight must be finite, not negative, and not all zero.")
    return labels, classes, weights


def require_columns(fitted: Iterable[Any], given: Collection[Any]) -> None:
    if missing := [name for name in fitted if name not in given]:
        raise ValueError(f"X lacks the columns {missing}, which the model was fitted on.")
