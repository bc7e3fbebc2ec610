"""The penalised log loss and its gradient.

K labels need only K - 1 scores, since adding a constant to all of them changes nothing. So the parameters
are the weights of orthonormal `contrasts` between the labels: a row for each feature, then the intercept.
"""

from typing import NamedTuple

import numpy as np

from discrel.models.compiling import subroutine
from discrel.models.maxent.lanes import gather, scatter

# Rows are taken a batch at a time, which stays in the cache, and label by label, which makes vector loops.
BATCH = 256


class Problem(NamedTuple):
    starts: np.ndarray  # these three are a CSR matrix with sorted indices
    indices: np.ndarray
    values: np.ndarray
    labels: np.ndarray
    weights: np.ndarray
    contrasts: np.ndarray  # labels × (K - 1, padded with zeros to whole vectors)
    penalty: float
    centre: np.ndarray  # where the penalty is zero


@subroutine
def evaluate(problem: Problem, parameters: np.ndarray, gradient: np.ndarray, doubts: np.ndarray) -> float:
    """Returns the loss. Fills in the gradient, and each row's doubt: 1 - Σ p²."""
    starts, indices, values, labels, weights, contrasts, penalty, centre = problem
    n_labels, width = contrasts.shape
    loss = 0.0
    for lane in range(width):
        gradient[-1, lane] = 0
        for column in range(len(parameters) - 1):
            offset = parameters[column, lane] - centre[column, lane]
            gradient[column, lane] = penalty * offset
            loss += penalty / 2 * offset**2

    by_row, by_lane = np.empty((BATCH, width)), np.empty((width, BATCH))
    by_label, spare = np.empty((n_labels, BATCH)), np.empty(BATCH)
    for first in range(0, len(labels), BATCH):
        size = min(BATCH, len(labels) - first)
        for row in range(size):
            gather(by_row, row, parameters, indices, values, starts[first + row], starts[first + row + 1])
        for lane in range(width):
            intercept = parameters[-1, lane]
            for row in range(size):
                by_lane[lane, row] = by_row[row, lane] + intercept
        _multiply(by_label, contrasts, by_lane, size)
        batch = slice(first, first + size)
        loss += _scores_to_errors(by_label, labels[batch], weights[batch], doubts[batch], spare)
        _multiply(by_lane, contrasts.T, by_label, size)
        for lane in range(width):
            total = 0.0
            for row in range(size):
                by_row[row, lane] = by_lane[lane, row]
                total += by_lane[lane, row]
            gradient[-1, lane] += total
        for row in range(size):
            scatter(by_row, row, gradient, indices, values, starts[first + row], starts[first + row + 1])
    return loss


@subroutine
def _multiply(result: np.ndarray, left: np.ndarray, right: np.ndarray, size: int) -> None:
    """`left @ right`, in the first `size` columns."""
    for line in range(len(left)):
        for row in range(size):
            result[line, row] = 0
        for inner in range(len(right)):
            factor = left[line, inner]
            for row in range(size if factor else 0):
                result[line, row] += factor * right[inner, row]


@subroutine
def _scores_to_errors(
    scores: np.ndarray, labels: np.ndarray, weights: np.ndarray, doubts: np.ndarray, spare: np.ndarray
) -> float:
    """Returns the rows' loss, and replaces their scores with its derivatives."""
    size = len(labels)
    highest = mass = spare
    for row in range(size):
        highest[row] = scores[0, row]
    for label in range(1, len(scores)):
        for row in range(size):
            highest[row] = scores[label, row] if scores[label, row] > highest[row] else highest[row]
    loss = 0.0
    for row in range(size):
        loss += weights[row] * (highest[row] - scores[labels[row], row])
    for label in range(len(scores)):
        for row in range(size):
            scores[label, row] = _exp(scores[label, row] - highest[row])
    for row in range(size):
        mass[row], doubts[row] = 0, 1
    for label in range(len(scores)):
        for row in range(size):
            mass[row] += scores[label, row]
    for label in range(len(scores)):
        for row in range(size):
            probability = scores[label, row] / mass[row]
            doubts[row] -= probability**2
            scores[label, row] = weights[row] * probability
    for row in range(size):
        loss += weights[row] * np.log(mass[row])
        scores[labels[row], row] -= weights[row]
    return loss


@subroutine
def _exp(x: float) -> float:
    """exp(x) for x ≤ 0, in a form that vectorises: a Taylor series for x/128, squared seven times."""
    x = (x if x > -40.0 else -40.0) / 128
    series = 1 / 720 + x * (1 / 5040 + x * (1 / 40320 + x / 362880))
    y = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120 + x * series)))))
    for _ in range(7):
        y *= y
    return y
