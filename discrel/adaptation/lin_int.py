"""LinInt (Braud and Denis 2014, §3.2): interpolate between the two basic models."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_scalar

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.models.any_classifier import probabilities


class LinInt(Combination):
    """P(y | x) = α · P_artificial(y | x) + (1 - α) · P_natural(y | x)"""

    def __init__(self, estimator: Any, alpha: float = 0.5) -> None:
        self.estimator = estimator
        self.alpha = alpha

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        check_scalar(self.alpha, "alpha", Real, min_val=0, max_val=1)
        return Mixture(
            [(1 - self.alpha, natural.model(self.estimator)), (self.alpha, artificial.model(self.estimator))]
        )


class Mixture:
    """Fitted models, each with its share of the vote. A model gives 0 to a class that it never saw."""

    def __init__(self, voters: list[tuple[float, Any]]) -> None:
        self.voters = voters
        self.classes_ = np.unique(np.concatenate([model.classes_ for _, model in voters]))

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        return sum(
            share * probabilities(model, X) @ (model.classes_[:, None] == self.classes_)
            for share, model in self.voters
        )

    def predict(self, X: Any) -> NDArray[Any]:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
