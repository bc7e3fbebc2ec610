"""The search for the stump with the least Z among the tracked terms.

The stump of an n-gram or a category asks whether a row has that term. The terms of a numeric column are
"unknown" and then its values in order, and a term's stump asks whether a row's value lies above it. So the
stump of "unknown" asks only whether the value is known.

The slots are laid out as ALL_ROWS, then the terms of each numeric column, then all other tracked terms.

All stumps are screened in single precision, and the few that may be the best are computed in full. Within
this module, `z` stands for Σ √(W₊W₋) in the ledger's units, which is Z times half the total weight.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from discrel.models.boostexter.ledger import ALL_ROWS, Ledger
from discrel.models.boostexter.simd import HAS, LACKS, N_SIGNS, ROUGH_ERROR, new_tallies, rough_z, running_sum
from discrel.models.compiling import subroutine
from discrel.protocols import Floats

# Values of Z that are this close count as equal.
TIE = 1e-9

# A stump's blocks. Text and nominal stumps leave the first empty.
UNKNOWN, NO, YES = 0, 1, 2
N_BLOCKS = 3


class Search(NamedTuple):
    """The layout of the numeric slots, and the search's scratch space."""

    # Numeric column c has the slots range(numeric_start[c], numeric_start[c + 1]).
    numeric_start: NDArray[np.int64]
    # The column of each slot, up to the last numeric one.
    slot_column: NDArray[np.int64]
    # For each numeric slot, the tally of the known values up to and including its own.
    cumulative: NDArray[np.int64]
    # For each slot, the z of its stump.
    z: Floats
    # The slots that pass the screening.
    shortlist: NDArray[np.int64]
    # The tallies of one stump, by block, sign and label.
    blocks: NDArray[np.int64]


def new_search(ledger: Ledger, terms_per_numeric_column: NDArray[np.int64]) -> Search:
    """Prepare to search a ledger whose first tracked terms are those of the numeric columns."""
    # ALL_ROWS comes first, as if it were a column -1 with one slot.
    slots_per_column = [1, *terms_per_numeric_column]
    columns = np.arange(-1, len(terms_per_numeric_column))
    numeric_start = np.cumsum(slots_per_column)
    n_labels = ledger.scale.shape[1]
    return Search(
        numeric_start=numeric_start,
        slot_column=np.repeat(columns, slots_per_column),
        cumulative=new_tallies(numeric_start[-1], n_labels),
        z=np.empty(len(ledger.tallies)),
        shortlist=np.empty(len(ledger.tallies), np.int64),
        blocks=np.zeros((N_BLOCKS, N_SIGNS, n_labels), np.int64),
    )


@subroutine
def best_stump(search: Search, ledger: Ledger, total: float) -> tuple[int, float]:
    """Return the slot of the best stump, and the largest Z that would tie with the least.

    Among tied stumps, that of the earliest term is the best. `total` is the ledger's total weight.
    """
    z, n_slots = search.z, ledger.n_slots[0]
    tie = TIE * total / 2

    # Both the least rough z and any other may be off by the rough error.
    least_rough_z = _screen(search, ledger.tallies, n_slots)
    rough_limit = least_rough_z * (1 + 2 * ROUGH_ERROR) + 2 * tie
    n_listed = 0
    for slot in range(ALL_ROWS + 1, n_slots):
        if z[slot] <= rough_limit:
            search.shortlist[n_listed] = slot
            n_listed += 1
    shortlist = search.shortlist[:n_listed]

    limit = math.inf
    for slot in shortlist:
        z[slot] = tally_blocks(search, ledger.tallies, slot)
        limit = min(limit, z[slot] + tie)

    best_slot, best_term = -1, len(ledger.term_start)
    for slot in shortlist:
        if z[slot] <= limit and ledger.slot_term[slot] < best_term:
            best_slot, best_term = slot, ledger.slot_term[slot]
    return best_slot, 2 * limit / total


@subroutine
def _screen(search: Search, tallies: NDArray[np.int64], n_slots: int) -> float:
    """Fill `search.cumulative` exactly and `search.z` roughly, and return the least z."""
    z, cumulative = search.z, search.cumulative
    least = math.inf
    for column in range(len(search.numeric_start) - 1):
        unknown_slot = search.numeric_start[column]
        last_slot = search.numeric_start[column + 1] - 1
        running_sum(cumulative, tallies, unknown_slot + 1, last_slot + 1)
        # A part that is its own whole leaves an empty rest, so this is the z of one block.
        z_of_unknown = rough_z(tallies, unknown_slot, tallies, unknown_slot)
        # There is no cut above the largest value. But a column with no known value still has one stump.
        z[last_slot] = math.inf
        for slot in range(unknown_slot, max(last_slot, unknown_slot + 1)):
            z_of_slot = z_of_unknown + rough_z(cumulative, slot, cumulative, last_slot)
            z[slot] = z_of_slot
            least = min(least, z_of_slot)
    for slot in range(len(search.slot_column), n_slots):
        z_of_slot = rough_z(tallies, slot, tallies, ALL_ROWS)
        z[slot] = z_of_slot
        least = min(least, z_of_slot)
    return least


@subroutine
def tally_blocks(search: Search, tallies: NDArray[np.int64], slot: int) -> float:
    """Fill `search.blocks` for a slot's stump, and return its exact z. The slots must have been screened."""
    blocks, cumulative = search.blocks, search.cumulative
    is_numeric = slot < len(search.slot_column)
    unknown_slot, last_slot = numeric_slots(search, slot) if is_numeric else (slot, slot)
    z = 0.0
    for label in range(blocks.shape[2]):
        for sign in range(N_SIGNS):
            if is_numeric:
                unknown = tallies[unknown_slot, sign, label]
                yes = cumulative[last_slot, sign, label] - cumulative[slot, sign, label]
            else:
                unknown = 0
                yes = tallies[slot, sign, label]
            blocks[UNKNOWN, sign, label] = unknown
            blocks[NO, sign, label] = tallies[ALL_ROWS, sign, label] - unknown - yes
            blocks[YES, sign, label] = yes
        for block in range(N_BLOCKS):
            # As floats, since the product would overflow an integer.
            z += math.sqrt(float(blocks[block, LACKS, label]) * blocks[block, HAS, label])
    return z


@subroutine
def numeric_slots(search: Search, slot: int) -> tuple[int, int]:
    """Return the slots of "unknown" and of the largest value, in the numeric column that has this slot."""
    column = search.slot_column[slot]
    return search.numeric_start[column], search.numeric_start[column + 1] - 1
