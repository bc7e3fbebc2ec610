"""Rows of the table that `experiment_examples` gives, by position: those of a part, and those of a fold."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from discrel.models.matrices import Rows


class Fold(NamedTuple):
    """One split: the numbers of its repeat and of itself, and the positions of its training and test rows.

    Examples
    --------
    >>> Fold(repeat=0, fold=0, train=np.array([0, 2]), test=np.array([1])).rows.tolist()
    [0, 2, 1]
    """

    repeat: int
    fold: int
    train: Rows
    test: Rows

    @property
    def rows(self) -> Rows:
        """The training rows, followed by the test rows."""
        return np.concatenate([self.train, self.test])


def rows_of(examples: pd.DataFrame, part: str) -> Rows:
    """Return the positions of the rows of one part.

    Parameters
    ----------
    examples : DataFrame
        The examples. Without a column `part`, all the artificial rows are for training.
    part : str
        "natural", or for the artificial rows "train", "dev", "test" or "spare".

    Returns
    -------
    ndarray
        The positions, in the order of the table.

    Examples
    --------
    >>> rows_of(pd.DataFrame({"part": ["natural", "train", "dev", "train"]}), "train").tolist()
    [1, 3]
    """
    if "part" in examples:
        return np.flatnonzero(examples["part"] == part)
    return np.flatnonzero(origins(examples).replace("artificial", "train") == part)


def origins(examples: pd.DataFrame) -> pd.Series:
    """Return "natural" or "artificial" for each row.

    In a table without the column `origin`, the `part` tells. Without either, all rows are natural.
    """
    if "origin" in examples:
        return examples["origin"]
    if "part" in examples:
        return examples["part"].where(examples["part"] == "natural", "artificial")
    return pd.Series("natural", examples.index)
