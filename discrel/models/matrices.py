"""Taking rows from any kind of X, and adding columns to it."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from discrel.protocols import FeatureTable

# The positions of some rows.
Rows: TypeAlias = NDArray[np.intp]


def take(X: FeatureTable, rows: Rows) -> FeatureTable:
    """Return some rows, by position, of a table, an encoded table, a matrix or a list."""
    if isinstance(X, list):
        return [X[row] for row in rows]
    if sparse.issparse(X):
        return X.tocsr()[rows]
    if isinstance(X, np.ndarray):
        return X[rows]
    return X.take(rows)


def side_by_side(X: FeatureTable, copies: Mapping[str, NDArray[np.bool_]]) -> FeatureTable:
    """Join several copies of the columns of `X`.

    `copies` gives each copy's name, and marks the rows that it keeps. Its other rows are blank.
    """
    if isinstance(X, pd.DataFrame):
        tables = [_blank_outside(X, is_kept).add_prefix(f"{name} ") for name, is_kept in copies.items()]
        return pd.concat(tables, axis="columns")
    if sparse.issparse(X):
        matrices = [sparse.diags_array(is_kept.astype(float)) @ X for is_kept in copies.values()]
        return sparse.csr_array(sparse.hstack(matrices, format="csr")).sorted_indices()
    if isinstance(X, np.ndarray):
        return np.hstack([np.where(is_kept[:, None], X, 0) for is_kept in copies.values()])
    raise _cannot_widen(X)


def with_columns(X: FeatureTable, columns: Mapping[str, NDArray[np.generic]]) -> FeatureTable:
    """Return `X` with more numeric columns at its end."""
    values = np.column_stack(list(columns.values())).astype(float)
    if isinstance(X, pd.DataFrame):
        return X.assign(**dict(zip(columns, values.T, strict=True)))
    if sparse.issparse(X):
        return sparse.hstack([X, sparse.csr_array(values)], format="csr")
    if isinstance(X, np.ndarray):
        return np.hstack([X, values])
    raise _cannot_widen(X)


def _blank_outside(table: pd.DataFrame, is_kept: NDArray[np.bool_]) -> pd.DataFrame:
    """Return the table with 0 for each number of the other rows, and nothing for their other values."""
    numeric = table.select_dtypes(["number", "bool"]).columns
    with_floats = table.astype(dict.fromkeys(numeric, float))
    blanked = with_floats.where(pd.Series(is_kept, table.index), axis="index")
    return blanked.fillna(dict.fromkeys(numeric, 0))


def _cannot_widen(X: object) -> TypeError:
    return TypeError(f"Columns cannot be added to {type(X).__name__}: pass a DataFrame or a matrix.")
