"""What an encoder is tuned to predict, and on which mined examples."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils.class_weight import compute_sample_weight

from discrel.models.matrices import Rows
from discrel.protocols import Labels


class TuningTask(NamedTuple):
    """Some mined examples, each with a target and a weight."""

    rows: Rows
    """Positions among the mined examples."""
    targets: Labels
    weights: NDArray[np.float64]

    @classmethod
    def of(cls, mined: pd.DataFrame) -> "TuningTask":
        """Make the task of predicting every row's relation, with the relations weighing the same."""
        relations = mined["relation"].to_numpy()
        return cls(np.arange(len(mined)), relations, compute_sample_weight("balanced", relations))

    def shuffled(self, seed: int) -> "TuningTask":
        """Make the control: the same text and the same steps, with the targets in random order."""
        order = np.random.default_rng(seed).permutation(len(self.rows))
        return TuningTask(self.rows, self.targets[order], self.weights[order])
