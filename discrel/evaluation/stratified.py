"""Stratified folds of whole groups, which change little when one example does.

Scikit-learn's stratified splitters shuffle the rows, or place each group in the light of all before it. One
more example then gives wholly new folds. Here a group's own digest names its fold, and only as many groups
move as it takes to even the folds out.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.models.matrices import Rows

# Weights are whole numbers, so that rounding never decides between two equally good moves.
WEIGHT_SCALE = 2**30


def stratified_folds(relations: pd.Series, group_digests: NDArray[np.uint64], n_folds: int) -> Rows:
    """Return the number of each row's fold. Rows with the same digest are a group, and share a fold.

    No fold is empty, if there are at least `n_folds` groups.
    """
    digests, group_of_row = np.unique(group_digests, return_inverse=True)
    codes, classes = pd.factorize(relations)
    counts = np.zeros((len(digests), len(classes)), dtype=np.int64)
    np.add.at(counts, (group_of_row, codes), 1)
    # The groups' sizes are evened out too, as if they were one more relation.
    counts = np.column_stack([counts, counts.sum(axis=1)])
    first_folds = (digests % np.uint64(n_folds)).astype(np.intp)
    return _evened_out(first_folds, counts, n_folds)[group_of_row]


def _evened_out(first_folds: Rows, counts: NDArray[np.int64], n_folds: int) -> Rows:
    """Move one group at a time, always the one that helps most, until none helps.

    `counts` has a row for each group. Unevenness is the χ² statistic of the folds' counts. Up to a constant,
    that is the sum of their squares, each divided by its column's total.
    """
    fold_of_group = first_folds.copy()
    in_fold = np.zeros((n_folds, counts.shape[1]), dtype=np.int64)
    np.add.at(in_fold, fold_of_group, counts)
    weighted = counts * (WEIGHT_SCALE // counts.sum(axis=0))
    while True:
        # Up to a factor, a group adds to a fold's squares the product of its counts with the others' there.
        cost_of_staying = (weighted * (in_fold[fold_of_group] - counts)).sum(axis=1)
        cost_of_joining = weighted @ in_fold.T
        gains = cost_of_staying[:, None] - cost_of_joining
        group, fold = divmod(int(gains.argmax()), n_folds)
        if gains[group, fold] <= 0:
            return fold_of_group
        in_fold[fold_of_group[group]] -= counts[group]
        in_fold[fold] += counts[group]
        fold_of_group[group] = fold
