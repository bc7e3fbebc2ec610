"""Feature augmentation (Daumé 2007): a shared copy of each feature, and one for each origin."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from discrel.adaptation.base import Combination
from discrel.adaptation.rows import side_by_side, with_columns
from discrel.adaptation.training_set import TrainingSet


class FeatureAugmentation(Combination):
    """Train on all the rows, a natural x becoming (x, x, 0) and an artificial one (x, 0, x).

    One more column marks the natural rows, which so get their own intercept. New rows count as natural.
    """

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        def augment() -> TrainingSet:
            is_natural = ~np.isin(np.arange(artificial.X.shape[0]), artificial.rows)
            X = _augmented(artificial.X, is_natural)
            return TrainingSet(X, artificial.rows, artificial.y, weights=artificial.weights)

        other = artificial.derive("augmented", augment)
        return TrainingSet(other.X, natural.rows, natural.y).joint_model(self.estimator, other, 1, other)

    def _features(self, X: Any) -> Any:
        return _augmented(X, np.ones(np.shape(X)[0], dtype=bool))


def _augmented(X: Any, is_natural: NDArray[np.bool_]) -> Any:
    copies = {"shared": np.ones_like(is_natural), "natural": is_natural, "artificial": ~is_natural}
    return with_columns(side_by_side(X, copies), {"is natural": is_natural})
