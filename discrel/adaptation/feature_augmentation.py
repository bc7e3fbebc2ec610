"""Feature augmentation (Daumé 2007): a shared copy of each feature, and one for each origin."""

import numpy as np
from numpy.typing import NDArray

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.models.any_classifier import fit_copy, split_pipeline
from discrel.models.matrices import side_by_side, take, with_columns
from discrel.protocols import FeatureTable, Predictor


class FeatureAugmentation(Combination):
    """A classifier of all the rows, in which a natural x becomes (x, x, 0) and an artificial one (x, 0, x).

    One more column marks the natural rows, which so get their own intercept. New rows count as natural.

    Parameters
    ----------
    estimator : classifier
        Any scikit-learn classifier or pipeline.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> X, y = np.array([[-1], [1]] * 10), ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = FeatureAugmentation(MaxEnt()).fit(X, y, origin)
    >>> model.predict(X[1:2]).tolist()
    ['contrast']
    """

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        X = take(natural.X, np.concatenate([natural.rows, artificial.rows]))
        y = np.concatenate([natural.y, artificial.y])
        weights = np.concatenate([natural.weights, artificial.weights])
        is_natural = np.repeat([True, False], [len(natural), len(artificial)])
        self.transformers_, classifier = split_pipeline(self.estimator, X, y)
        return fit_copy(classifier, _augmented(self._transformed(X), is_natural), y, weights)

    def _transformed(self, X: FeatureTable) -> FeatureTable:
        return self.transformers_.transform(X) if self.transformers_ else X

    def _features(self, X: FeatureTable) -> FeatureTable:
        transformed = self._transformed(X)
        return _augmented(transformed, is_natural=np.ones(np.shape(transformed)[0], dtype=bool))


def _augmented(X: FeatureTable, is_natural: NDArray[np.bool_]) -> FeatureTable:
    copies = {"shared": np.ones_like(is_natural), "natural": is_natural, "artificial": ~is_natural}
    return with_columns(side_by_side(X, copies), {"is natural": is_natural})
