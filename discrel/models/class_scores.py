"""What follows from a score for each class: decisions, probabilities and predictions."""

from abc import ABC, abstractmethod

from scipy.special import softmax

from discrel.protocols import FeatureTable, Floats, Labels


def as_decisions(class_scores: Floats) -> Floats:
    """Return scores as scikit-learn's `decision_function` does: with two classes, one number for each row."""
    if class_scores.shape[1] == 2:
        return class_scores[:, 1] - class_scores[:, 0]
    return class_scores


class SoftmaxScorer(ABC):
    """The predicting half of a classifier whose probabilities are the softmax of its scores."""

    classes_: Labels

    @abstractmethod
    def class_scores(self, X: FeatureTable) -> Floats:
        """Return a score for each row and class."""

    def decision_function(self, X: FeatureTable) -> Floats:
        """Return the class scores or, with two classes, the second's score minus the first's."""
        return as_decisions(self.class_scores(X))

    def predict_proba(self, X: FeatureTable) -> Floats:
        """Return a probability for each row and class."""
        return softmax(self.class_scores(X), axis=1)

    def predict(self, X: FeatureTable) -> Labels:
        """Return the class with the highest score, for each row."""
        best = self.class_scores(X).argmax(axis=1)
        return self.classes_[best]
