"""What an encoder is tuned to predict, and on which mined examples."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.adaptation.rows import Rows
from discrel.adaptation.training_set import TrainingSet


class Lesson(NamedTuple):
    rows: Rows
    """Positions among the mined examples."""
    targets: NDArray[Any]
    weights: NDArray[np.float64]

    @classmethod
    def of(cls, mined: pd.DataFrame, column: str = "relation") -> "Lesson":
        """Predict `column` of every row. The relations weigh the same."""
        rows = np.arange(len(mined))
        even = TrainingSet(None, rows, mined["relation"].to_numpy(), balance=True)
        return cls(rows, mined[column].to_numpy(), even.weights)

    def shuffled(self, seed: int) -> "Lesson":
        """The control: the same text and the same steps, with the targets in random order."""
        order = np.random.default_rng(seed).permutation(len(self.rows))
        return Lesson(self.rows, self.targets[order], self.weights[order])
