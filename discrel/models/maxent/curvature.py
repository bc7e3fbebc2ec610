"""An approximate Hessian, which is the same for every contrast.

    H = Σ_rows height · x xᵀ + λI,    height = weight · doubt / (K - 1)

Here x is a row's features, with a last entry of 1 for the intercept, which this module counts as a feature.

Counts and indicators are nearly collinear. That is what slows plain L-BFGS, and H captures it. H only steers
the search and does not move the optimum, so two shortcuts do no harm. Only the features with the largest
diagonal entries are *coupled*, in one dense block, and the others get only their diagonal entry. And the
block is summed over a sample of the rows.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from discrel.models.compiling import subroutine
from discrel.models.maxent.lanes import gather, scatter
from discrel.models.maxent.objective import INTERCEPT, Problem
from discrel.protocols import Floats

MOST_COUPLED = 1000
# About how many of each feature's rows the sample holds.
ROWS_PER_FEATURE = 30

_LEAST_DOUBT = 1e-9
_NOT_COUPLED = -1


class Curvature(NamedTuple):
    """The approximate Hessian, in a form that is quick to divide by."""

    # For each row of the parameters.
    diagonal: Floats
    # The features of the dense block, in order. A feature's position here is its *slot*.
    coupled: NDArray[np.int32]
    # The lower triangular L for which the block is L Lᵀ.
    cholesky: NDArray[np.floating]


@subroutine
def no_curvature(problem: Problem) -> Curvature:
    """Return the identity matrix."""
    return Curvature(np.ones(len(problem.centre)), np.empty(0, np.int32), np.empty((0, 0)))


@subroutine
def estimate_curvature(problem: Problem, doubts: Floats) -> Curvature:
    """Return the approximate Hessian at the parameters for which `evaluate` gave these doubts."""
    starts, indices, values, labels, weights, contrasts, penalty, centre = problem
    heights = np.empty(len(labels))
    diagonal = np.zeros(len(centre))
    for row in range(len(labels)):
        height = weights[row] * max(doubts[row], _LEAST_DOUBT) / (len(contrasts) - 1)
        heights[row] = height
        diagonal[INTERCEPT] += height
        for entry in range(starts[row], starts[row + 1]):
            # Unsigned, so that Numba does not check for a negative index.
            diagonal[np.uint32(indices[entry])] += height * values[entry] ** 2

    # Couple the intercept, and the features above a bar that is raised until few enough are left.
    bar = 0.0
    while (diagonal > bar).sum() > MOST_COUPLED:
        bar = 1.25 * bar + 1e-3
    slots = np.full(len(diagonal), _NOT_COUPLED, np.int32)
    coupled = np.empty(len(diagonal), np.int32)
    n_coupled = 0
    for feature in range(len(diagonal)):
        if diagonal[feature] > bar or feature == len(diagonal) - 1:
            slots[feature] = n_coupled
            coupled[n_coupled] = feature
            n_coupled += 1

    block = _sampled_block(problem, heights, diagonal, slots, n_coupled)
    # With no penalty, collinear features would make the block singular.
    ridge = max(penalty, 1e-9 * diagonal[INTERCEPT])
    for slot in range(n_coupled):
        block[slot, slot] += ridge + 1e-12 * block[slot, slot]
        # Only the lower triangle has been summed.
        for earlier_slot in range(slot):
            block[earlier_slot, slot] = block[slot, earlier_slot]
    return Curvature(diagonal + ridge, coupled[:n_coupled], np.linalg.cholesky(block))


@subroutine
def _sampled_block(
    problem: Problem, heights: Floats, diagonal: Floats, slots: NDArray[np.int32], n_coupled: int
) -> Floats:
    """Return the lower triangle of Σ height · x xᵀ for the coupled features, from a sample of the rows.

    A row's chance grows with its shares of the diagonal's entries, so the few rows of a rare feature are all
    taken. The sample is systematic, not random: a row is taken whenever the chances add up to another 1.
    """
    starts, indices, values = problem.starts, problem.indices, problem.values
    inverse_diagonal = 1 / diagonal
    block = np.zeros((n_coupled, n_coupled))
    row_slots = np.empty(n_coupled, np.uint32)
    row_values = np.empty(n_coupled)
    summed_chances = 0.5
    for row in range(len(heights)):
        if heights[row] == 0:
            continue
        rarity = inverse_diagonal[INTERCEPT]
        for entry in range(starts[row], starts[row + 1]):
            rarity += values[entry] ** 2 * inverse_diagonal[np.uint32(indices[entry])]
        chance = min(1.0, ROWS_PER_FEATURE * heights[row] * rarity)
        summed_chances += chance
        if summed_chances < 1:
            continue
        summed_chances -= 1

        # The row's coupled features, and then the intercept.
        count = 0
        for entry in range(starts[row], starts[row + 1]):
            slot = slots[indices[entry]]
            if slot != _NOT_COUPLED:
                row_slots[count] = slot
                row_values[count] = values[entry]
                count += 1
        row_slots[count] = n_coupled - 1
        row_values[count] = 1
        count += 1

        # The row stands in for 1 / chance rows.
        for first in range(count):
            line = row_slots[first]
            factor = heights[row] / chance * row_values[first]
            for second in range(first + 1):
                block[line, row_slots[second]] += factor * row_values[second]
    return block


@subroutine
def divide(vector: Floats, curvature: Curvature) -> None:
    """Replace `vector`, which is shaped like the parameters, with H⁻¹ `vector`."""
    diagonal, coupled, cholesky = curvature
    n_lanes = vector.shape[1]
    # That is all for the features that are not coupled. For the others, it is undone below.
    for feature in range(len(vector)):
        for lane in range(n_lanes):
            vector[feature, lane] /= diagonal[feature]

    # Divide by L, from the first slot to the last. A row of L is a sparse row, in the columns `coupled`.
    solved_part = np.empty((1, n_lanes))
    for slot in range(len(coupled)):
        feature = coupled[slot]
        gather(solved_part, 0, vector, coupled, cholesky[slot], 0, slot)
        for lane in range(n_lanes):
            undivided = vector[feature, lane] * diagonal[feature]
            vector[feature, lane] = (undivided - solved_part[0, lane]) / cholesky[slot, slot]

    # Divide by Lᵀ, from the last slot to the first. Each solved slot is taken out of all the earlier ones.
    for slot in range(len(coupled) - 1, -1, -1):
        feature = coupled[slot]
        for lane in range(n_lanes):
            vector[feature, lane] /= cholesky[slot, slot]
            solved_part[0, lane] = -vector[feature, lane]
        scatter(solved_part, 0, vector, coupled, cholesky[slot], 0, slot)
