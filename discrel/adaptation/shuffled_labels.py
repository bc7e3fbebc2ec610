"""A control: the same artificial rows, with nothing left to learn from their labels."""

import numpy as np

from discrel.adaptation.selection import Wrapper
from discrel.adaptation.training_set import TrainingSet
from discrel.protocols import Classifier


class ShuffledLabels(Wrapper):
    """A control that gives a method the artificial labels in random order.

    Each row keeps its importance. Inside a `ConfidenceSelection` it shuffles after the selection, so that the
    sizes stay the same.

    Parameters
    ----------
    method : classifier
        The method that learns from the rows, such as `Union(MaxEnt())`.
    seed : int
        The seed of the shuffle.

    Examples
    --------
    >>> from discrel import MaxEnt, Union
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = ShuffledLabels(Union(MaxEnt())).fit(X, y, origin)
    >>> len(model.selected_)
    16
    """

    def __init__(self, method: Classifier, seed: int = 0) -> None:
        self.method = method
        self.seed = seed

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        """Return all the artificial rows, with their labels shuffled."""
        return artificial.derive(("shuffled", self.seed), lambda: self._relabelled(artificial))

    def _relabelled(self, artificial: TrainingSet) -> TrainingSet:
        # Each class takes a stretch of the random order, so that one more row moves only their borders.
        labels = np.empty_like(artificial.y)
        labels[artificial.shuffled([self.seed, "labels"])] = artificial.y[np.argsort(artificial.codes)]
        return artificial.part(np.arange(len(artificial)), y=labels)
