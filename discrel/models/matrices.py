"""Taking rows from any kind of X, and adding columns to it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

Rows = NDArray[np.intp]


def take(X: Any, rows: Rows) -> Any:
    """Some rows, by position, of a table, an encoded table, a matrix or a list."""
    if isinstance(X, list):
        return [X[row] for row in rows]
    if sparse.issparse(X):
        return X.tocsr()[rows]
    return X[rows] if isinstance(X, np.ndarray) else X.take(rows)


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
