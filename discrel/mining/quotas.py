"""How many examples to take for each relation from each source."""

import numpy as np
from numpy.typing import NDArray


def share_out(total: int, supply: NDArray[np.int64], weights: NDArray[np.float64]) -> NDArray[np.int64]:
    """`total` split in proportion to `weights`, where what one part cannot supply goes to the others."""
    taken = np.zeros_like(supply)
    while (left := min(total, supply.sum()) - taken.sum()) > 0:
        open_weights = np.where(taken < supply, weights + 1e-9, 0)
        exact = left * open_weights / open_weights.sum()
        more = exact.astype(np.int64)
        if not more.any():
            more[np.argsort(-exact, kind="stable")[:left]] = 1
        taken = np.minimum(taken + more, supply)
    return taken


def quotas(supply: NDArray[np.int64], total: int, *, balanced: bool) -> NDArray[np.int64]:
    """Counts by relation (rows) and source (columns), within `supply`.

    Relations are as even as supply allows, or exactly even if `balanced`. All aim at one mix of sources,
    so that genre says little about the label. That mix drifts toward what the scarce relations can offer.
    """
    available = supply.sum(axis=1)
    if balanced:
        sizes = np.full(len(supply), min(total // len(supply), available.min()))
    else:
        sizes = share_out(total, available, np.ones(len(supply)))
    mix = supply.sum(axis=0) / max(supply.sum(), 1)
    for _ in range(50):
        counts = np.array([share_out(size, row, mix) for size, row in zip(sizes, supply, strict=True)])
        mix = counts.sum(axis=0) / max(counts.sum(), 1)
    return counts
