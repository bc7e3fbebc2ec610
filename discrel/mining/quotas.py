"""How many examples to take for each relation from each source."""

import numpy as np
from numpy.typing import NDArray

# The mix of sources has settled long before this.
MIXING_ROUNDS = 50


def share_out(total: int, supply: NDArray[np.int64], weights: NDArray[np.float64]) -> NDArray[np.int64]:
    """Split `total` in proportion to `weights`. What one part cannot supply goes to the others."""
    target = min(total, supply.sum())
    taken = np.zeros_like(supply)
    while taken.sum() < target:
        remaining = target - taken.sum()
        # Even a part of weight zero must give once the others are spent.
        open_weights = np.where(taken < supply, weights + 1e-9, 0)
        exact_shares = remaining * open_weights / open_weights.sum()
        shares = exact_shares.astype(np.int64)
        if not shares.any():
            # Only fractions are left, and the largest are rounded up.
            shares[np.argsort(-exact_shares, kind="stable")[:remaining]] = 1
        taken = np.minimum(taken + shares, supply)
    return taken


def quotas(supply: NDArray[np.int64], total: int, *, balanced: bool) -> NDArray[np.int64]:
    """Return counts by relation (rows) and source (columns), within `supply`.

    Relations are as even as supply allows, or exactly even if `balanced`. All aim at one mix of sources,
    so that genre says little about the label. That mix drifts toward what the scarce relations can offer.
    """
    n_relations = len(supply)
    available = supply.sum(axis=1)
    if balanced:
        sizes = np.full(n_relations, min(total // n_relations, available.min()))
    else:
        sizes = share_out(total, available, np.ones(n_relations))

    counts = supply
    for _ in range(MIXING_ROUNDS):
        mix = counts.sum(axis=0) / max(counts.sum(), 1)
        counts = np.array([share_out(size, row, mix) for size, row in zip(sizes, supply, strict=True)])
    return counts
