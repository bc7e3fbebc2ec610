"""Rare terms, which are left untracked for as long as they provably cannot win a round.

Let a term hold the shares p and q of a label's W₊ and W₋, and let G = √(W₊W₋). Against no split at all,
its stump lowers Z by the gain 2 Σ G (1 - √(pq) - √((1-p)(1-q))). With its mass M = Σ G (p + q),

    gain ≤ M min(2, 1 + M / min G).

M is a sum over the term's rows. Each row has a ceiling over its share, which seldom needs moving, and
a term is restored, for good, when the ceilings of its rows add up to the `alarm` level.
"""

import math
from typing import NamedTuple

import numpy as np

from discrel.models.boostexter.ledger import ALL_ROWS, Ledger, count_per_row, list_by_row, track
from discrel.models.compiling import subroutine

# These trade early restoring against bookkeeping, and have no effect on the model.
FREQUENT = 32  # a term in this many rows is never pruned
CEILING_MARGIN = 1.2
PRICE_MARGIN = 1.04
ALARM_MARGIN = 1.05
NEGLIGIBLE_MASS = 1e-12


class PrunedNgrams(NamedTuple):
    terms: np.ndarray
    bounds: np.ndarray  # the sum of the ceilings of each pruned term's rows; -inf once it is restored
    row_start: np.ndarray  # row r holds row_ngrams[row_start[r]:row_start[r + 1]]
    row_ngrams: np.ndarray
    ceilings: np.ndarray
    prices: np.ndarray  # (sign, label): at least the mass of one unit of weight
    alarm: np.ndarray  # one element, so that kernels can change it


def new_pruned_ngrams(ledger: Ledger, terms: np.ndarray) -> PrunedNgrams:
    n_rows = len(ledger.labels)
    counts = count_per_row(ledger.term_start, ledger.term_rows, terms, n_rows)
    row_start = np.concatenate([[0], np.cumsum(counts)])
    row_ngrams = np.empty(row_start[-1], np.uint32)
    list_by_row(ledger.term_start, ledger.term_rows, terms, 0, row_start[:-1].copy(), row_ngrams)
    return PrunedNgrams(
        terms=terms,
        bounds=np.zeros(len(terms)),
        row_start=row_start,
        row_ngrams=row_ngrams,
        ceilings=np.zeros(n_rows),
        prices=np.zeros_like(ledger.scale),
        alarm=np.array([1.0 if len(terms) else 0.0]),
    )


@subroutine
def _balance(ledger: Ledger, label: int) -> float:
    """G, before it is divided by the total weight."""
    return math.sqrt(float(ledger.tallies[ALL_ROWS, 0, label]) * ledger.tallies[ALL_ROWS, 1, label])


@subroutine
def _price(ledger: Ledger, sign: int, label: int) -> float:
    return _balance(ledger, label) / max(1, ledger.tallies[ALL_ROWS, sign, label])


@subroutine
def update_prices(pruned: PrunedNgrams, ledger: Ledger, total: float) -> bool:
    """Say whether the prices had to change, in which case every row's ceiling needs checking."""
    n_labels = ledger.scale.shape[1]
    stale = False
    for sign in range(2):
        for label in range(n_labels):
            price = _price(ledger, sign, label) / total
            stale |= not price <= pruned.prices[sign, label] <= price * PRICE_MARGIN**2
    if stale:
        for sign in range(2):
            for label in range(n_labels):
                pruned.prices[sign, label] = _price(ledger, sign, label) / total * PRICE_MARGIN
    return stale


@subroutine
def move_ceilings(pruned: PrunedNgrams, ledger: Ledger, rows: np.ndarray) -> None:
    """Keep the ceilings of these rows just above their masses, and restore the terms that reach the alarm."""
    bounds, alarm = pruned.bounds, pruned.alarm[0]
    if alarm == 0:
        return
    for row in rows:
        mass = 0.0
        for label in range(ledger.weights.shape[1]):
            mass += ledger.weights[row, label] * pruned.prices[int(label == ledger.labels[row]), label]
        if mass <= pruned.ceilings[row] <= mass * CEILING_MARGIN**3:
            continue
        shift = mass * CEILING_MARGIN - pruned.ceilings[row]
        pruned.ceilings[row] += shift
        for at in range(pruned.row_start[row], pruned.row_start[row + 1]):
            ngram = pruned.row_ngrams[at]
            bounds[ngram] += shift
            if bounds[ngram] >= alarm:
                bounds[ngram] = -math.inf
                track(ledger, pruned.terms[ngram])


@subroutine
def restore_rivals(pruned: PrunedNgrams, ledger: Ledger, z: float, total: float) -> bool:
    """Lower the alarm by a step if a pruned term might have this Z or less, and say whether it did."""
    unsplit, least = 0.0, math.inf
    for label in range(ledger.scale.shape[1]):
        balance = _balance(ledger, label) / total
        unsplit += 2 * balance
        least = min(least, balance)
    gain = unsplit - z
    needed_mass = gain / min(2.0, 1 + gain / least) if gain > 0 else 0.0
    if pruned.alarm[0] <= needed_mass:
        return False
    # By halves at most: the terms restored first may set a higher bar for the rest.
    alarm = max(needed_mass / ALARM_MARGIN, pruned.alarm[0] / 2)
    pruned.alarm[0] = alarm = alarm if alarm > NEGLIGIBLE_MASS else 0.0
    for ngram in range(len(pruned.bounds)):
        if pruned.bounds[ngram] >= alarm:
            pruned.bounds[ngram] = -math.inf
            track(ledger, pruned.terms[ngram])
    return True
