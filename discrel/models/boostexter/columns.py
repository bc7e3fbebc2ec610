"""One encoded column: which terms it offers for learning, and how it answers a learnt test.

Terms are numbered in the order that breaks ties, which depends on nothing but their own content.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from discrel.models.boostexter.search import NO, UNKNOWN, YES
from discrel.models.boostexter.simd import prefetch
from discrel.models.compiling import kernel

END = -1  # follows each row's tokens, so that no n-gram runs into the next row
_UNSEEN = -2
_BUCKETS = 4096


class Postings(NamedTuple):
    """The terms that a column has in some rows."""

    is_numeric: bool
    keys: np.ndarray  # what each term is, for the column's `test`
    sizes: np.ndarray  # how many rows each term is in
    rows: np.ndarray  # those rows, term after term


@dataclass(frozen=True, eq=False)
class NumericColumn:
    values: np.ndarray
    kind: Literal["numeric"] = "numeric"

    def postings(self, rows: np.ndarray, ngram: int) -> Postings:
        """The unknown value, then the known ones in order. A key is the threshold just above its term."""
        values = np.fmax(self.values[rows], -np.inf)  # NaN becomes -inf
        order = np.argsort(values)
        values = np.concatenate([[-np.inf], values[order]])
        starts = np.flatnonzero(values[1:] != values[:-1])
        low, high = values[starts], values[starts + 1]
        # The midpoint of two adjacent floats may round down to the lower one.
        thresholds = np.maximum(low / 2 + high / 2, np.nextafter(low, high))[1:]
        sizes = np.diff(np.concatenate([[0], starts, [len(rows)]]))
        return Postings(True, np.concatenate([[-np.inf], thresholds]), sizes, order.astype(np.uint32))

    def test(self, key: float) -> float:
        return float(key)

    def blocks(self, rows: np.ndarray, tests: Sequence[float]) -> np.ndarray:
        """The block of each row under each threshold: (test, row)."""
        values = self.values[rows]
        blocks = np.where(values >= np.array(tests)[:, None], np.uint8(YES), np.uint8(NO))
        blocks[:, np.isnan(values)] = UNKNOWN
        return blocks


@dataclass(frozen=True, eq=False)
class TokenColumn:
    """Text, or a nominal column, whose rows have one token at most."""

    kind: Literal["text", "nominal"]
    vocabulary: list
    row_start: np.ndarray  # row r has the positions from row_start[r] to row_start[r + 1]
    grams: np.ndarray  # (n - 1, position): the n-gram that starts there, or END; grams[0] are the tokens
    places: np.ndarray  # for each n-gram, the flat index of one of its places in `grams`

    @cached_property
    def token_ids(self) -> dict:
        return {token: index for index, token in enumerate(self.vocabulary)}

    def postings(self, rows: np.ndarray, ngram: int) -> Postings:
        """The n-grams in these rows: shorter ones first, then in alphabetical order."""
        pairs = _gram_row_pairs(self.grams[:ngram], self.row_start, rows)
        pairs.sort()
        return Postings(False, *_group_pairs(pairs, len(rows)))

    def test(self, key: int) -> tuple:
        """An n-gram's tokens."""
        extra, position = divmod(int(self.places[key]), self.grams.shape[1])
        return tuple(self.vocabulary[token] for token in self.grams[0, position : position + extra + 1])

    def blocks(self, rows: np.ndarray, tests: Sequence[tuple[Any, ...]]) -> np.ndarray:
        """The block of each row under each n-gram: (test, row)."""
        wanted = np.full((len(tests), 1 + max(map(len, tests))), END, np.int32)
        for index, test in enumerate(tests):
            wanted[index, : len(test)] = [self.token_ids.get(token, _UNSEEN) for token in test]
        blocks = np.full((len(tests), len(rows)), NO, np.uint8)
        _mark_matches(self.grams[0], self.row_start, rows, wanted, blocks, YES)
        return blocks


Column = NumericColumn | TokenColumn


@kernel
def _gram_row_pairs(grams: np.ndarray, row_start: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Each occurrence of an n-gram, with its index in `rows` in the low half."""
    count = 0
    for row in rows:
        count += row_start[row + 1] - row_start[row]
        for extra in range(len(grams)):
            prefetch(grams[extra], row_start[row], row_start[row + 1])
    pairs = np.empty(count * len(grams), np.int64)
    count = 0
    for index, row in enumerate(rows):
        for extra in range(len(grams)):
            for position in range(row_start[row], row_start[row + 1] - 1 - extra):
                pairs[count] = np.int64(grams[extra, position]) << 32 | index
                count += 1
    return pairs[:count]


@kernel
def _group_pairs(pairs: np.ndarray, n_rows: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Keys, sizes and rows from sorted pairs.

    Most n-grams are in one row only. Those of the same row always tie, so only the first is kept.
    """
    keys, sizes = np.empty(len(pairs), np.int64), np.empty(len(pairs), np.int64)
    rows = np.empty(len(pairs), np.uint32)
    has_own_term = np.zeros(n_rows, np.int64)
    n_terms = begin = end = 0
    for at, pair in enumerate(pairs):
        following = pairs[at + 1] if at + 1 < len(pairs) else END
        row = pair & 0xFFFFFFFF
        rows[end] = row
        end += pair != following
        if pair >> 32 == following >> 32:
            continue
        if end - begin == 1:
            if has_own_term[row]:
                end = begin
                continue
            has_own_term[row] = 1
        keys[n_terms], sizes[n_terms] = pair >> 32, end - begin
        n_terms, begin = n_terms + 1, end
    return keys[:n_terms].copy(), sizes[:n_terms].copy(), rows[:end].copy()


@kernel
def _mark_matches(
    tokens: np.ndarray,
    row_start: np.ndarray,
    rows: np.ndarray,
    wanted: np.ndarray,
    out: np.ndarray,
    mark: int,
) -> None:
    """Mark where the rows contain the wanted n-grams, which are found through a hash of their first token."""
    first_test, next_test = np.zeros(_BUCKETS, np.int64), np.empty(len(wanted), np.int64)
    first_test[:] = END
    for test in range(len(wanted)):
        bucket = wanted[test, 0] % _BUCKETS
        next_test[test], first_test[bucket] = first_test[bucket], test
    for index, row in enumerate(rows):
        for position in range(row_start[row], row_start[row + 1] - 1):
            test = first_test[tokens[position] % _BUCKETS]
            while test != END:
                length = 0
                while wanted[test, length] != END and wanted[test, length] == tokens[position + length]:
                    length += 1
                if wanted[test, length] == END:
                    out[test, index] = mark
                test = next_test[test]
