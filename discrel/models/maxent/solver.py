"""L-BFGS with backtracking: plain, or on top of an approximate Hessian that is renewed now and then."""

import numpy as np

from discrel.models.compiling import SOURCE_DIGEST, kernel, subroutine
from discrel.models.maxent.curvature import Curvature, divide, estimate_curvature, identity
from discrel.models.maxent.objective import Problem, evaluate

MEMORY = 10


@kernel
def minimise(
    problem: Problem,
    start: np.ndarray,
    max_iter: int,
    negligible: float,
    precondition: bool,
    _cache_key: int = SOURCE_DIGEST,
) -> tuple[np.ndarray, int]:
    """The parameters and the number of iterations, once the next step would gain only `negligible`."""
    point, gradient = start, np.empty_like(start)
    doubts = np.empty(len(problem.labels))
    steps, changes = np.empty((2, MEMORY, *start.shape))
    products = np.empty(MEMORY)
    loss = evaluate(problem, point, gradient, doubts)
    # Without curvature, the slope understates what is left to gain.
    negligible *= 1 if precondition else 1e-4
    curvature, known, renewal = identity(problem), 0, 0
    for iteration in range(max_iter):
        if precondition and iteration == renewal:
            curvature, known, renewal = estimate_curvature(problem, doubts), 0, 3 * iteration + 4
        direction = _direction(gradient, steps, changes, products, known, curvature)
        slope = _dot(gradient, direction)
        if -slope <= negligible:
            return point + precondition * direction, iteration
        length = 1.0 if precondition or known else 1 / np.sqrt(-slope)
        new_gradient = np.empty_like(gradient)
        while True:
            trial = point + length * direction
            new_loss = evaluate(problem, trial, new_gradient, doubts)
            # The last term forgives the rounding of a long sum.
            if new_loss <= loss + 1e-4 * length * slope + 1e-12 * loss or length < 1e-20:
                break
            vertex = -slope * length / (2 * (new_loss - loss - slope * length))
            length *= max(0.1, min(vertex, 0.5))
        at = known % MEMORY
        np.subtract(trial, point, steps[at])
        np.subtract(new_gradient, gradient, changes[at])
        products[at] = _dot(steps[at], changes[at])
        known = known + 1 if products[at] > 0 else 0
        point, gradient, loss = trial, new_gradient, new_loss
    return point, max_iter


@subroutine
def _direction(
    gradient: np.ndarray,
    steps: np.ndarray,
    changes: np.ndarray,
    products: np.ndarray,
    known: int,
    curvature: Curvature,
) -> np.ndarray:
    """The two-loop recursion, over the last of the `known` steps and their changes of gradient."""
    direction = -gradient
    shares = np.empty(MEMORY)
    oldest, newest = max(0, known - MEMORY), (known - 1) % MEMORY
    for number in range(known - 1, oldest - 1, -1):
        at = number % MEMORY
        shares[at] = _dot(steps[at], direction) / products[at]
        _add(direction, -shares[at], changes[at])
    if len(curvature.coupled):
        divide(direction, curvature)
    elif known:
        direction *= products[newest] / _dot(changes[newest], changes[newest])
    for number in range(oldest, known):
        at = number % MEMORY
        _add(direction, shares[at] - _dot(changes[at], direction) / products[at], steps[at])
    return direction


@subroutine
def _add(target: np.ndarray, factor: float, addend: np.ndarray) -> None:
    target, addend = target.ravel(), addend.ravel()
    for at in range(len(target)):
        target[at] += factor * addend[at]


@subroutine
def _dot(one: np.ndarray, other: np.ndarray) -> float:
    """In four running sums, which is fast and yet the same on every processor."""
    a = b = c = d = 0.0
    one, other = one.ravel(), other.ravel()
    for quarter in range(len(one) // 4):
        a += one[4 * quarter] * other[4 * quarter]
        b += one[4 * quarter + 1] * other[4 * quarter + 1]
        c += one[4 * quarter + 2] * other[4 * quarter + 2]
        d += one[4 * quarter + 3] * other[4 * quarter + 3]
    return (a + b) + (c + d)
