"""AddPred (Braud and Denis 2014, §3.2): the artificial model's prediction as a feature."""

import numpy as np
from numpy.typing import NDArray

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.models.any_classifier import fit_copy, split_pipeline
from discrel.models.matrices import with_columns
from discrel.protocols import FeatureTable, Predictor


class AddPred(Combination):
    """A classifier of the natural rows, with x extended by an indicator of the artificial model's label.

    Parameters
    ----------
    estimator : classifier
        Any scikit-learn classifier or pipeline.

    Attributes
    ----------
    artificial_model_ : classifier
        The model of the artificial rows. Its classes name the new columns.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> X, y = np.array([[-1], [1]] * 10), ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = AddPred(MaxEnt()).fit(X, y, origin)
    >>> model.predict(X[1:2]).tolist()
    ['contrast']
    """

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        self.artificial_model_: Predictor = artificial.model(self.estimator)
        X = natural.features()
        self.transformers_, classifier = split_pipeline(self.estimator, X, natural.y)
        return fit_copy(classifier, self._features(X), natural.y)

    def _features(self, X: FeatureTable) -> FeatureTable:
        names = [f"artificial model: {label}" for label in self.artificial_model_.classes_]
        added = dict(zip(names, self._opinion(X).T, strict=True))
        if self.transformers_:
            X = self.transformers_.transform(X)
        return with_columns(X, added)

    def _opinion(self, X: FeatureTable) -> NDArray[np.generic]:
        """Return what the artificial model makes of each row, with a column for each of its classes."""
        predicted = np.asarray(self.artificial_model_.predict(X))
        return predicted[:, None] == self.artificial_model_.classes_
