"""AddPred (Braud and Denis 2014, §3.2): the artificial model's prediction as a feature."""

from typing import Any

from numpy.typing import NDArray
from sklearn.base import clone

from discrel.adaptation.base import Combination
from discrel.adaptation.rows import with_columns
from discrel.adaptation.training_set import TrainingSet


class AddPred(Combination):
    """Train on the natural rows, with x extended by an indicator of the artificial model's label for x.

    Attributes
    ----------
    artificial_model_ : the base estimator, fitted on the artificial rows. Its classes name the new columns.
    """

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        self.artificial_model_ = artificial.model(self.estimator)
        return clone(self.estimator).fit(self._features(natural.features()), natural.y)

    def _features(self, X: Any) -> Any:
        names = [f"artificial model: {label}" for label in self.artificial_model_.classes_]
        return with_columns(X, dict(zip(names, self._opinion(X).T, strict=True)))

    def _opinion(self, X: Any) -> NDArray[Any]:
        return self.artificial_model_.predict(X)[:, None] == self.artificial_model_.classes_
