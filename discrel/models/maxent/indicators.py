"""A feature table as a sparse matrix, in which words and categories are indicators."""

from collections.abc import Sequence

import pandas as pd
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer


def indicator_matrix(
    table: pd.DataFrame, names: Sequence[str] = (), *, learn: bool = True
) -> tuple[sparse.csr_array, list[str]]:
    """Turn a feature table into a matrix of numbers, for any scikit-learn classifier.

    A numeric column stays one column, in which an unknown value is 0. A categorical column gives a column
    for each category, and a text column gives one for the count of each word.

    Parameters
    ----------
    table : DataFrame
        The features, with a row for each example.
    names : sequence of str, optional
        Columns that the matrix must have, as an earlier call named them.
    learn : bool, default True
        Whether to add the table's other columns to those. Pass False to encode test rows.

    Returns
    -------
    matrix : scipy.sparse.csr_array
        It has a row for each example.
    names : list of str
        The sorted names of its columns.

    Examples
    --------
    >>> matrix, names = indicator_matrix(pd.DataFrame({"length": [2, 1], "words": ["we left", "left"]}))
    >>> names
    ['length', 'words=left', 'words=we']
    >>> matrix.toarray().tolist()
    [[2.0, 1.0, 1.0], [1.0, 1.0, 0.0]]
    """
    records = _records(table)
    record_of_all_names = dict.fromkeys(names, 1)
    vectoriser = DictVectorizer().fit([record_of_all_names, *records] if learn else [record_of_all_names])
    matrix = sparse.csr_array(vectoriser.transform(records))
    # Many of scikit-learn's classifiers refuse 64-bit indices.
    matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix)
    return matrix, vectoriser.feature_names_


def _records(table: pd.DataFrame) -> list[dict[str, object]]:
    """Return the rows as `DictVectorizer` takes them, without their unknown and zero values."""
    names = [str(name) for name in table.columns]
    columns = [_cells(column) for _, column in table.items()]
    records = []
    for row in zip(*columns, strict=True):
        records.append({name: cell for name, cell in zip(names, row, strict=True) if cell})
    return records


def _cells(column: pd.Series) -> Sequence[object]:
    """Return a category as a string, a number as a float, and a text as a list of words."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return [None if pd.isna(category) else str(category) for category in column]
    if pd.api.types.is_numeric_dtype(column):
        return column.astype(float).fillna(0).tolist()
    return [text.split() for text in column.fillna("").tolist()]
