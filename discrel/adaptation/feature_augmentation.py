"""Feature augmentation (Daumé 2007): a shared copy of each feature, and one for each origin."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.models.any_classifier import fit_copy, split_pipeline
from discrel.models.matrices import side_by_side, take, with_columns


class FeatureAugmentation(Combination):
    """Train on all the rows, a natural x becoming (x, x, 0) and an artificial one (x, 0, x).

    One more column marks the natural rows, which so get their own intercept. New rows count as natural.
    """

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        rows, y = np.concatenate([natural.rows, artificial.rows]), np.concatenate([natural.y, artificial.y])
        X = take(natural.X, rows)
        self.transformers_, classifier = split_pipeline(self.estimator, X, y)
        X = _augmented(self._transformed(X), np.arange(len(rows)) < len(natural))
        return fit_copy(classifier, X, y, np.concatenate([natural.weights, artificial.weights]))

    def _transformed(self, X: Any) -> Any:
        return self.transformers_.transform(X) if self.transformers_ else X

    def _features(self, X: Any) -> Any:
        X = self._transformed(X)
        return _augmented(X, np.ones(np.shape(X)[0], dtype=bool))


def _augmented(X: Any, is_natural: NDArray[np.bool_]) -> Any:
    copies = {"shared": np.ones_like(is_natural), "natural": is_natural, "artificial": ~is_natural}
    return with_columns(side_by_side(X, copies), {"is natural": is_natural})
