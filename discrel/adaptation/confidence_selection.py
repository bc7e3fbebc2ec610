"""Confidence selection (Braud and Denis 2014, §6.3): drop the artificial examples that may be noise."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_scalar

from discrel.adaptation.selection import NothingSelectedError, Selection
from discrel.adaptation.training_set import TrainingSet, settings
from discrel.models.any_classifier import probabilities

CONFIDENCES = ("label", "prediction")


class ConfidenceSelection(Selection):
    """Run `method` on the artificial rows where the artificial model's confidence exceeds `threshold`.

    The confidence is the probability of the row's own "label", or of the model's "prediction", whichever
    label that is. Each class is then cut at random to the size of the smallest.
    """

    def __init__(self, method: Any, threshold: float = 0.5, confidence: str = "label", seed: int = 0) -> None:
        self.method = method
        self.threshold = threshold
        self.confidence = confidence
        self.seed = seed

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        check_scalar(self.threshold, "threshold", Real, min_val=0, max_val=1)
        if self.confidence not in CONFIDENCES:
            raise ValueError(f"confidence must be one of {', '.join(CONFIDENCES)}, not {self.confidence!r}.")
        key = settings(self.estimator), self.confidence
        confidences = artificial.derive(("confidences", *key), lambda: self._confidences(artificial))
        return artificial.derive(
            ("confident part", *key, self.threshold, self.seed),
            lambda: self._rebalanced(artificial, confidences),
        )

    def _confidences(self, artificial: TrainingSet) -> NDArray[np.float64]:
        chances = probabilities(artificial.model(self.estimator), artificial.features())
        if self.confidence == "prediction":
            return chances.max(axis=1)
        return chances[np.arange(len(artificial)), artificial.codes]

    def _rebalanced(self, artificial: TrainingSet, confidences: NDArray[np.float64]) -> TrainingSet:
        confident = np.flatnonzero(confidences > self.threshold)
        counts = np.bincount(artificial.codes[confident], minlength=len(artificial.classes))
        if not counts.all():
            lacking = artificial.classes[counts.argmin()]
            raise NothingSelectedError(
                f"No artificial row of class {lacking} passes the threshold {self.threshold}."
            )
        return artificial.part(confident).even_part(counts.min() * len(counts), self.seed)
