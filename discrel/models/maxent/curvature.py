"""An approximate Hessian, the same for every contrast: Σ w · doubt/(K - 1) · x xᵀ + λI.

Counts and indicators are nearly collinear, which is what slows plain L-BFGS, and this captures it. It only
steers the search, so a sample of the rows will do. Features beyond the `MOST_COUPLED` get only a diagonal.
"""

from typing import NamedTuple

import numpy as np

from discrel.models.compiling import subroutine
from discrel.models.maxent.lanes import gather, scatter
from discrel.models.maxent.objective import Problem

MOST_COUPLED = 1000
ROWS_PER_FEATURE = 30  # how many of its rows the sample should hold


class Curvature(NamedTuple):
    diagonal: np.ndarray  # one value for each row of the parameters
    coupled: np.ndarray  # the rows in the dense block; the intercept is the last
    factor: np.ndarray  # the block's Cholesky factor


@subroutine
def identity(problem: Problem) -> Curvature:
    return Curvature(np.ones(len(problem.centre)), np.empty(0, np.int32), np.empty((0, 0)))


@subroutine
def estimate_curvature(problem: Problem, doubts: np.ndarray) -> Curvature:
    starts, indices, values, labels, weights, contrasts, penalty, centre = problem
    heights = np.empty(len(labels))
    diagonal = np.zeros(len(centre))
    for row in range(len(labels)):
        height = heights[row] = weights[row] * max(doubts[row], 1e-9) / (len(contrasts) - 1)
        diagonal[-1] += height
        for at in range(starts[row], starts[row + 1]):
            diagonal[np.uint32(indices[at])] += height * values[at] ** 2

    least = 0.0
    while (diagonal > least).sum() > MOST_COUPLED:
        least = 1.25 * least + 1e-3
    slots, coupled = np.full(len(diagonal), -1, np.int32), np.empty(len(diagonal), np.int32)
    size = 0
    for column in range(len(diagonal)):
        if diagonal[column] > least or column == len(diagonal) - 1:
            slots[column], coupled[size] = size, column
            size += 1
    block = _sampled_block(problem, heights, diagonal, slots, size)
    # With no penalty, collinear features would make the block singular.
    floor = max(penalty, 1e-9 * diagonal[-1])
    for slot in range(size):
        block[slot, slot] += floor + 1e-12 * block[slot, slot]
    return Curvature(diagonal + floor, coupled[:size], np.linalg.cholesky(block))


@subroutine
def _sampled_block(
    problem: Problem, heights: np.ndarray, diagonal: np.ndarray, slots: np.ndarray, size: int
) -> np.ndarray:
    """Σ height · x xᵀ, over a systematic sample that favours the rows on which some feature depends."""
    starts, indices, values = problem[:3]
    inverse = 1 / diagonal
    block = np.zeros((size, size))
    own_slots, own_values = np.empty(size, np.uint32), np.empty(size)
    owed = 0.5
    for row in range(len(heights)):
        rarity = inverse[-1]
        for at in range(starts[row], starts[row + 1] if heights[row] else 0):
            rarity += values[at] ** 2 * inverse[np.uint32(indices[at])]
        chance = min(1.0, ROWS_PER_FEATURE * heights[row] * rarity)
        owed += chance
        if owed < 1:
            continue
        owed -= 1
        count = 0
        for at in range(starts[row], starts[row + 1]):
            if slots[indices[at]] >= 0:
                own_slots[count], own_values[count] = slots[indices[at]], values[at]
                count += 1
        own_slots[count], own_values[count] = size - 1, 1
        for one in range(count + 1):
            slot, factor = own_slots[one], heights[row] / chance * own_values[one]
            for other in range(one + 1):
                block[slot, own_slots[other]] += factor * own_values[other]
    for one in range(size):
        for other in range(one):
            block[other, one] = block[one, other]
    return block


@subroutine
def divide(vector: np.ndarray, curvature: Curvature) -> None:
    """Replace `vector`, which is shaped like the parameters, with H⁻¹ `vector`."""
    diagonal, coupled, factor = curvature
    size, width = len(coupled), vector.shape[1]
    for column in range(len(vector)):
        for lane in range(width):
            vector[column, lane] /= diagonal[column]
    known = np.empty((1, width))
    for slot in range(size):
        column = coupled[slot]
        gather(known, 0, vector, coupled, factor[slot], 0, slot)
        for lane in range(width):
            vector[column, lane] = (vector[column, lane] * diagonal[column] - known[0, lane]) / factor[
                slot, slot
            ]
    for slot in range(size - 1, -1, -1):
        for lane in range(width):
            vector[coupled[slot], lane] /= factor[slot, slot]
            known[0, lane] = -vector[coupled[slot], lane]
        scatter(known, 0, vector, coupled, factor[slot], 0, slot)
