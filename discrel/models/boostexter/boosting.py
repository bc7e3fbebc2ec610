"""The rounds of AdaBoost.MH."""

import math
from collections.abc import Sequence

import numpy as np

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
    PrunedNgrams,
    move_ceilings,
    new_pruned_ngrams,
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
from discrel.models.compiling import SOURCE_DIGEST, kernel, subroutine


def boost(
    columns: Sequence[Postings], labels: np.ndarray, row_weights: np.ndarray, n_rounds: int, epsilon: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each round: the chosen column, the chosen term of that column, and the votes by block and label."""
    n_terms = np.array([len(column.sizes) for column in columns])
    if not n_terms.any():
        raise ValueError("There is nothing to learn from: every column of X is empty.")
    # ε has to outweigh the unit that each row may lose to rounding.
    if not len(labels) / LEAST_WEIGHT * 10 < epsilon < LEAST_WEIGHT:
        raise ValueError(f"smoothing is out of all proportion to the total sample weight: ε = {epsilon:.1e}.")
    sizes = np.concatenate([column.sizes for column in columns])
    is_numeric = np.array([column.is_numeric for column in columns])
    numeric, frequent = np.repeat(is_numeric, n_terms), sizes >= FREQUENT
    ledger = new_ledger(
        term_start=np.concatenate([[0], np.cumsum(sizes)]),
        term_rows=np.concatenate([column.rows for column in columns]),
        labels=labels,
        row_weights=row_weights,
        tracked=np.concatenate([np.flatnonzero(numeric), np.flatnonzero(~numeric & frequent)]),
    )
    pruned = new_pruned_ngrams(ledger, np.flatnonzero(~numeric & ~frequent))
    terms = np.empty(n_rounds, np.int64)
    votes = np.empty((n_rounds, N_BLOCKS, ledger.scale.shape[1]))
    _run_rounds(ledger, pruned, new_search(ledger, n_terms[is_numeric]), epsilon, terms, votes)
    ends = np.cumsum(n_terms)
    chosen = np.searchsorted(ends, terms, side="right")
    return chosen, terms - (ends - n_terms)[chosen], votes


@kernel
def _run_rounds(
    ledger: Ledger,
    pruned: PrunedNgrams,
    search: Search,
    epsilon: float,
    terms: np.ndarray,
    votes: np.ndarray,
    _cache_key: int = SOURCE_DIGEST,
) -> None:
    n_rows, n_labels = ledger.weights.shape
    all_rows, minority = np.arange(n_rows), np.empty(n_rows, np.int64)
    row_block = np.zeros(n_rows, np.uint8)
    factors = np.ones((N_BLOCKS, 2, n_labels))
    changed, afresh = all_rows, True
    for round_ in range(len(terms)):
        reweigh(ledger, changed, row_block, factors, afresh)
        total = total_weight(ledger)
        move_ceilings(pruned, ledger, all_rows if update_prices(pruned, ledger, total) else changed)
        while True:
            slot, tied_z = best_stump(search, ledger, total)
            if not restore_rivals(pruned, ledger, tied_z, total):
                break
        terms[round_] = ledger.slot_term[slot]
        tally_blocks(search, ledger.tallies, slot)
        new_total = _vote(search.blocks, ledger.scale, epsilon * total, votes[round_], factors)
        largest = _split_rows(search, ledger, slot, row_block)
        afresh = _move_scale(ledger.scale, factors, largest, new_total)
        changed = all_rows if afresh else _rows_outside(largest, row_block, minority)


@subroutine
def _vote(
    blocks: np.ndarray, scale: np.ndarray, epsilon: float, votes: np.ndarray, factors: np.ndarray
) -> float:
    """Fill in a stump's votes and the factors for the weights, and return what the weights will add up to."""
    total = 0.0
    for block in range(N_BLOCKS):
        for label in range(scale.shape[1]):
            negative = blocks[block, 0, label] * scale[0, label]
            positive = blocks[block, 1, label] * scale[1, label]
            factor = math.sqrt((positive + epsilon) / (negative + epsilon))
            votes[block, label] = math.log(factor)
            factors[block, 0, label], factors[block, 1, label] = factor, 1 / factor
            total += negative * factor + positive / factor
    return total


@subroutine
def _split_rows(search: Search, ledger: Ledger, slot: int, row_block: np.ndarray) -> int:
    """Fill in each row's block under a slot's stump, and return the block with the most rows."""
    term, start = ledger.slot_term[slot], ledger.term_start
    unknown, yes = (0, 0), (start[term], start[term + 1])
    if slot < len(search.slot_column):
        first, last = numeric_slots(search, slot)
        first, last = ledger.slot_term[first], ledger.slot_term[last]
        unknown, yes = (start[first], start[first + 1]), (start[term + 1], start[last + 1])
    row_block[:] = NO
    for at in range(*unknown):
        row_block[ledger.term_rows[at]] = UNKNOWN
    for at in range(*yes):
        row_block[ledger.term_rows[at]] = YES
    n_unknown, n_yes = unknown[1] - unknown[0], yes[1] - yes[0]
    if len(row_block) - n_unknown - n_yes >= max(n_unknown, n_yes):
        return NO
    return YES if n_yes >= n_unknown else UNKNOWN


@subroutine
def _move_scale(scale: np.ndarray, factors: np.ndarray, largest: int, new_total: float) -> bool:
    """Move the factors of the largest block into the scale, and return False.

    If that would leave the ledger's limits, move the scale into the factors instead, and return True.
    """
    afresh = new_total < LEAST_WEIGHT
    for sign in range(2):
        for label in range(scale.shape[1]):
            afresh |= scale[sign, label] * factors[largest, sign, label] > LARGEST_SCALE
    for sign in range(2):
        for label in range(scale.shape[1]):
            old, common = scale[sign, label], factors[largest, sign, label]
            scale[sign, label] = 1.0 if afresh else old * common
            for block in range(N_BLOCKS):
                factors[block, sign, label] *= old * FULL_WEIGHT / new_total if afresh else 1 / common
    return afresh


@subroutine
def _rows_outside(block: int, row_block: np.ndarray, buffer: np.ndarray) -> np.ndarray:
    count = np.uint64(0)
    for row in range(len(row_block)):
        buffer[count] = row
        count += np.uint64(row_block[row] != block)
    return buffer[:count]
