"""Keeping the copies of a tested pair out of the training rows."""

import logging
from collections.abc import Sequence

import numpy as np
import pandas as pd

from discrel.errors import DiscrelError
from discrel.evaluation.pairs import pair_groups
from discrel.evaluation.rows import Fold, rows_of
from discrel.models.matrices import Rows


def without_copies(rows: Rows, tested: Rows, examples: pd.DataFrame) -> Rows:
    """Return those of `rows` that are no copy of a `tested` row, and log how many were."""
    if not len(rows):
        return rows
    pairs = pair_groups(examples, by_document=False)
    is_copy = np.isin(pairs[rows], pairs[tested])
    _log_left_out(int(is_copy.sum()))
    return rows[~is_copy]


def artificial_training_rows(examples: pd.DataFrame) -> Rows:
    """Return the artificial training rows that are no copy of a natural row.

    The copies go whichever fold tests their original, so that all folds can share one artificial model.
    """
    return without_copies(rows_of(examples, "train"), rows_of(examples, "natural"), examples)


def without_leaks(folds: Sequence[Fold], examples: pd.DataFrame) -> list[Fold]:
    """Take out of each fold's training rows the copies of its test pairs.

    Parameters
    ----------
    folds : sequence of Fold
        Folds that were made by hand.
    examples : DataFrame
        The table whose rows they name.

    Returns
    -------
    list of Fold
        The same tests, after training on the rows that remain.

    Examples
    --------
    >>> examples = pd.DataFrame({"left": ["It rained", "We left", "it rained."], "right": "We got wet"})
    >>> (fold,) = without_leaks([Fold(0, 0, np.array([0, 1]), np.array([2]))], examples)
    >>> fold.train.tolist()
    [1]
    """
    pairs = pair_groups(examples, by_document=False)
    mended = []
    left_out: set[int] = set()
    for fold in folds:
        is_copy = np.isin(pairs[fold.train], pairs[fold.test])
        left_out.update(fold.train[is_copy])
        mended.append(fold._replace(train=fold.train[~is_copy]))
    _log_left_out(len(left_out))
    return mended


def require_no_leak(folds: Sequence[Fold], examples: pd.DataFrame) -> None:
    """Refuse folds that train on a pair that they test."""
    pairs = pair_groups(examples, by_document=False)
    for fold in folds:
        leaked = fold.train[np.isin(pairs[fold.train], pairs[fold.test])]
        if len(leaked):
            tested = fold.test[pairs[fold.test] == pairs[leaked[0]]]
            raise DiscrelError(
                f"Fold {fold.fold} of repeat {fold.repeat} trains on row {leaked[0]} and tests on row "
                f"{tested[0]}, which hold the same pair of spans. That would inflate the score. Use a "
                "splitter such as NaturalFolds, or pass your folds through without_leaks."
            )


def _log_left_out(count: int) -> None:
    if count:
        logging.getLogger("discrel").warning(
            f"Training rows that repeat a pair of the test set are left out: {count:,}."
        )
