"""One encoded column: which terms it offers for learning, and how it answers a learnt test.

Terms are numbered in the order that breaks ties, which depends on nothing but their own content.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from discrel.models.boostexter.search import NO, UNKNOWN, YES
from discrel.models.boostexter.simd import prefetch
from discrel.models.compiling import kernel
from discrel.protocols import Floats

# The tokens of an n-gram, or a category alone.
Ngram: TypeAlias = tuple[Hashable, ...]

# It follows each row's tokens, so that no n-gram runs into the next row.
END = -1
# A token of a learnt test that this column lacks.
_UNSEEN = -2
# An occurrence of an n-gram is one integer: the n-gram's number in the high half, and its row in the low.
# So a plain sort orders occurrences by n-gram, and then by row.
_ROW_BITS = 32
_ROW_MASK = 2**_ROW_BITS - 1
_N_BUCKETS = 4096
_NO_TEST = -1


class Postings(NamedTuple):
    """The terms that a column has in some rows, and the rows that have each."""

    is_numeric: bool
    # For each term, a threshold or an n-gram's number. The column's method `test` reads it.
    keys: Floats | NDArray[np.int64]
    # For each term, how many rows have it.
    sizes: NDArray[np.int64]
    # Those rows, term after term. They are positions among the rows that were asked for.
    rows: NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class NumericColumn:
    """A column of numbers, in which NaN stands for an unknown one."""

    values: Floats
    kind: Literal["numeric"] = "numeric"

    def postings(self, rows: NDArray[np.intp], ngram: int) -> Postings:
        """Return the postings of "unknown", and then of each known value in order.

        A term's key is the threshold just above it. `ngram` is ignored.
        """
        # NaN becomes -inf, which sorts first.
        values = np.fmax(self.values[rows], -np.inf)
        order = np.argsort(values)
        ascending = values[order]
        # With -inf before the first row, "unknown" is a term even if no row has it.
        previous = np.concatenate([[-np.inf], ascending[:-1]])
        value_starts = np.flatnonzero(ascending != previous)
        sizes = np.diff(np.concatenate([[0], value_starts, [len(rows)]]))

        distinct = ascending[value_starts]
        lower, upper = distinct[:-1], distinct[1:]
        # The midpoint of two adjacent floats may round down to the lower one.
        midpoints = np.maximum(lower / 2 + upper / 2, np.nextafter(lower, upper))
        thresholds = np.concatenate([[-np.inf], midpoints])
        return Postings(is_numeric=True, keys=thresholds, sizes=sizes, rows=order.astype(np.uint32))

    def test(self, key: float) -> float:
        """Return the threshold that a term's key stands for."""
        return float(key)

    def blocks(self, rows: NDArray[np.intp], thresholds: Sequence[float]) -> NDArray[np.uint8]:
        """Return the block of each row under each threshold, by threshold and row."""
        values = self.values[rows]
        blocks = np.where(values >= np.array(thresholds)[:, None], np.uint8(YES), np.uint8(NO))
        blocks[:, np.isnan(values)] = UNKNOWN
        return blocks


@dataclass(frozen=True, eq=False)
class TokenColumn:
    """A column of text, or a nominal one, whose rows have one token at most.

    The tokens of all rows stand in one sequence, with END after each row. N-grams are numbered by length and
    then alphabetically. For the rows "b a" and "a", with n-grams of up to two tokens:

        vocabulary  [a, b]
        row_start   [0, 3, 5]
        grams       [[1,   0, END,   0, END],
                     [2, END, END, END, END]]     where 2 stands for "b a"
    """

    kind: Literal["text", "nominal"]
    vocabulary: Sequence[Hashable]
    # Row r has the positions range(row_start[r], row_start[r + 1]).
    row_start: NDArray[np.int64]
    # grams[n - 1, position] is the n-gram that starts there, or END. So grams[0] are the tokens.
    grams: NDArray[np.int32]
    # For each n-gram, the flat index of one of its places in `grams`.
    places: NDArray[np.int64]

    @cached_property
    def token_ids(self) -> dict[Hashable, int]:
        """Each token's position in the vocabulary."""
        return {token: index for index, token in enumerate(self.vocabulary)}

    def postings(self, rows: NDArray[np.intp], ngram: int) -> Postings:
        """Return the postings of the n-grams in these rows that have at most `ngram` tokens."""
        occurrences = _occurrences(self.grams[:ngram], self.row_start, rows)
        occurrences.sort()
        keys, sizes, term_rows = _group_by_ngram(occurrences, len(rows))
        return Postings(is_numeric=False, keys=keys, sizes=sizes, rows=term_rows)

    def test(self, key: int) -> Ngram:
        """Return the tokens of the n-gram with this number."""
        extra_tokens, start = divmod(int(self.places[key]), self.grams.shape[1])
        tokens = self.grams[0, start : start + 1 + extra_tokens]
        return tuple(self.vocabulary[token] for token in tokens)

    def blocks(self, rows: NDArray[np.intp], ngrams: Sequence[Ngram]) -> NDArray[np.uint8]:
        """Return the block of each row under each n-gram, by n-gram and row."""
        longest = max(len(ngram) for ngram in ngrams)
        tests = np.full((len(ngrams), longest + 1), END, np.int32)
        for index, ngram in enumerate(ngrams):
            tests[index, : len(ngram)] = [self.token_ids.get(token, _UNSEEN) for token in ngram]
        blocks = np.full((len(ngrams), len(rows)), NO, np.uint8)
        _mark_matches(self.grams[0], self.row_start, rows, tests, blocks, YES)
        return blocks


Column: TypeAlias = NumericColumn | TokenColumn


@kernel
def _occurrences(
    grams: NDArray[np.int32], row_start: NDArray[np.int64], rows: NDArray[np.intp]
) -> NDArray[np.int64]:
    """Return each occurrence of an n-gram in these rows, which count by their positions in `rows`."""
    n_positions = 0
    for row in rows:
        n_positions += row_start[row + 1] - row_start[row]
        for extra_tokens in range(len(grams)):
            prefetch(grams[extra_tokens], row_start[row], row_start[row + 1])

    occurrences = np.empty(n_positions * len(grams), np.int64)
    count = 0
    for index, row in enumerate(rows):
        end_of_tokens = row_start[row + 1] - 1
        for extra_tokens in range(len(grams)):
            for position in range(row_start[row], end_of_tokens - extra_tokens):
                occurrences[count] = (np.int64(grams[extra_tokens, position]) << _ROW_BITS) | index
                count += 1
    return occurrences[:count]


@kernel
def _group_by_ngram(
    occurrences: NDArray[np.int64], n_rows: int
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.uint32]]:
    """Return the keys, sizes and rows of `Postings`, from sorted occurrences.

    Most n-grams are in one row only. Those of the same row always tie, so only the first of them is kept.
    """
    keys = np.empty(len(occurrences), np.int64)
    sizes = np.empty(len(occurrences), np.int64)
    rows = np.empty(len(occurrences), np.uint32)
    has_own_term = np.zeros(n_rows, np.int64)
    n_terms = 0
    # The current n-gram's rows are rows[begin:end].
    begin = end = 0
    for index, occurrence in enumerate(occurrences):
        following = occurrences[index + 1] if index + 1 < len(occurrences) else END
        ngram, row = occurrence >> _ROW_BITS, occurrence & _ROW_MASK
        rows[end] = row
        # A row counts once, however often it has the n-gram.
        if occurrence != following:
            end += 1
        if ngram == following >> _ROW_BITS:
            continue

        if end - begin == 1:
            if has_own_term[row]:
                end = begin
                continue
            has_own_term[row] = 1
        keys[n_terms] = ngram
        sizes[n_terms] = end - begin
        n_terms += 1
        begin = end
    return keys[:n_terms].copy(), sizes[:n_terms].copy(), rows[:end].copy()


@kernel
def _mark_matches(
    tokens: NDArray[np.int32],
    row_start: NDArray[np.int64],
    rows: NDArray[np.intp],
    tests: NDArray[np.int32],
    blocks: NDArray[np.uint8],
    mark: int,
) -> None:
    """Set `blocks[test, index]` to `mark` wherever `rows[index]` contains the test's n-gram.

    Each row of `tests` has the tokens of an n-gram, and then END.
    """
    # A hash table from a first token to its tests. Each bucket is a linked list.
    first_test = np.empty(_N_BUCKETS, np.int64)
    first_test[:] = _NO_TEST
    next_test = np.empty(len(tests), np.int64)
    for test in range(len(tests)):
        bucket = tests[test, 0] % _N_BUCKETS
        next_test[test] = first_test[bucket]
        first_test[bucket] = test

    for index, row in enumerate(rows):
        for position in range(row_start[row], row_start[row + 1] - 1):
            test = first_test[tokens[position] % _N_BUCKETS]
            while test != _NO_TEST:
                matched = 0
                while tests[test, matched] != END and tests[test, matched] == tokens[position + matched]:
                    matched += 1
                if tests[test, matched] == END:
                    blocks[test, index] = mark
                test = next_test[test]
