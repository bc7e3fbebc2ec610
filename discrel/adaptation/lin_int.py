"""LinInt (Braud and Denis 2014, §3.2): interpolate between the two basic models."""

from numbers import Real

import numpy as np
from sklearn.utils import check_scalar

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.models.any_classifier import probabilities
from discrel.protocols import Classifier, FeatureTable, Floats, Labels, Predictor


class LinInt(Combination):
    """A mixture of the artificial and the natural model.

    P(y | x) = α · P_artificial(y | x) + (1 - α) · P_natural(y | x)

    Parameters
    ----------
    estimator : classifier
        Any scikit-learn classifier or pipeline.
    alpha : float
        α, the artificial model's share, from 0 to 1.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = LinInt(MaxEnt(), alpha=0.3).fit(X, y, origin)
    >>> model.predict([[1]]).tolist()
    ['contrast']
    """

    def __init__(self, estimator: Classifier, alpha: float = 0.5) -> None:
        self.estimator = estimator
        self.alpha = alpha

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        check_scalar(self.alpha, "alpha", Real, min_val=0, max_val=1)
        natural_model, artificial_model = natural.model(self.estimator), artificial.model(self.estimator)
        return Mixture([(1 - self.alpha, natural_model), (self.alpha, artificial_model)])


class Mixture:
    """Fitted models, each with its share of the vote. A model gives 0 to a class that it never saw."""

    def __init__(self, voters: list[tuple[float, Predictor]]) -> None:
        self.voters = voters
        self.classes_ = np.unique(np.concatenate([model.classes_ for _, model in voters]))

    def predict_proba(self, X: FeatureTable) -> Floats:
        """Return the weighted sum of the models' probabilities, in the order of `classes_`."""
        votes = []
        for share, model in self.voters:
            to_all_classes = model.classes_[:, None] == self.classes_
            votes.append(share * probabilities(model, X) @ to_all_classes)
        return np.sum(votes, axis=0)

    def predict(self, X: FeatureTable) -> Labels:
        """Return the most probable class of each row."""
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
