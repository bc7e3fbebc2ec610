"""A feature table as a sparse matrix, in which words and categories are indicators."""

from collections.abc import Sequence

import pandas as pd
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer


def indicator_matrix(
    table: pd.DataFrame, names: Sequence[str] = (), *, learn: bool = True
) -> tuple[sparse.csr_array, list[str]]:
    """The matrix, and the sorted names of its columns, such as `head_pos_left=VERB`.

    The columns are `names` and, with `learn`, all others that the table has.
    """
    records = _records(table)
    vectoriser = DictVectorizer().fit([dict.fromkeys(names, 1), *(records if learn else ())])
    matrix = sparse.csr_array(vectoriser.transform(records))
    # Many of scikit-learn's classifiers refuse 64-bit indices.
    matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix)
    return matrix, vectoriser.feature_names_


def _records(table: pd.DataFrame) -> list[dict[str, object]]:
    """Rows for `DictVectorizer`, without their unknown and zero values."""
    columns = []
    for _, column in table.items():
        if isinstance(column.dtype, pd.CategoricalDtype):
            columns.append([None if pd.isna(value) else str(value) for value in column])
        elif pd.api.types.is_numeric_dtype(column):
            columns.append(column.astype(float).fillna(0).tolist())
        else:
            columns.append([text.split() for text in column.fillna("").tolist()])
    names = [str(name) for name in table.columns]
    return [
        {name: value for name, value in zip(names, row, strict=True) if value}
        for row in zip(*columns, strict=True)
    ]
