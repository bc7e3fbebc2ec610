"""AddPred (Braud and Denis 2014, §3.2): the artificial model's prediction as a feature."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.models.any_classifier import fit_copy, split_pipeline
from discrel.models.matrices import with_columns


class AddPred(Combination):
    """Train on the natural rows, with x extended by an indicator of the artificial model's label for x.

    Attributes:
        artificial_model_: the model of the artificial rows. Its classes name the new columns.
    """

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        self.artificial_model_ = artificial.model(self.estimator)
        X = natural.features()
        self.transformers_, classifier = split_pipeline(self.estimator, X, natural.y)
        return fit_copy(classifier, self._features(X), natural.y)

    def _features(self, X: Any) -> Any:
        names = [f"artificial model: {label}" for label in self.artificial_model_.classes_]
        own = self.transformers_.transform(X) if self.transformers_ else X
        return with_columns(own, dict(zip(names, self._opinion(X).T, strict=True)))

    def _opinion(self, X: Any) -> NDArray[Any]:
        return np.asarray(self.artificial_model_.predict(X))[:, None] == self.artificial_model_.classes_
