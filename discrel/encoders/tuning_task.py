"""What an encoder is tuned to predict, and on which mined examples."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils.class_weight import compute_sample_weight

from discrel.models.matrices import Rows


class TuningTask(NamedTuple):
    rows: Rows
    """Positions among the mined examples."""
    targets: NDArray[Any]
    weights: NDArray[np.float64]

    @classmethod
    def of(cls, mined: pd.DataFrame, column: str = "relation") -> "TuningTask":
        """Predict `column` of every row. The relations weigh the same."""
        weights = compute_sample_weight("balanced", mined["relation"].to_numpy())
        return cls(np.arange(len(mined)), mined[column].to_numpy(), weights)

    def shuffled(self, seed: int) -> "TuningTask":
        """The control: the same text and the same steps, with the targets in random order."""
        order = np.random.default_rng(seed).permutation(len(self.rows))
        return TuningTask(self.rows, self.targets[order], self.weights[order])
