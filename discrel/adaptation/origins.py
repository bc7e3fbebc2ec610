"""A classifier of origins, which says how much an artificial row looks like a natural one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from discrel.adaptation.training_set import TrainingSet, settings
from discrel.models.any_classifier import probabilities
from discrel.models.matrices import take

# More artificial rows for each natural one would take longer, and teach the judge little.
MULTIPLE = 5


def naturalness(estimator: Any, natural: TrainingSet, artificial: TrainingSet) -> NDArray[np.float64]:
    """P(natural | x) for each artificial row, if both origins were equally common.

    Each half of the rows is judged by a model that saw only the other half.
    """

    def judge() -> NDArray[np.float64]:
        halves = np.array_split(artificial.shuffled(["halves"]), 2)
        chances = np.empty(len(artificial))
        for seen, judged in (halves, halves[::-1]):
            rows = np.concatenate([natural.rows, artificial.rows[seen[: MULTIPLE * len(natural)]]])
            is_natural = (np.arange(len(rows)) < len(natural)).astype(int)
            model = TrainingSet(artificial.X, rows, is_natural, balance=True).model(estimator)
            chances[judged] = probabilities(model, take(artificial.X, artificial.rows[judged]))[:, 1]
        return chances

    return natural.derive(("naturalness", artificial, settings(estimator)), judge)
