"""The weights of the rows, and their tally for each tracked term.

Two facts make a round cheap. A stump reweighs the rows of a block alike, so the factor for its largest
block goes into one `scale` per sign and label, and only the other rows are visited. The two scales of a
label multiply to 1 and so cancel in Z. And tallies add up the integer parts of large weights, which is
exact: they do not drift, they do not depend on the order of the rows, and an empty block is exactly 0.
"""

import math
from typing import NamedTuple

import numpy as np

from discrel.models.boostexter.simd import add_to_each, new_tallies, prefetch
from discrel.models.compiling import kernel, subroutine

# Between these limits no tally overflows, and a unit is under 1e-16 of the total weight.
FULL_WEIGHT = 2.0**59
LEAST_WEIGHT = FULL_WEIGHT / 4
LARGEST_SCALE = 8.0

ALL_ROWS = 0  # the slot that tallies every row
_HASHES = 2**16
_LOOKAHEAD = 3  # rows; reweighing waits on memory more than it computes


class Ledger(NamedTuple):
    term_start: np.ndarray  # term t is in the rows term_rows[term_start[t]:term_start[t + 1]]
    term_rows: np.ndarray
    labels: np.ndarray
    weights: np.ndarray  # (row, label); the true weight is this times the scale
    scale: np.ndarray  # (sign, label); the sign is 1 for the rows that have the label
    tallies: np.ndarray  # (slot, sign, label); terms get a slot when they are first tracked
    slot_term: np.ndarray
    n_slots: np.ndarray  # one element, so that kernels can change it
    row_start: np.ndarray  # row r counts towards the slots row_slots[row_start[r]:row_end[r]]
    row_end: np.ndarray
    row_slots: np.ndarray
    slot_by_hash: np.ndarray  # the latest slot whose rows have that hash
    change: np.ndarray  # one tally of scratch space


def new_ledger(
    term_start: np.ndarray,
    term_rows: np.ndarray,
    labels: np.ndarray,
    row_weights: np.ndarray,
    tracked: np.ndarray,
) -> Ledger:
    """A ledger that tracks the given terms, in that order, and has room for all the others."""
    n_labels, n_terms = labels.max() + 1, len(term_start) - 1
    shares = row_weights / math.fsum(row_weights.tolist()) * (FULL_WEIGHT / n_labels)
    room = 1 + count_per_row(term_start, term_rows, np.arange(n_terms), len(labels))
    row_start = np.cumsum(room) - room
    ledger = Ledger(
        term_start=term_start,
        term_rows=term_rows,
        labels=labels,
        weights=np.repeat(shares[:, None], n_labels, axis=1),
        scale=np.ones((2, n_labels)),
        tallies=new_tallies(1 + n_terms, n_labels),
        slot_term=np.empty(1 + n_terms, np.int64),
        n_slots=np.array([1 + len(tracked)]),
        row_start=row_start,
        row_end=row_start + 1,
        row_slots=np.empty(room.sum(), np.uint32),
        slot_by_hash=np.full(_HASHES, ALL_ROWS, np.uint32),
        change=new_tallies(1, n_labels),
    )
    ledger.row_slots[row_start] = ALL_ROWS
    ledger.slot_term[1 : 1 + len(tracked)] = tracked
    list_by_row(term_start, term_rows, tracked, 1, ledger.row_end, ledger.row_slots)
    return ledger


@kernel
def count_per_row(
    term_start: np.ndarray, term_rows: np.ndarray, terms: np.ndarray, n_rows: int
) -> np.ndarray:
    counts = np.zeros(n_rows, np.int64)
    for term in terms:
        for at in range(term_start[term], term_start[term + 1]):
            counts[term_rows[at]] += 1
    return counts


@kernel
def list_by_row(
    term_start: np.ndarray,
    term_rows: np.ndarray,
    terms: np.ndarray,
    first: int,
    ends: np.ndarray,
    lists: np.ndarray,
) -> None:
    """Number the terms from `first`, and append each number to the lists of the term's rows."""
    for index, term in enumerate(terms):
        for at in range(term_start[term], term_start[term + 1]):
            row = term_rows[at]
            lists[ends[row]] = first + index
            ends[row] += 1


@subroutine
def _same_rows(start: np.ndarray, rows: np.ndarray, term: int, other: int) -> bool:
    size = start[term + 1] - start[term]
    same = size == start[other + 1] - start[other]
    for offset in range(size if same else 0):
        same &= rows[start[term] + offset] == rows[start[other] + offset]
    return same


@subroutine
def track(ledger: Ledger, term: int) -> None:
    """Keep the tally of an n-gram or a category from now on.

    Terms with the same rows, as a word and its lemma often are, always tie. They share a slot, which the
    first of them names. A hash collision only misses that saving.
    """
    key = 0
    for at in range(ledger.term_start[term], ledger.term_start[term + 1]):
        key = (key * 40503 + ledger.term_rows[at]) % _HASHES
    slot = ledger.slot_by_hash[key]
    if slot != ALL_ROWS and _same_rows(ledger.term_start, ledger.term_rows, term, ledger.slot_term[slot]):
        ledger.slot_term[slot] = min(term, ledger.slot_term[slot])
        return
    ledger.slot_by_hash[key] = slot = ledger.n_slots[0]
    ledger.n_slots[0] += 1
    ledger.slot_term[slot] = term
    for at in range(ledger.term_start[term], ledger.term_start[term + 1]):
        row = ledger.term_rows[at]
        ledger.row_slots[ledger.row_end[row]] = slot
        ledger.row_end[row] += 1
        for label in range(ledger.weights.shape[1]):
            ledger.tallies[slot, int(label == ledger.labels[row]), label] += int(ledger.weights[row, label])


@subroutine
def total_weight(ledger: Ledger) -> float:
    total = 0.0
    for sign in range(2):
        for label in range(ledger.scale.shape[1]):
            total += ledger.tallies[ALL_ROWS, sign, label] * ledger.scale[sign, label]
    return total


@subroutine
def reweigh(
    ledger: Ledger, rows: np.ndarray, row_block: np.ndarray, factors: np.ndarray, afresh: bool
) -> None:
    """Multiply the weights of some rows by `factors[block, sign, label]`, and bring the tallies up to date.

    With `afresh`, the rows are all the rows, and the tallies are counted from nothing.
    """
    weights, change = ledger.weights, ledger.change
    if afresh:
        ledger.tallies[: ledger.n_slots[0]] = 0
    for index, row in enumerate(rows):
        if index + 2 * _LOOKAHEAD < len(rows):
            near, far = rows[index + _LOOKAHEAD], rows[index + 2 * _LOOKAHEAD]
            prefetch(ledger.row_start, far, far + 1)
            prefetch(ledger.row_end, far, far + 1)
            prefetch(ledger.labels, far, far + 1)
            prefetch(weights, near * weights.shape[1], (near + 1) * weights.shape[1])
            prefetch(ledger.row_slots, ledger.row_start[near], ledger.row_end[near])
        block, own_label = row_block[row], ledger.labels[row]
        for label in range(weights.shape[1]):
            sign = int(label == own_label)
            counted = 0 if afresh else int(weights[row, label])
            weights[row, label] *= factors[block, sign, label]
            change[0, sign, label] = int(weights[row, label]) - counted
            change[0, 1 - sign, label] = 0
        add_to_each(ledger.tallies, ledger.row_slots, ledger.row_start[row], ledger.row_end[row], change)
