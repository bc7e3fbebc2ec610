"""Random draws that follow the examples' ids, so that one changed example changes one row of a draw.

A shuffle depends on the number and the order of the rows, and so is a new one whenever either changes.
Here each id gets its own random number, from a digest of that id and the seed.
"""

import hashlib
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Seed = int | Sequence[int | str]


def ids_of(examples: pd.DataFrame) -> pd.Series:
    """Return the column `id`, or the index of a table that has none."""
    return examples["id"] if "id" in examples else examples.index.to_series()


def digests(ids: ArrayLike, seed: Seed) -> NDArray[np.uint64]:
    """Return a random 64-bit number for each id, which depends on that id and the seed alone.

    The ids are strings or integers. A seed may have several parts, such as `[seed, "folds", repeat]`.
    Name the draw's purpose among them, since two draws with one seed put the same ids first.
    """
    seed_text = ",".join(str(part) for part in np.atleast_1d(seed))
    salt = np.uint64(int.from_bytes(hashlib.sha256(seed_text.encode()).digest()[:8]))
    values = np.asarray(ids)
    if values.dtype.kind not in "iu":
        values = values.astype(object)
    return pd.util.hash_array(pd.util.hash_array(values, categorize=False) ^ salt)


def digest_order(ids: ArrayLike, seed: Seed) -> NDArray[np.intp]:
    """Return the positions of `ids` in a random order. Two ids keep their order whatever the others are.

    Parameters
    ----------
    ids : array-like
        Strings or integers.
    seed : int or sequence of int
        Another seed gives an independent order.

    Returns
    -------
    numpy.ndarray

    Examples
    --------
    >>> digest_order(["a", "b", "c"], seed=0).tolist()
    [2, 1, 0]
    """
    return np.argsort(digests(ids, seed), kind="stable")


def digest_fractions(ids: ArrayLike, seed: Seed) -> NDArray[np.float64]:
    """Return a random number for each id, uniform from 0 up to but not including 1."""
    # A float holds 53 bits exactly.
    return (digests(ids, seed) >> np.uint64(11)) / 2**53
