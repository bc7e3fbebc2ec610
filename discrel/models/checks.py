"""The checks that all our classifiers make of their labels, weights and columns.

They raise ValueError, as scikit-learn expects of an estimator.
"""

from collections.abc import Container, Hashable, Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import column_or_1d
from sklearn.utils.multiclass import type_of_target

from discrel.protocols import Floats, Labels


def checked_targets(
    y: ArrayLike, sample_weight: ArrayLike | None, n_rows: int
) -> tuple[NDArray[np.intp], Labels, Floats]:
    """Return each row's position among the classes, the sorted classes, and each row's weight."""
    labels = _as_vector(y)
    weights = np.ones(n_rows) if sample_weight is None else np.array(sample_weight, dtype=float)
    if n_rows == 0 or len(labels) != n_rows or weights.shape != (n_rows,):
        raise ValueError(
            f"X, y and sample_weight need the same number of rows, and at least one row: X has {n_rows}, "
            f"y has {len(labels)} labels, and sample_weight has the shape {weights.shape}."
        )
    positions, classes = pd.factorize(labels, sort=True)
    if positions.min() < 0:
        raise ValueError("y has missing labels (NaN or None), and every row needs a label.")
    if not isinstance(classes[0], str) and type_of_target(classes, "y", raise_unknown=True) == "continuous":
        raise ValueError("y must hold class labels: strings or whole numbers, not continuous values.")
    if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.any()):
        raise ValueError("sample_weight must be finite, not negative, and not all zero.")
    return positions, classes, weights


def _as_vector(y: ArrayLike) -> Labels:
    # In a list of strings, NumPy would make the label "nan" of NaN, the one value that differs from itself.
    if isinstance(y, list | tuple) and any(label != label for label in y):
        y = np.array(y, dtype=object)
    # scikit-learn's check is slow, for a search that makes many small fits.
    if isinstance(y, np.ndarray) and y.ndim == 1:
        return y
    return column_or_1d(y, warn=True)


def require_columns(needed: Iterable[Hashable], given: Container[Hashable]) -> None:
    """Raise an error that names the needed columns that are not given."""
    missing = [name for name in needed if name not in given]
    if missing:
        raise ValueError(f"X lacks the columns {missing}, which the model needs.")
