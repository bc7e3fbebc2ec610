"""The stump with the least Z among the tracked terms.

A stump is named by a term. That of an n-gram or a category asks whether a row has it. The terms of a
numeric column are "unknown" and then its values in order, and a term's stump cuts just above it.
All stumps are screened in single precision, and the few that may be best are computed in full.
"""

import math
from typing import NamedTuple

import numpy as np

from discrel.models.boostexter.ledger import ALL_ROWS, Ledger
from discrel.models.boostexter.simd import ROUGH_ERROR, new_tallies, rough_z, running_sum
from discrel.models.compiling import subroutine

TIE = 1e-9

# A stump's blocks. Text and nominal stumps leave the first empty.
UNKNOWN, NO, YES = range(3)
N_BLOCKS = 3


class Search(NamedTuple):
    numeric_start: np.ndarray  # numeric column c has the slots from numeric_start[c] to numeric_start[c + 1]
    slot_column: np.ndarray  # the inverse of that
    below: np.ndarray  # for each numeric slot, the tally of the known values up to its own
    z: np.ndarray  # for each slot, Σ √(W₊W₋) in the ledger's units
    shortlist: np.ndarray
    blocks: np.ndarray  # the tallies of one stump's blocks


def new_search(ledger: Ledger, numeric_sizes: np.ndarray) -> Search:
    """For a ledger whose first tracked terms are those of the numeric columns, which have these sizes."""
    numeric_start = np.cumsum([1, *numeric_sizes])
    n_labels = ledger.scale.shape[1]
    return Search(
        numeric_start=numeric_start,
        slot_column=np.repeat(np.arange(-1, len(numeric_sizes)), [1, *numeric_sizes]),
        below=new_tallies(numeric_start[-1], n_labels),
        z=np.empty(len(ledger.tallies)),
        shortlist=np.empty(len(ledger.tallies), np.int64),
        blocks=np.zeros((N_BLOCKS, 2, n_labels), np.int64),
    )


@subroutine
def numeric_slots(search: Search, slot: int) -> tuple[int, int]:
    """The first and the last slot of the numeric column that a slot belongs to."""
    column = search.slot_column[slot]
    return search.numeric_start[column], search.numeric_start[column + 1] - 1


@subroutine
def tally_blocks(search: Search, tallies: np.ndarray, slot: int) -> float:
    """Fill `search.blocks` for a slot's stump, and return its Σ √(W₊W₋)."""
    blocks = search.blocks
    is_numeric = slot < len(search.slot_column)
    first, last = numeric_slots(search, slot) if is_numeric else (slot, slot)
    z = 0.0
    for label in range(blocks.shape[2]):
        for sign in range(2):
            if is_numeric:
                unknown = tallies[first, sign, label]
                yes = search.below[last, sign, label] - search.below[slot, sign, label]
            else:
                unknown, yes = 0, tallies[slot, sign, label]
            blocks[UNKNOWN, sign, label] = unknown
            blocks[NO, sign, label] = tallies[ALL_ROWS, sign, label] - unknown - yes
            blocks[YES, sign, label] = yes
        for block in range(N_BLOCKS):
            z += math.sqrt(float(blocks[block, 0, label]) * blocks[block, 1, label])
    return z


@subroutine
def _screen(search: Search, tallies: np.ndarray, n_slots: int) -> float:
    """Fill `search.z` roughly, and return its minimum."""
    z, below = search.z, search.below
    least = math.inf
    for column in range(len(search.numeric_start) - 1):
        first, last = search.numeric_start[column], search.numeric_start[column + 1] - 1
        running_sum(below, tallies, first + 1, last + 1)
        unknown = rough_z(tallies, first, tallies, first)
        z[last] = math.inf  # no cut above the largest value
        for slot in range(first, max(last, first + 1)):
            z[slot] = rough = unknown + rough_z(below, slot, below, last)
            least = min(least, rough)
    for slot in range(len(search.slot_column), n_slots):
        z[slot] = rough = rough_z(tallies, slot, tallies, ALL_ROWS)
        least = min(least, rough)
    return least


@subroutine
def best_stump(search: Search, ledger: Ledger, total: float) -> tuple[int, float]:
    """The slot of the first term whose Z is tied with the least, and the largest Z that counts as tied."""
    z, n_slots = search.z, ledger.n_slots[0]
    tie = TIE * total / 2
    rough_limit = _screen(search, ledger.tallies, n_slots) * (1 + 2 * ROUGH_ERROR) + 2 * tie
    n_listed, limit = 0, math.inf
    for slot in range(1, n_slots):
        if z[slot] <= rough_limit:
            search.shortlist[n_listed] = slot
            n_listed += 1
    for slot in search.shortlist[:n_listed]:
        z[slot] = tally_blocks(search, ledger.tallies, slot)
        limit = min(limit, z[slot] + tie)
    best = -1
    for slot in search.shortlist[:n_listed]:
        if z[slot] <= limit and (best < 0 or ledger.slot_term[slot] < ledger.slot_term[best]):
            best = slot
    return best, 2 * limit / total
