"""Correct a ready model's head with a user's annotated examples."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin

from discrel.models.linear import LinearScores
from discrel.protocols import Floats, Labels

# How firmly the ready weights are held. Chosen on ANNODIS, with 30 to 280 annotated examples.
PENALTY = 0.5
# A constant feature of this size lets a correction shift each relation's offset.
OFFSET_FEATURE = 0.3


class CorrectedHead(ClassifierMixin, BaseEstimator):
    """Logistic regression whose weights are drawn toward a ready head's, and not toward zero.

    Parameters
    ----------
    relations, weights, offsets
        The ready head. Relations that no training example has keep their place.
    unlabelled
        The features of the user's unlabelled pairs. The correction is learnt around the mean of those and
        of the training examples, so that what all the user's pairs share is not taken for a clue.
    """

    def __init__(
        self,
        relations: list[str],
        weights: Floats,
        offsets: Floats,
        unlabelled: NDArray[np.float32],
    ) -> None:
        self.relations = relations
        self.weights = weights
        self.offsets = offsets
        self.unlabelled = unlabelled

    def ready_head(self) -> LinearScores:
        """Return the head as it is without correction."""
        return LinearScores(np.array(self.relations), self.weights, self.offsets)

    def fit(self, X: NDArray[np.float32], y: ArrayLike) -> Self:
        """Learn the correction from annotated examples."""
        self.classes_ = np.array(self.relations)
        centre = np.vstack([X, self.unlabelled]).mean(axis=0)
        features = np.column_stack([X - centre, np.full(len(X), OFFSET_FEATURE)])
        is_true = np.asarray(y)[:, np.newaxis] == self.classes_
        ready_scores = X @ self.weights + self.offsets
        correction = _fit_correction(features, is_true, ready_scores)

        slopes, shifts = correction[:-1], OFFSET_FEATURE * correction[-1]
        self.head_ = LinearScores(
            self.classes_, self.weights + slopes, self.offsets + shifts - centre @ slopes
        )
        return self

    def predict_proba(self, X: NDArray[np.float32]) -> Floats:
        """Return each relation's probability."""
        return self.head_.predict_proba(X)

    def predict(self, X: NDArray[np.float32]) -> Labels:
        """Return the likeliest relation."""
        return self.head_.predict(X)


def _fit_correction(features: Floats, is_true: NDArray[np.bool_], ready_scores: Floats) -> Floats:
    """Minimise the log loss of `ready_scores + features @ correction`, plus the correction's squared size."""
    # Halfway to equal weights for the relations. Plain weights would stop it from naming the rare ones.
    relation_sizes = is_true @ is_true.sum(axis=0)
    row_weights = relation_sizes**-0.5
    row_weights /= row_weights.mean()
    shape = features.shape[1], is_true.shape[1]

    def loss_and_gradient(flat: Floats) -> tuple[float, Floats]:
        correction = flat.reshape(shape)
        log_probabilities = log_softmax(ready_scores + features @ correction, axis=1)
        loss = -row_weights @ log_probabilities[is_true] + PENALTY / 2 * (flat @ flat)
        errors = row_weights[:, np.newaxis] * (np.exp(log_probabilities) - is_true)
        return loss, (features.T @ errors + PENALTY * correction).ravel()

    best = minimize(loss_and_gradient, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B")
    return best.x.reshape(shape)
