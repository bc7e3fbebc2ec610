"""A classifier of origins, which says how much an artificial row looks like a natural one."""

import numpy as np

from discrel.adaptation.training_set import TrainingSet, settings
from discrel.models.any_classifier import probabilities
from discrel.models.matrices import Rows, take
from discrel.protocols import Classifier, Floats

# More artificial rows for each natural one would take longer, and teach the judge little.
MULTIPLE = 5


def naturalness(estimator: Classifier, natural: TrainingSet, artificial: TrainingSet) -> Floats:
    """Return P(natural | x) for each artificial row, if both origins were equally common.

    Each half of the rows is judged by a model that saw only the other half.
    """

    def judge(judged: Rows, seen: Rows) -> Floats:
        seen = seen[: MULTIPLE * len(natural)]
        rows = np.concatenate([natural.rows, artificial.rows[seen]])
        is_natural = np.repeat([1, 0], [len(natural), len(seen)])
        model = TrainingSet(artificial.X, rows, is_natural, balance=True).model(estimator)
        return probabilities(model, take(artificial.X, artificial.rows[judged]))[:, 1]

    def judge_both_halves() -> Floats:
        first, second = np.array_split(artificial.shuffled(["halves"]), 2)
        chances = np.empty(len(artificial))
        chances[second] = judge(second, seen=first)
        chances[first] = judge(first, seen=second)
        return chances

    return natural.derive(("naturalness", artificial, settings(estimator)), judge_both_halves)
