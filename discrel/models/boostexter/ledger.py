"""The weights of the rows, and their tally for each tracked term.

Two facts make a round cheap.

First, a stump reweighs all the rows of a block alike. So the factor of its largest block goes into one
`scale` for each sign and label, and only the rows of the other blocks are visited. The two scales of a label
multiply to 1, and so cancel in Z.

Second, the weights are kept very large, and tallies add up their integer parts. Such sums are exact: they do
not drift, they do not depend on the order of the rows, and an empty block is exactly 0.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from discrel.models.boostexter.simd import HAS, LACKS, N_SIGNS, add_to_each, new_tallies, prefetch
from discrel.models.compiling import kernel, subroutine
from discrel.protocols import Floats

# The weights start with the full total. While the total stays above the least, and every scale below the
# largest, no tally overflows and a unit is under 1e-16 of the total. Otherwise the weights are renormalised.
FULL_WEIGHT = 2.0**59
LEAST_WEIGHT = FULL_WEIGHT / 4
LARGEST_SCALE = 8.0

# The slot that tallies every row. The slots of terms follow it.
ALL_ROWS = 0

_N_HASHES = 2**16
_HASH_MULTIPLIER = 40503
# Reweighing waits on memory more than it computes, so it asks for data this many rows ahead.
_LOOKAHEAD = 3


class Ledger(NamedTuple):
    """The state of one fit. Numba cannot assign to a field, so a number that changes is an array of one."""

    # The training data. Term t is in the rows term_rows[term_start[t] : term_start[t + 1]].
    term_start: NDArray[np.int64]
    term_rows: NDArray[np.uint32]
    labels: NDArray[np.intp]

    # The true weight of a row for a label is weights[row, label] * scale[sign, label].
    weights: Floats
    scale: Floats

    # By slot, sign and label. The first n_slots[0] slots are in use, and slot s belongs to slot_term[s].
    tallies: NDArray[np.int64]
    slot_term: NDArray[np.int64]
    n_slots: NDArray[np.int64]

    # Row r counts towards the slots row_slots[row_start[r] : row_end[r]]. Each list has room to grow.
    row_start: NDArray[np.int64]
    row_end: NDArray[np.int64]
    row_slots: NDArray[np.uint32]

    # For each hash of a set of rows, the latest slot that has it, or else ALL_ROWS.
    slot_by_hash: NDArray[np.uint32]
    # Scratch space: one tally, for the change in one row's weights.
    change: NDArray[np.int64]


def new_ledger(
    term_start: NDArray[np.int64],
    term_rows: NDArray[np.uint32],
    labels: NDArray[np.intp],
    row_weights: Floats,
    tracked: NDArray[np.intp],
) -> Ledger:
    """Return a ledger that tracks the given terms, in that order, and has room for all the others.

    Its tallies are zero until `reweigh` counts them.
    """
    n_labels = int(labels.max()) + 1
    n_terms = len(term_start) - 1
    # fsum is exact, so the order of the rows cannot matter.
    weight_per_label = row_weights / math.fsum(row_weights.tolist()) * (FULL_WEIGHT / n_labels)
    # A row's list of slots holds ALL_ROWS, and at most one slot for each of its terms.
    room = 1 + count_per_row(term_start, term_rows, np.arange(n_terms), len(labels))
    row_start = np.cumsum(room) - room
    ledger = Ledger(
        term_start=term_start,
        term_rows=term_rows,
        labels=labels,
        weights=np.repeat(weight_per_label[:, None], n_labels, axis=1),
        scale=np.ones((N_SIGNS, n_labels)),
        tallies=new_tallies(1 + n_terms, n_labels),
        slot_term=np.empty(1 + n_terms, np.int64),
        n_slots=np.array([1 + len(tracked)]),
        row_start=row_start,
        row_end=row_start + 1,
        row_slots=np.empty(room.sum(), np.uint32),
        slot_by_hash=np.full(_N_HASHES, ALL_ROWS, np.uint32),
        change=new_tallies(1, n_labels),
    )
    ledger.row_slots[row_start] = ALL_ROWS
    first_slot = ALL_ROWS + 1
    ledger.slot_term[first_slot : first_slot + len(tracked)] = tracked
    list_by_row(term_start, term_rows, tracked, first_slot, ledger.row_end, ledger.row_slots)
    return ledger


@kernel
def count_per_row(
    term_start: NDArray[np.int64], term_rows: NDArray[np.uint32], terms: NDArray[np.intp], n_rows: int
) -> NDArray[np.int64]:
    """Count how many of these terms each row has."""
    counts = np.zeros(n_rows, np.int64)
    for term in terms:
        for posting in range(term_start[term], term_start[term + 1]):
            counts[term_rows[posting]] += 1
    return counts


@kernel
def list_by_row(
    term_start: NDArray[np.int64],
    term_rows: NDArray[np.uint32],
    terms: NDArray[np.intp],
    first_number: int,
    list_ends: NDArray[np.int64],
    lists: NDArray[np.uint32],
) -> None:
    """Give the terms consecutive numbers, and append each number to the lists of the term's rows.

    The list of row r ends at `lists[list_ends[r]]`, and that end moves on.
    """
    for index, term in enumerate(terms):
        for posting in range(term_start[term], term_start[term + 1]):
            row = term_rows[posting]
            lists[list_ends[row]] = first_number + index
            list_ends[row] += 1


@subroutine
def track(ledger: Ledger, term: int) -> None:
    """Keep the tally of an n-gram or a category from now on.

    Terms with the same rows, as a word and its lemma often are, always tie. They share a slot, which belongs
    to the earliest of them, since that one wins the tie. A collision of hashes only misses this saving.
    """
    postings = range(ledger.term_start[term], ledger.term_start[term + 1])
    rows_hash = 0
    for posting in postings:
        rows_hash = (rows_hash * _HASH_MULTIPLIER + ledger.term_rows[posting]) % _N_HASHES

    twin_slot = ledger.slot_by_hash[rows_hash]
    if twin_slot != ALL_ROWS:
        twin = ledger.slot_term[twin_slot]
        if _have_same_rows(ledger.term_start, ledger.term_rows, term, twin):
            ledger.slot_term[twin_slot] = min(term, twin)
            return

    slot = ledger.n_slots[0]
    ledger.n_slots[0] += 1
    ledger.slot_by_hash[rows_hash] = slot
    ledger.slot_term[slot] = term
    for posting in postings:
        row = ledger.term_rows[posting]
        ledger.row_slots[ledger.row_end[row]] = slot
        ledger.row_end[row] += 1
        for label in range(ledger.weights.shape[1]):
            sign = HAS if label == ledger.labels[row] else LACKS
            ledger.tallies[slot, sign, label] += int(ledger.weights[row, label])


@subroutine
def _have_same_rows(
    term_start: NDArray[np.int64], term_rows: NDArray[np.uint32], term: int, other: int
) -> bool:
    size = term_start[term + 1] - term_start[term]
    if size != term_start[other + 1] - term_start[other]:
        return False
    offset = 0
    while offset < size and term_rows[term_start[term] + offset] == term_rows[term_start[other] + offset]:
        offset += 1
    return offset == size


@subroutine
def total_weight(ledger: Ledger) -> float:
    """Return the sum of the true weights, over all rows and labels."""
    total = 0.0
    for sign in range(N_SIGNS):
        for label in range(ledger.scale.shape[1]):
            total += ledger.tallies[ALL_ROWS, sign, label] * ledger.scale[sign, label]
    return total


@subroutine
def reweigh(
    ledger: Ledger, rows: NDArray[np.int64], row_block: NDArray[np.uint8], factors: Floats, recount: bool
) -> None:
    """Multiply the weights of some rows by `factors[block, sign, label]`, and bring the tallies up to date.

    With `recount`, `rows` must be all the rows, and the tallies are counted from nothing.
    """
    weights, change = ledger.weights, ledger.change
    n_labels = weights.shape[1]
    if recount:
        ledger.tallies[: ledger.n_slots[0]] = 0
    for index, row in enumerate(rows):
        if index + 2 * _LOOKAHEAD < len(rows):
            # In two steps: where a row's slots are must be known before they can be fetched.
            later_row = rows[index + 2 * _LOOKAHEAD]
            prefetch(ledger.row_start, later_row, later_row + 1)
            prefetch(ledger.row_end, later_row, later_row + 1)
            prefetch(ledger.labels, later_row, later_row + 1)
            sooner_row = rows[index + _LOOKAHEAD]
            prefetch(weights, sooner_row * n_labels, (sooner_row + 1) * n_labels)
            prefetch(ledger.row_slots, ledger.row_start[sooner_row], ledger.row_end[sooner_row])

        block, own_label = row_block[row], ledger.labels[row]
        for label in range(n_labels):
            sign = HAS if label == own_label else LACKS
            other_sign = LACKS if label == own_label else HAS
            already_counted = 0 if recount else int(weights[row, label])
            weights[row, label] *= factors[block, sign, label]
            change[0, sign, label] = int(weights[row, label]) - already_counted
            change[0, other_sign, label] = 0
        add_to_each(ledger.tallies, ledger.row_slots, ledger.row_start[row], ledger.row_end[row], change)
