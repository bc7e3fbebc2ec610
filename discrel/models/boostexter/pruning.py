"""Rare terms, which are left untracked for as long as they provably cannot win a round.

The bound
---------
For each label, let G = √(W₊W₋) over all rows, and let a term hold the shares p of W₊ and q of W₋. Against
no split at all, the term's stump lowers Z by the gain 2 Σ G (1 - √(pq) - √((1-p)(1-q))). With the term's
*mass* M = Σ G (p + q),

    gain ≤ M min(2, 1 + M / min G).

So a term with little mass cannot match the best tracked stump.

The bookkeeping
---------------
A term's mass is the sum of its rows' masses, and a row's mass is the sum over the labels of its weight times
a *price*, which is G / W₊ or G / W₋. All of these change a little in every round. So we keep numbers that
lie somewhat above them, and seldom need moving: the prices, a *ceiling* over each row's mass, and for each
term a *bound*, which is the sum of its rows' ceilings.

A term is restored to the ledger, for good, once its bound reaches the *alarm*. The alarm only falls, and at
the end of each search it is at most the mass that a term would need in order to win.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from discrel.models.boostexter.ledger import ALL_ROWS, Ledger, count_per_row, list_by_row, track
from discrel.models.boostexter.simd import HAS, LACKS, N_SIGNS
from discrel.models.compiling import subroutine
from discrel.protocols import Floats

# These five trade early restoring against bookkeeping, and have no effect on the model.
# A term in this many rows is never pruned.
FREQUENT = 32
CEILING_MARGIN = 1.2
PRICE_MARGIN = 1.04
ALARM_MARGIN = 1.05
# An alarm below this falls to 0, which restores every term.
NEGLIGIBLE_MASS = 1e-12

# The bound of a restored term, which can never reach the alarm again.
_RESTORED = -math.inf


class PrunedTerms(NamedTuple):
    """The terms that started without a slot, and the bounds on their masses."""

    terms: NDArray[np.intp]
    # For each of those terms, the sum of its rows' ceilings.
    bounds: Floats
    # Row r has the terms whose positions in `terms` are row_terms[row_start[r] : row_start[r + 1]].
    row_start: NDArray[np.int64]
    row_terms: NDArray[np.uint32]
    # For each row, at least its mass.
    ceilings: Floats
    # By sign and label, at least the mass of one of the ledger's units of weight.
    prices: Floats
    # An array of one. It is 0 once no term is left to restore.
    alarm: Floats


def prune(ledger: Ledger, terms: NDArray[np.intp]) -> PrunedTerms:
    """Start the bookkeeping for terms that the ledger does not track."""
    n_rows = len(ledger.labels)
    counts = count_per_row(ledger.term_start, ledger.term_rows, terms, n_rows)
    row_start = np.concatenate([[0], np.cumsum(counts)])
    row_terms = np.empty(row_start[-1], np.uint32)
    list_by_row(ledger.term_start, ledger.term_rows, terms, 0, row_start[:-1].copy(), row_terms)
    return PrunedTerms(
        terms=terms,
        bounds=np.zeros(len(terms)),
        row_start=row_start,
        row_terms=row_terms,
        ceilings=np.zeros(n_rows),
        prices=np.zeros_like(ledger.scale),
        alarm=np.array([1.0 if len(terms) else 0.0]),
    )


@subroutine
def update_prices(pruned: PrunedTerms, ledger: Ledger, total: float) -> bool:
    """Set all the prices anew if one is too low or needlessly high, and return whether that was so."""
    n_labels = ledger.scale.shape[1]
    are_stale = False
    for sign in range(N_SIGNS):
        for label in range(n_labels):
            price = _price(ledger.tallies, sign, label) / total
            if not price <= pruned.prices[sign, label] <= price * PRICE_MARGIN**2:
                are_stale = True
    if are_stale:
        for sign in range(N_SIGNS):
            for label in range(n_labels):
                pruned.prices[sign, label] = _price(ledger.tallies, sign, label) / total * PRICE_MARGIN
    return are_stale


@subroutine
def move_ceilings(pruned: PrunedTerms, ledger: Ledger, rows: NDArray[np.int64]) -> None:
    """Keep the ceilings of these rows just above their masses, and restore the terms that reach the alarm."""
    bounds, alarm = pruned.bounds, pruned.alarm[0]
    if alarm == 0:
        return
    for row in rows:
        mass = 0.0
        for label in range(ledger.weights.shape[1]):
            sign = HAS if label == ledger.labels[row] else LACKS
            mass += ledger.weights[row, label] * pruned.prices[sign, label]
        if mass <= pruned.ceilings[row] <= mass * CEILING_MARGIN**3:
            continue
        shift = mass * CEILING_MARGIN - pruned.ceilings[row]
        pruned.ceilings[row] += shift
        for entry in range(pruned.row_start[row], pruned.row_start[row + 1]):
            index = pruned.row_terms[entry]
            bounds[index] += shift
            if bounds[index] >= alarm:
                bounds[index] = _RESTORED
                track(ledger, pruned.terms[index])


@subroutine
def restore_rivals(pruned: PrunedTerms, ledger: Ledger, z: float, total: float) -> bool:
    """Lower the alarm by a step if a pruned term might have this Z or less, and return whether it fell.

    The terms that reach the new alarm are restored, so the caller must search again.
    """
    needed_mass = _mass_needed_for(z, ledger.tallies, ledger.scale.shape[1], total)
    if pruned.alarm[0] <= needed_mass:
        return False
    # By halves at most: the terms that are restored first may set a higher bar for the rest.
    alarm = max(needed_mass / ALARM_MARGIN, pruned.alarm[0] / 2)
    if alarm <= NEGLIGIBLE_MASS:
        alarm = 0.0
    pruned.alarm[0] = alarm
    for index in range(len(pruned.bounds)):
        if pruned.bounds[index] >= alarm:
            pruned.bounds[index] = _RESTORED
            track(ledger, pruned.terms[index])
    return True


@subroutine
def _mass_needed_for(z: float, tallies: NDArray[np.int64], n_labels: int, total: float) -> float:
    """Return a mass below which, by the bound, no term's stump can have this Z or less."""
    z_without_split = 0.0
    least_g = math.inf
    for label in range(n_labels):
        g = _geometric_mean(tallies, label) / total
        z_without_split += 2 * g
        least_g = min(least_g, g)
    gain = z_without_split - z
    return gain / min(2.0, 1 + gain / least_g) if gain > 0 else 0.0


@subroutine
def _geometric_mean(tallies: NDArray[np.int64], label: int) -> float:
    """Return a label's G, in the ledger's units."""
    return math.sqrt(float(tallies[ALL_ROWS, LACKS, label]) * tallies[ALL_ROWS, HAS, label])


@subroutine
def _price(tallies: NDArray[np.int64], sign: int, label: int) -> float:
    """Return G / W₋ or G / W₊, with G in the ledger's units."""
    return _geometric_mean(tallies, label) / max(1, tallies[ALL_ROWS, sign, label])
