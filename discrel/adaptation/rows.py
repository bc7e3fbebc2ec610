"""Taking, extending and fitting any kind of X: a table, an encoded table, an array or a sparse matrix."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import clone

Rows = NDArray[np.intp]


def take(X: Any, rows: Rows) -> Any:
    """Some rows, by position, of a table, an encoded table or a matrix."""
    return X[rows] if isinstance(X, np.ndarray) or sparse.issparse(X) else X.take(rows)


def fit_copy(estimator: Any, X: Any, y: NDArray[Any], weights: ArrayLike = 1, **fit_params: Any) -> Any:
    if not len(y):
        raise ValueError("There are no rows of the needed origin to train on.")
    # Not every estimator takes weights.
    if np.any(np.not_equal(weights, 1)):
        fit_params["sample_weight"] = weights
    return clone(estimator).fit(X, y, **fit_params)


def fit_rows(estimator: Any, X: Any, y: NDArray[Any], rows: Rows) -> Any:
    return fit_copy(estimator, take(X, rows), y[rows])


def side_by_side(X: Any, copies: Mapping[str, NDArray[np.bool_]]) -> Any:
    """A copy of `X` for each name, which is blank outside the rows that are marked for it."""
    if isinstance(X, pd.DataFrame):
        zeros = dict.fromkeys(X.select_dtypes(["number", "bool"]), 0)
        X = X.astype(dict.fromkeys(zeros, float))
        blanked = (
            X.where(pd.Series(kept, X.index), axis="index").fillna(zeros).add_prefix(f"{name} ")
            for name, kept in copies.items()
        )
        return pd.concat(blanked, axis="columns")
    if sparse.issparse(X):
        stacked = sparse.hstack([sparse.diags_array(kept * 1.0) @ X for kept in copies.values()], "csr")
        return sparse.csr_array(stacked).sorted_indices()
    if isinstance(X, np.ndarray):
        return np.hstack([kept[:, None] * X for kept in copies.values()])
    raise TypeError(f"Columns cannot be added to {type(X).__name__}: pass a DataFrame or a matrix.")


def with_columns(X: Any, columns: Mapping[str, NDArray[Any]]) -> Any:
    """`X` with more numeric columns at its end."""
    values = np.column_stack(list(columns.values())).astype(float)
    if isinstance(X, pd.DataFrame):
        return X.assign(**dict(zip(columns, values.T, strict=True)))
    if sparse.issparse(X):
        return sparse.hstack([X, sparse.csr_array(values)], format="csr")
    if isinstance(X, np.ndarray):
        return np.hstack([X, values])
    raise TypeError(f"Columns cannot be added to {type(X).__name__}: pass a DataFrame or a matrix.")
