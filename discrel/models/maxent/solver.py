"""L-BFGS with backtracking: plain, or preconditioned by an approximate Hessian that is renewed now and then.

L-BFGS remembers its last few steps, and how the gradient changed over each. From those it corrects a first
guess of the Hessian. The plain solver guesses a multiple of the identity, and the preconditioned one takes
the guess from `curvature`.
"""

from typing import NamedTuple

import numpy as np

from discrel.models.compiling import SOURCE_DIGEST, kernel, subroutine
from discrel.models.maxent.curvature import Curvature, divide, estimate_curvature, no_curvature
from discrel.models.maxent.objective import Problem, evaluate
from discrel.protocols import Floats

# How many steps are remembered.
MEMORY = 10
# A step must gain this share of what its slope promises. That is Armijo's rule.
_SUFFICIENT_GAIN = 1e-4
# The relative error that rounding may leave in the loss, which is a long sum.
_ROUNDING = 1e-12
_SHORTEST_STEP = 1e-20


class History(NamedTuple):
    """The last steps. Step number n is at the position n % MEMORY."""

    steps: Floats
    gradient_changes: Floats
    # The dot product of each step with its change of gradient.
    products: Floats


@kernel
def minimise(
    problem: Problem,
    start: Floats,
    max_iter: int,
    negligible_gain: float,
    precondition: bool,
    _cache_key: int = SOURCE_DIGEST,
) -> tuple[Floats, int]:
    """Return the parameters and the number of iterations, once the next step would gain next to nothing."""
    if not precondition:
        # Without curvature, the slope understates what is left to gain.
        negligible_gain *= 1e-4
    point = start
    gradient = np.empty_like(start)
    doubts = np.empty(len(problem.labels))
    loss = evaluate(problem, point, gradient, doubts)

    history_shape = (MEMORY, start.shape[0], start.shape[1])
    history = History(np.empty(history_shape), np.empty(history_shape), np.empty(MEMORY))
    # The number of steps since the history was last emptied.
    n_steps = 0
    curvature = no_curvature(problem)
    next_renewal = 0
    for iteration in range(max_iter):
        if precondition and iteration == next_renewal:
            # The curvature changes less and less, so this is at the iterations 0, 4, 16, 52 and so on.
            curvature = estimate_curvature(problem, doubts)
            next_renewal = 3 * iteration + 4
            n_steps = 0

        direction = _direction(gradient, history, n_steps, curvature)
        slope = _dot(gradient, direction)
        if -slope <= negligible_gain:
            # A preconditioned step has about the right length, so it can be taken untested.
            return (point + direction if precondition else point), iteration

        # A bare gradient says nothing of how far to go, so the first trial then moves a distance of 1.
        length = 1.0 if precondition or n_steps > 0 else 1 / np.sqrt(-slope)
        new_gradient = np.empty_like(gradient)
        while True:
            new_point = point + length * direction
            new_loss = evaluate(problem, new_point, new_gradient, doubts)
            acceptable_loss = loss + _SUFFICIENT_GAIN * length * slope + _ROUNDING * loss
            if new_loss <= acceptable_loss or length < _SHORTEST_STEP:
                break
            # Go to the lowest point of the parabola that fits both losses and the slope, within limits.
            lowest_at = -slope * length / (2 * (new_loss - loss - slope * length))
            length *= max(0.1, min(lowest_at, 0.5))

        newest = n_steps % MEMORY
        np.subtract(new_point, point, history.steps[newest])
        np.subtract(new_gradient, gradient, history.gradient_changes[newest])
        history.products[newest] = _dot(history.steps[newest], history.gradient_changes[newest])
        # The loss is convex, so only rounding makes a product of 0 or less. It would spoil the history.
        n_steps = n_steps + 1 if history.products[newest] > 0 else 0
        point, gradient, loss = new_point, new_gradient, new_loss
    return point, max_iter


@subroutine
def _direction(gradient: Floats, history: History, n_steps: int, curvature: Curvature) -> Floats:
    """Return -H⁻¹ `gradient`, by the two-loop recursion of L-BFGS."""
    steps, gradient_changes, products = history
    oldest_number = max(0, n_steps - MEMORY)
    direction = -gradient

    alphas = np.empty(MEMORY)
    for number in range(n_steps - 1, oldest_number - 1, -1):
        position = number % MEMORY
        alphas[position] = _dot(steps[position], direction) / products[position]
        _add_multiple(direction, -alphas[position], gradient_changes[position])

    # Apply the first guess of H⁻¹.
    if len(curvature.coupled) > 0:
        divide(direction, curvature)
    elif n_steps > 0:
        newest = (n_steps - 1) % MEMORY
        direction *= products[newest] / _dot(gradient_changes[newest], gradient_changes[newest])

    for number in range(oldest_number, n_steps):
        position = number % MEMORY
        beta = _dot(gradient_changes[position], direction) / products[position]
        _add_multiple(direction, alphas[position] - beta, steps[position])
    return direction


@subroutine
def _add_multiple(target: Floats, factor: float, addend: Floats) -> None:
    """Do `target += factor * addend`, without a temporary array."""
    target, addend = target.ravel(), addend.ravel()
    for index in range(len(target)):
        target[index] += factor * addend[index]


@subroutine
def _dot(one: Floats, other: Floats) -> float:
    """Return the sum of `one * other`. Their size is a multiple of four, as the lanes are.

    Four running sums are fast, and unlike BLAS give the same bits on every processor.
    """
    one, other = one.ravel(), other.ravel()
    sum_0 = sum_1 = sum_2 = sum_3 = 0.0
    for group in range(len(one) // 4):
        sum_0 += one[4 * group] * other[4 * group]
        sum_1 += one[4 * group + 1] * other[4 * group + 1]
        sum_2 += one[4 * group + 2] * other[4 * group + 2]
        sum_3 += one[4 * group + 3] * other[4 * group + 3]
    return (sum_0 + sum_1) + (sum_2 + sum_3)
