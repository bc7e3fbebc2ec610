"""The rounds of AdaBoost.MH."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from discrel.models.boostexter.columns import Postings
from discrel.models.boostexter.ledger import (
    FULL_WEIGHT,
    LARGEST_SCALE,
    LEAST_WEIGHT,
    Ledger,
    new_ledger,
    reweigh,
    total_weight,
)
from discrel.models.boostexter.pruning import (
    FREQUENT,
    PrunedTerms,
    move_ceilings,
    prune,
    restore_rivals,
    update_prices,
)
from discrel.models.boostexter.search import (
    N_BLOCKS,
    NO,
    UNKNOWN,
    YES,
    Search,
    best_stump,
    new_search,
    numeric_slots,
    tally_blocks,
)
from discrel.models.boostexter.simd import HAS, LACKS, N_SIGNS
from discrel.models.compiling import SOURCE_DIGEST, kernel, subroutine
from discrel.protocols import Floats


class Rounds(NamedTuple):
    """What each round chose."""

    columns: NDArray[np.intp]
    # The position of the term among those of its column.
    terms: NDArray[np.int64]
    # By round, block and label.
    votes: Floats


def boost(
    columns: Sequence[Postings], labels: NDArray[np.intp], row_weights: Floats, n_rounds: int, epsilon: float
) -> Rounds:
    """Choose a stump and its votes in each round. `labels` number the classes from 0."""
    terms_per_column = np.array([len(column.sizes) for column in columns])
    if not terms_per_column.any():
        raise ValueError("There is nothing to learn from: every column of X is empty.")
    # ε has to outweigh the unit that each row may lose to rounding.
    if not len(labels) / LEAST_WEIGHT * 10 < epsilon < LEAST_WEIGHT:
        raise ValueError(f"smoothing is out of all proportion to the total sample weight: ε = {epsilon:.1e}.")

    # From here on, the terms of all columns are numbered in one sequence.
    rows_per_term = np.concatenate([column.sizes for column in columns])
    column_is_numeric = np.array([column.is_numeric for column in columns])
    is_numeric = np.repeat(column_is_numeric, terms_per_column)
    is_frequent = rows_per_term >= FREQUENT
    ledger = new_ledger(
        term_start=np.concatenate([[0], np.cumsum(rows_per_term)]),
        term_rows=np.concatenate([column.rows for column in columns]),
        labels=labels,
        row_weights=row_weights,
        tracked=np.concatenate([np.flatnonzero(is_numeric), np.flatnonzero(~is_numeric & is_frequent)]),
    )
    pruned = prune(ledger, np.flatnonzero(~is_numeric & ~is_frequent))
    search = new_search(ledger, terms_per_column[column_is_numeric])

    chosen_terms = np.empty(n_rounds, np.int64)
    votes = np.empty((n_rounds, N_BLOCKS, ledger.scale.shape[1]))
    _run_rounds(ledger, pruned, search, epsilon, chosen_terms, votes)

    column_ends = np.cumsum(terms_per_column)
    column_starts = column_ends - terms_per_column
    chosen_columns = np.searchsorted(column_ends, chosen_terms, side="right")
    return Rounds(chosen_columns, chosen_terms - column_starts[chosen_columns], votes)


@kernel
def _run_rounds(
    ledger: Ledger,
    pruned: PrunedTerms,
    search: Search,
    epsilon: float,
    chosen_terms: NDArray[np.int64],
    votes: Floats,
    _cache_key: int = SOURCE_DIGEST,
) -> None:
    """Fill in `chosen_terms` and `votes`, one round after another."""
    n_rows, n_labels = ledger.weights.shape
    all_rows = np.arange(n_rows)
    row_buffer = np.empty(n_rows, np.int64)
    # What each round leaves for the next. The first finds factors of 1, and only counts the tallies.
    row_block = np.zeros(n_rows, np.uint8)
    factors = np.ones((N_BLOCKS, N_SIGNS, n_labels))
    changed_rows = all_rows
    recount = True

    for round_ in range(len(chosen_terms)):
        # Apply the last stump to the weights, the tallies and the bounds.
        reweigh(ledger, changed_rows, row_block, factors, recount)
        total = total_weight(ledger)
        prices_changed = update_prices(pruned, ledger, total)
        move_ceilings(pruned, ledger, all_rows if prices_changed else changed_rows)

        # Search until no pruned term could match the winner.
        while True:
            slot, tied_z = best_stump(search, ledger, total)
            if not restore_rivals(pruned, ledger, tied_z, total):
                break
        chosen_terms[round_] = ledger.slot_term[slot]
        tally_blocks(search, ledger.tallies, slot)
        new_total = _vote(search.blocks, ledger.scale, epsilon * total, votes[round_], factors)

        # Work out which rows the next round must reweigh.
        largest_block = _split_rows(search, ledger, slot, row_block)
        recount = _would_leave_limits(ledger.scale, factors[largest_block], new_total)
        if recount:
            _move_scale_into_factors(ledger.scale, factors, new_total)
            changed_rows = all_rows
        else:
            _move_factors_into_scale(ledger.scale, factors, largest_block)
            changed_rows = _rows_outside(largest_block, row_block, row_buffer)


@subroutine
def _vote(blocks: NDArray[np.int64], scale: Floats, epsilon: float, votes: Floats, factors: Floats) -> float:
    """Fill in a stump's votes and the factors for the weights, and return what the weights will add up to."""
    new_total = 0.0
    for block in range(N_BLOCKS):
        for label in range(scale.shape[1]):
            negative = blocks[block, LACKS, label] * scale[LACKS, label]
            positive = blocks[block, HAS, label] * scale[HAS, label]
            exp_vote = math.sqrt((positive + epsilon) / (negative + epsilon))
            votes[block, label] = math.log(exp_vote)
            factors[block, LACKS, label] = exp_vote
            factors[block, HAS, label] = 1 / exp_vote
            new_total += negative * exp_vote + positive / exp_vote
    return new_total


@subroutine
def _split_rows(search: Search, ledger: Ledger, slot: int, row_block: NDArray[np.uint8]) -> int:
    """Fill in each row's block under a slot's stump, and return the block with the most rows."""
    term, term_start = ledger.slot_term[slot], ledger.term_start
    if slot < len(search.slot_column):
        # A numeric column's terms are in order, so the rows above a cut are one stretch of the postings.
        unknown_slot, last_slot = numeric_slots(search, slot)
        unknown_term, last_term = ledger.slot_term[unknown_slot], ledger.slot_term[last_slot]
        unknown_begin, unknown_end = term_start[unknown_term], term_start[unknown_term + 1]
        yes_begin, yes_end = term_start[term + 1], term_start[last_term + 1]
    else:
        unknown_begin, unknown_end = 0, 0
        yes_begin, yes_end = term_start[term], term_start[term + 1]

    row_block[:] = NO
    for posting in range(unknown_begin, unknown_end):
        row_block[ledger.term_rows[posting]] = UNKNOWN
    for posting in range(yes_begin, yes_end):
        row_block[ledger.term_rows[posting]] = YES

    n_unknown = unknown_end - unknown_begin
    n_yes = yes_end - yes_begin
    n_no = len(row_block) - n_unknown - n_yes
    if n_no >= max(n_unknown, n_yes):
        return NO
    return YES if n_yes >= n_unknown else UNKNOWN


@subroutine
def _would_leave_limits(scale: Floats, block_factors: Floats, new_total: float) -> bool:
    """Tell whether the tallies would lose precision or might overflow, if these factors joined the scale."""
    for sign in range(N_SIGNS):
        for label in range(scale.shape[1]):
            if scale[sign, label] * block_factors[sign, label] > LARGEST_SCALE:
                return True
    return new_total < LEAST_WEIGHT


@subroutine
def _move_factors_into_scale(scale: Floats, factors: Floats, largest_block: int) -> None:
    """Apply the largest block's factors to all rows through the scale, so that its rows need no visit."""
    for sign in range(N_SIGNS):
        for label in range(scale.shape[1]):
            common_factor = factors[largest_block, sign, label]
            scale[sign, label] *= common_factor
            for block in range(N_BLOCKS):
                factors[block, sign, label] *= 1 / common_factor


@subroutine
def _move_scale_into_factors(scale: Floats, factors: Floats, new_total: float) -> None:
    """Reset the scale to 1, and make the factors bring the weights back to their full total."""
    for sign in range(N_SIGNS):
        for label in range(scale.shape[1]):
            for block in range(N_BLOCKS):
                factors[block, sign, label] *= scale[sign, label] * FULL_WEIGHT / new_total
            scale[sign, label] = 1.0


@subroutine
def _rows_outside(block: int, row_block: NDArray[np.uint8], buffer: NDArray[np.int64]) -> NDArray[np.int64]:
    """Return the rows that are not in a block, as a view of `buffer`."""
    # Unsigned, so that Numba does not check for a negative index.
    count = np.uint64(0)
    for row in range(len(row_block)):
        # Every row is written, and the next overwrites one that is not wanted. That compiles to no branch.
        buffer[count] = row
        if row_block[row] != block:
            count += np.uint64(1)
    return buffer[:count]
