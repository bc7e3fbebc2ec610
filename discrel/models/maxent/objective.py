"""The penalised log loss and its gradient.

K labels need only K - 1 scores, since adding a constant to all of them changes nothing. So the parameters
are the weights of K - 1 orthonormal *contrasts* between the labels. They form a matrix, with a row for each
feature and a last row for the intercept. Its columns, the *lanes*, are the contrasts, padded with zeros to
whole vectors. In NumPy, `evaluate` would read:

    scores = (X @ parameters[:-1] + parameters[-1]) @ contrasts.T
    errors = weights[:, None] * (softmax(scores) - one_hot(labels))
    gradient[:-1] = X.T @ errors @ contrasts + penalty * (parameters - centre)[:-1]
    gradient[-1] = (errors @ contrasts).sum(axis=0)

It takes the rows a batch at a time, which stays in the processor's cache. Within a batch, each loop does one
simple thing and runs over the rows innermost, so that LLVM can turn it into vector instructions.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from discrel.models.compiling import subroutine
from discrel.models.maxent.lanes import gather, scatter
from discrel.protocols import Floats

BATCH = 256
# The intercept's row in the parameters.
INTERCEPT = -1


class Problem(NamedTuple):
    """The training data and the penalty of one fit."""

    # X, as a CSR matrix with sorted indices. Row r has the entries range(starts[r], starts[r + 1]).
    starts: NDArray[np.int64]
    indices: NDArray[np.int32]
    values: Floats
    # For each row.
    labels: NDArray[np.intp]
    weights: Floats
    # By label and lane.
    contrasts: Floats
    penalty: float
    # The parameters at which the penalty is zero.
    centre: Floats


@subroutine
def evaluate(problem: Problem, parameters: Floats, gradient: Floats, doubts: Floats) -> float:
    """Return the loss. Also fill in the gradient, and each row's doubt about its label: 1 - Σ p²."""
    starts, indices, values, labels, weights, contrasts, penalty, centre = problem
    n_labels, n_lanes = contrasts.shape
    loss = _start_from_penalty(parameters, centre, penalty, gradient)

    # One batch in three layouts. They hold its scores on the way in, and its errors on the way back.
    by_row = np.empty((BATCH, n_lanes))
    by_lane = np.empty((n_lanes, BATCH))
    by_label = np.empty((n_labels, BATCH))
    scratch = np.empty(BATCH)
    for first in range(0, len(labels), BATCH):
        size = min(BATCH, len(labels) - first)
        batch = slice(first, first + size)

        for row in range(size):
            gather(by_row, row, parameters, indices, values, starts[first + row], starts[first + row + 1])
        for lane in range(n_lanes):
            intercept = parameters[INTERCEPT, lane]
            for row in range(size):
                by_lane[lane, row] = by_row[row, lane] + intercept
        _multiply(by_label, contrasts, by_lane, size)

        loss += _scores_to_errors(by_label, labels[batch], weights[batch], doubts[batch], scratch)

        _multiply(by_lane, contrasts.T, by_label, size)
        for lane in range(n_lanes):
            total_error = 0.0
            for row in range(size):
                by_row[row, lane] = by_lane[lane, row]
                total_error += by_lane[lane, row]
            gradient[INTERCEPT, lane] += total_error
        for row in range(size):
            scatter(by_row, row, gradient, indices, values, starts[first + row], starts[first + row + 1])
    return loss


@subroutine
def _start_from_penalty(parameters: Floats, centre: Floats, penalty: float, gradient: Floats) -> float:
    """Return the penalty's part of the loss, and set the gradient to its part. The intercept has none."""
    loss = 0.0
    for lane in range(parameters.shape[1]):
        gradient[INTERCEPT, lane] = 0
        for feature in range(len(parameters) - 1):
            offset = parameters[feature, lane] - centre[feature, lane]
            gradient[feature, lane] = penalty * offset
            loss += penalty / 2 * offset**2
    return loss


@subroutine
def _multiply(result: Floats, left: Floats, right: Floats, n_columns: int) -> None:
    """Do `result[:, :n_columns] = left @ right[:, :n_columns]`."""
    for line in range(len(left)):
        for column in range(n_columns):
            result[line, column] = 0
        for inner in range(len(right)):
            factor = left[line, inner]
            # About half of the contrasts are zero.
            if factor != 0:
                for column in range(n_columns):
                    result[line, column] += factor * right[inner, column]


@subroutine
def _scores_to_errors(
    scores: Floats, labels: NDArray[np.intp], weights: Floats, doubts: Floats, scratch: Floats
) -> float:
    """Return a batch's loss, and replace its scores, by label and row, with the loss's derivatives.

    With a row's highest score subtracted, its loss is weight × (log Σ exp(score) - its label's score).
    """
    n_labels, n_rows = len(scores), len(labels)
    _subtract_highest(scores, n_rows, scratch)
    loss = 0.0
    for row in range(n_rows):
        loss -= weights[row] * scores[labels[row], row]

    normalisers = scratch
    for row in range(n_rows):
        normalisers[row] = 0
        doubts[row] = 1
    for label in range(n_labels):
        for row in range(n_rows):
            scores[label, row] = _exp(scores[label, row])
            normalisers[row] += scores[label, row]

    for label in range(n_labels):
        for row in range(n_rows):
            probability = scores[label, row] / normalisers[row]
            doubts[row] -= probability**2
            scores[label, row] = weights[row] * probability
    for row in range(n_rows):
        loss += weights[row] * np.log(normalisers[row])
        scores[labels[row], row] -= weights[row]
    return loss


@subroutine
def _subtract_highest(scores: Floats, n_rows: int, highest: Floats) -> None:
    """Lower each row's scores until the highest is 0, so that no exponential overflows."""
    for row in range(n_rows):
        highest[row] = scores[0, row]
    for label in range(1, len(scores)):
        for row in range(n_rows):
            # Unlike `max`, this compiles to vector instructions.
            highest[row] = scores[label, row] if scores[label, row] > highest[row] else highest[row]
    for label in range(len(scores)):
        for row in range(n_rows):
            scores[label, row] -= highest[row]


@subroutine
def _exp(x: float) -> float:
    """Return exp(x) for x ≤ 0, in a form that vectorises: a Taylor series for x/128, squared seven times."""
    # Below -40, the result is lost in any sum with 1.
    x = (x if x > -40.0 else -40.0) / 128
    high_terms = 1 / 720 + x * (1 / 5040 + x * (1 / 40320 + x / 362880))
    power = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120 + x * high_terms)))))
    for _ in range(7):
        power *= power
    return power
