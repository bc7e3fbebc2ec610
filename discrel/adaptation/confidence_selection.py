"""Confidence selection (Braud and Denis 2014, §6.3): drop the artificial examples that may be noise."""

from numbers import Real

import numpy as np
from sklearn.utils import check_scalar

from discrel.adaptation.selection import NothingSelectedError, Selection
from discrel.adaptation.training_set import TrainingSet, settings
from discrel.models.any_classifier import probabilities
from discrel.protocols import Classifier, Floats

CONFIDENCES = ("label", "prediction")


class ConfidenceSelection(Selection):
    """A filter that keeps the artificial rows of which the artificial model is confident.

    Each class is then cut at random to the size of the smallest.

    Parameters
    ----------
    method : classifier
        The method that learns from the rows, such as `Union(MaxEnt())`.
    threshold : float
        The confidence that a row must exceed.
    confidence : str
        The probability of the row's own "label", or that of the model's "prediction", whichever label it is.
    seed : int
        The seed of the draw.

    Examples
    --------
    >>> from discrel import MaxEnt, Union
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = ConfidenceSelection(Union(MaxEnt()), threshold=0.7).fit(X, y, origin)
    >>> len(model.selected_)
    16
    """

    def __init__(
        self, method: Classifier, threshold: float = 0.5, confidence: str = "label", seed: int = 0
    ) -> None:
        self.method = method
        self.threshold = threshold
        self.confidence = confidence
        self.seed = seed

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        """Return the confident artificial rows, in classes of equal size."""
        check_scalar(self.threshold, "threshold", Real, min_val=0, max_val=1)
        if self.confidence not in CONFIDENCES:
            raise ValueError(f"confidence must be one of {', '.join(CONFIDENCES)}, not {self.confidence!r}.")
        judge = settings(self.estimator), self.confidence
        confidences = artificial.derive(("confidences", judge), lambda: self._confidences(artificial))
        return artificial.derive(
            ("confident part", judge, self.threshold, self.seed),
            lambda: self._confident_part(artificial, confidences),
        )

    def _confidences(self, artificial: TrainingSet) -> Floats:
        chances = probabilities(artificial.model(self.estimator), artificial.features())
        if self.confidence == "prediction":
            return chances.max(axis=1)
        return chances[np.arange(len(artificial)), artificial.codes]

    def _confident_part(self, artificial: TrainingSet, confidences: Floats) -> TrainingSet:
        confident = np.flatnonzero(confidences > self.threshold)
        counts = np.bincount(artificial.codes[confident], minlength=len(artificial.classes))
        if counts.min() == 0:
            lacking = artificial.classes[counts.argmin()]
            raise NothingSelectedError(
                f"No artificial row of class {lacking} passes the threshold {self.threshold}."
            )
        return artificial.part(confident).even_part(counts.min() * len(counts), self.seed)
