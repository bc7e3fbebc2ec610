"""A table as integer tokens, encoded once and shared between fits."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import check_scalar

from discrel.models.boostexter.columns import END, Column, NumericColumn, Postings, TokenColumn


@dataclass(frozen=True, eq=False, repr=False)
class EncodedTable:
    """Some rows and columns of a table from `encode`. BoosTexter takes it in place of a DataFrame.

    Views are cheap and may be shared between threads. The postings that a fit prepares are kept with the
    rows, so take the rows once and then choose columns: `train = encoded.take(rows)`, `train[columns]`.
    """

    # Each column has all the rows of the original table, and `rows` says which are in this view.
    data: dict[Hashable, Column]
    rows: NDArray[np.intp]
    ngram: int
    _postings: dict[tuple[Hashable, int], Postings] = field(default_factory=dict)

    @property
    def columns(self) -> pd.Index:
        """The names of the columns."""
        return pd.Index(list(self.data))

    def __len__(self) -> int:
        return len(self.rows)

    def __reduce__(self) -> tuple[type["EncodedTable"], tuple[object, ...]]:
        """Pickle the content alone, so that a cache key does not depend on what earlier fits prepared."""
        # A copy of a column lacks its cached `token_ids`.
        columns = {name: replace(column) for name, column in self.data.items()}
        return EncodedTable, (columns, self.rows, self.ngram)

    def __repr__(self) -> str:
        return f"<EncodedTable: {len(self)} rows, {len(self.data)} columns, ngram={self.ngram}>"

    def __getitem__(self, columns: Iterable[Hashable]) -> "EncodedTable":
        """Return a view of these columns, in this order."""
        if isinstance(columns, str) or not isinstance(columns, Iterable):
            raise TypeError(f"Choose columns with a list of names and rows with take(), not {columns!r}.")
        names = list(columns)
        missing = [name for name in names if name not in self.data]
        if missing:
            raise KeyError(f"The table has no columns {missing}.")
        _require_unique(names)
        return replace(self, data={name: self.data[name] for name in names})

    def take(self, rows: ArrayLike) -> "EncodedTable":
        """Return a view of the rows at these positions, which may repeat."""
        positions = np.asarray(rows)
        # NumPy makes floats of an empty list.
        are_integers = positions.size == 0 or np.issubdtype(positions.dtype, np.integer)
        if positions.ndim != 1 or not are_integers:
            raise TypeError("take() needs a one-dimensional array of integer positions.")
        return EncodedTable(self.data, self.rows[positions.astype(np.intp)], self.ngram)

    def postings(self, name: Hashable, ngram: int) -> Postings:
        """Return a column's postings in these rows. They are computed once."""
        # Two threads may both compute them, which is harmless: they get equal results.
        if (name, ngram) not in self._postings:
            self._postings[name, ngram] = self.data[name].postings(self.rows, ngram)
        return self._postings[name, ngram]


def encode(X: pd.DataFrame, ngram: int = 2) -> EncodedTable:
    """Tokenise a table for models whose n-grams have at most `ngram` tokens.

    String columns are text, split on white space. Categorical and boolean columns are nominal, and numeric
    columns are thresholded. Nothing is learnt here, so the table may hold test rows too.
    """
    if not isinstance(X, pd.DataFrame):
        raise TypeError(f"X must be a pandas DataFrame, whose dtypes give the kinds; got {type(X).__name__}.")
    check_scalar(ngram, "ngram", Integral, min_val=1)
    _require_unique(list(X.columns))
    columns = {name: _encode_column(values, ngram) for name, values in X.items()}
    return EncodedTable(columns, np.arange(len(X)), ngram)


def _require_unique(names: Sequence[Hashable]) -> None:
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
    known_rows = np.flatnonzero(codes >= 0)
    return _token_column("nominal", categories.tolist(), codes[known_rows], known_rows, len(values), ngram=1)


def _encode_text(values: pd.Series, ngram: int) -> TokenColumn:
    # Arrow splits and numbers the words without making a Python string of each.
    texts = pa.chunked_array(pa.array(values, pa.large_string(), from_pandas=True)).combine_chunks()
    words_by_row = pc.utf8_split_whitespace(texts.fill_null(""))
    words = words_by_row.flatten()
    # It gives an empty token for white space at either end.
    is_word = pc.not_equal(words, "")
    coded = words.filter(is_word).dictionary_encode()
    token_rows = words_by_row.value_parent_indices().filter(is_word).to_numpy()
    vocabulary, token_codes = coded.dictionary.to_pylist(), coded.indices.to_numpy()
    return _token_column("text", vocabulary, token_codes, token_rows, len(values), ngram)


def _token_column(
    kind: Literal["text", "nominal"],
    vocabulary: Sequence[Hashable],
    token_codes: NDArray[np.integer],
    token_rows: NDArray[np.intp],
    n_rows: int,
    ngram: int,
) -> TokenColumn:
    """Lay out a column's tokens, and number its n-grams by length and then alphabetically.

    For each token in text order, `token_codes` has its position in `vocabulary`, and `token_rows` its row.
    """
    spellings = [str(token) for token in vocabulary]
    alphabetical = sorted(range(len(vocabulary)), key=spellings.__getitem__)
    n_positions = len(token_codes) + n_rows
    grams = np.full((ngram, n_positions), END, np.int32)
    places = np.empty(0, np.int64)

    # For the n-grams of the current length: where each occurrence starts, and its alphabetical rank.
    # The END of each earlier row moves a token on by one position.
    starts = np.arange(len(token_codes)) + token_rows
    ranks = np.argsort(alphabetical)[token_codes]
    n_distinct = len(vocabulary)
    for extra_tokens in range(ngram):
        if extra_tokens > 0:
            # Lengthen each occurrence by the token that follows it, if its row has one.
            next_tokens = grams[0, starts + extra_tokens]
            goes_on = next_tokens != END
            starts = starts[goes_on]
            sort_keys = ranks[goes_on] * len(vocabulary) + next_tokens[goes_on]
            ranks, distinct = pd.factorize(sort_keys, sort=True)
            n_distinct = len(distinct)
        n_shorter = len(places)
        grams[extra_tokens, starts] = n_shorter + ranks
        new_places = np.empty(n_distinct, np.int64)
        new_places[ranks] = extra_tokens * n_positions + starts
        places = np.concatenate([places, new_places])

    positions_per_row = np.bincount(token_rows, minlength=n_rows) + 1
    row_start = np.concatenate([[0], np.cumsum(positions_per_row)])
    return TokenColumn(kind, [vocabulary[code] for code in alphabetical], row_start, grams, places)
