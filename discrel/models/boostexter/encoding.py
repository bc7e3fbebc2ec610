"""A table as integer tokens, encoded once and shared between fits."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike
from sklearn.utils import check_scalar

from discrel.models.boostexter.columns import END, Column, NumericColumn, Postings, TokenColumn


@dataclass(frozen=True, eq=False, repr=False)
class EncodedTable:
    """Some rows and columns of a table from `encode`. BoosTexter takes it in place of a DataFrame.

    Views are cheap and may be shared between threads. What a fit prepares for a column is kept with the
    rows, so take the rows once and then choose columns: `train = encoded.take(rows)`, `train[columns]`.
    """

    data: dict[Hashable, Column]
    rows: np.ndarray
    ngram: int
    _prepared: dict[tuple[Hashable, int], Postings] = field(default_factory=dict)

    @property
    def columns(self) -> pd.Index:
        return pd.Index(list(self.data))

    def __len__(self) -> int:
        return len(self.rows)

    def __reduce__(self) -> tuple:
        """Without what fits have prepared, which is no part of its content."""
        return EncodedTable, (
            {name: replace(column) for name, column in self.data.items()},
            self.rows,
            self.ngram,
        )

    def __repr__(self) -> str:
        return f"<EncodedTable: {len(self)} rows, {len(self.data)} columns, ngram={self.ngram}>"

    def __getitem__(self, columns: Iterable[Hashable]) -> "EncodedTable":
        """The view of these columns, in this order."""
        if isinstance(columns, str) or not isinstance(columns, Iterable):
            raise TypeError(f"Choose columns with a list of names and rows with take(), not {columns!r}.")
        names = list(columns)
        if missing := [name for name in names if name not in self.data]:
            raise KeyError(f"The table has no columns {missing}.")
        _check_unique(names)
        return replace(self, data={name: self.data[name] for name in names})

    def take(self, rows: ArrayLike) -> "EncodedTable":
        """The view of the rows at these positions, which may repeat."""
        positions = np.asarray(rows)
        if positions.ndim != 1 or (positions.size and positions.dtype.kind not in "iu"):
            raise TypeError("take() needs a one-dimensional array of integer positions.")
        return EncodedTable(self.data, self.rows[positions.astype(np.intp)], self.ngram)

    def postings(self, name: Hashable, ngram: int) -> Postings:
        # Two threads may both prepare a column, which is harmless: they get equal results.
        if (name, ngram) not in self._prepared:
            self._prepared[name, ngram] = self.data[name].postings(self.rows, ngram)
        return self._prepared[name, ngram]


def encode(X: pd.DataFrame, ngram: int = 2) -> EncodedTable:
    """Tokenise a table for models with n-grams up to this length.

    String columns are text, split on white space. Categorical and boolean columns are nominal, and numeric
    columns are thresholded. Nothing is learnt here, so the table may hold test rows too.
    """
    if not isinstance(X, pd.DataFrame):
        raise TypeError(f"X must be a pandas DataFrame, whose dtypes give the kinds; got {type(X).__name__}.")
    check_scalar(ngram, "ngram", Integral, min_val=1)
    _check_unique(list(X.columns))
    return EncodedTable({name: _encode_column(X[name], ngram) for name in X}, np.arange(len(X)), ngram)


def _check_unique(names: list) -> None:
    if len(set(names)) < len(names):
        raise ValueError(f"Column names must be unique; got {names}.")


def _encode_column(values: pd.Series, ngram: int) -> Column:
    content = pd.api.types.infer_dtype(values)
    if content in ("categorical", "boolean"):
        return _encode_nominal(values)
    if content == "string" or (values.dtype == object and values.isna().all()):
        return _encode_text(values, ngram)
    if content not in ("integer", "floating", "mixed-integer-float"):
        raise TypeError(f"Column {values.name!r} holds {content} values, not text, categories or numbers.")
    numbers = values.to_numpy(np.float64, na_value=np.nan, copy=True)
    if np.isinf(numbers).any():
        raise ValueError(f"Column {values.name!r} holds an infinite value; use NaN for an unknown one.")
    return NumericColumn(numbers)


def _encode_nominal(values: pd.Series) -> TokenColumn:
    codes, categories = pd.factorize(values)
    known = np.flatnonzero(codes >= 0)
    return _token_column("nominal", categories.tolist(), codes[known], known, len(values), 1)


def _encode_text(values: pd.Series, ngram: int) -> TokenColumn:
    texts = pa.chunked_array(pa.array(values, pa.large_string(), from_pandas=True)).combine_chunks()
    split = pc.utf8_split_whitespace(texts.fill_null(""))
    words = split.flatten()
    # Arrow gives an empty token for white space at either end.
    is_word = pc.not_equal(words, "")
    coded = words.filter(is_word).dictionary_encode()
    rows = split.value_parent_indices().filter(is_word).to_numpy()
    return _token_column(
        "text", coded.dictionary.to_pylist(), coded.indices.to_numpy(), rows, len(values), ngram
    )


def _token_column(
    kind: Literal["text", "nominal"],
    vocabulary: list,
    codes: np.ndarray,
    rows: np.ndarray,
    n_rows: int,
    ngram: int,
) -> TokenColumn:
    """Number the n-grams by length and then alphabetically, given each token's code and row."""
    order = sorted(range(len(vocabulary)), key=[str(token) for token in vocabulary].__getitem__)
    grams = np.full((ngram, len(codes) + n_rows), END, np.int32)
    positions = np.arange(len(codes)) + rows
    ranks = np.argsort(order)[codes]
    count = len(vocabulary)
    places = np.empty(0, np.int64)
    for extra in range(ngram):
        if extra:
            last_tokens = grams[0, positions + extra]
            fits = last_tokens != END
            positions = positions[fits]
            ranks, distinct = pd.factorize(ranks[fits] * len(vocabulary) + last_tokens[fits], sort=True)
            count = len(distinct)
        grams[extra, positions] = len(places) + ranks
        new_places = np.empty(count, np.int64)
        new_places[ranks] = extra * grams.shape[1] + positions
        places = np.concatenate([places, new_places])
    row_start = np.concatenate([[0], np.cumsum(np.bincount(rows, minlength=n_rows) + 1)])
    return TokenColumn(kind, [vocabulary[index] for index in order], row_start, grams, places)
