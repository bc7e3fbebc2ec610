"""`SelfTrainedPrior` on plain arrays, so that a simulation can afford to fit it for thousands of studies.

It takes a few dense features, no position and one opinion, and fits a stack of systems at once. Weights go by
system, class and feature. A test holds its scores to those of `SelfTrainedPrior`.
"""

import numpy as np
from scipy import linalg

from discrel.adaptation.self_trained_prior import ANCHOR, FIRMNESS, SHARPNESS, SHRINKAGE, TARGET
from discrel.models.matrices import Rows
from discrel.protocols import Floats

# The defaults of `SelfTrainedPrior`.
ROUNDS, PENALTY = 10, 2


class UnlabelledRows:
    """The unlabelled rows of one fold, and the classifiers of standardised rows that they lead to."""

    def __init__(self, X: Floats) -> None:
        # A row for each feature, in single precision, makes the rounds of self-training several times faster.
        columns = np.ascontiguousarray(X.T, dtype=np.float32)
        self.mean, self.scale = columns.mean(axis=1), columns.std(axis=1)
        self.columns = (columns - self.mean[:, None]) / self.scale[:, None]
        self.rows = np.ascontiguousarray(self.columns.T)
        self.covariance = self.columns @ self.rows / len(X)
        variances, self.axes = np.linalg.eigh(self.covariance)
        shrunk_variances = variances + SHRINKAGE * len(variances)
        self.precision = (self.axes / shrunk_variances) @ self.axes.T

    def standardised(self, X: Floats) -> Floats:
        """Return rows as the weights take them."""
        return (X - self.mean) / self.scale

    def guess_of_opinion(self, opinion: Floats) -> Floats:
        """Return the first guess of an opinion that is linear in the features, from its weights."""
        weights = self._normalised(opinion * self.scale)
        return self._normalised(weights / np.sqrt(self._variances(weights)))

    def guess_of_mined(self, mined: Floats) -> Floats:
        """Return the first guess of mined rows, which go by class, example and feature."""
        scaled = mined / self.scale
        places = scaled @ self.axes
        between = places.shape[1] * places.mean(axis=1).var(axis=0, ddof=1)
        within = places.var(axis=1, ddof=1).mean(axis=0)
        reliability = max(1 - 1 / (between / within).mean(), 0)
        return reliability * self._normalised(scaled.mean(axis=1))

    def self_trained(self, guesses: Floats) -> Floats:
        """Return the prior that each first guess of a stack leads to."""
        n_systems, n_classes, n_features = guesses.shape
        anchor = refined = self._normalised(guesses.astype(np.float32))
        for _ in range(ROUNDS):
            # One product for the whole stack is much faster than one for each system.
            scores = SHARPNESS * refined.reshape(-1, n_features) @ self.columns
            shares = np.exp(scores, out=scores).reshape(n_systems, n_classes, -1)
            shares *= 1 / shares.sum(axis=1, keepdims=True)
            sums = (shares.reshape(scores.shape) @ self.rows).reshape(guesses.shape)
            means = sums / np.einsum("scr->sc", shares)[..., None]
            refined = self._normalised(ANCHOR * anchor + self._normalised(means @ self.precision))
        return np.minimum(self._deviation(guesses), 1) * refined

    def corrected(self, priors: Floats, X: Floats, y: Rows) -> Floats:
        """Return each prior of a stack, as a few annotated rows correct it."""
        rows = self.standardised(X)
        n_classes, n_features = priors.shape[1:]
        counts = np.bincount(y)
        row_weights = len(y) / (np.count_nonzero(counts) * counts[y])
        gram = rows.T * row_weights @ rows + PENALTY * n_features * np.eye(n_features)
        # Any targets, times this, give their ridge regression's weights.
        ridge = linalg.solve(gram, rows.T * row_weights, assume_a="pos").T
        targets = TARGET * (np.eye(n_classes)[y].T - 1 / n_classes)
        prior_scores = priors @ rows.T
        target_weights, prior_weights = targets @ ridge, prior_scores @ ridge

        weighted_scores = row_weights * prior_scores
        agreement = (weighted_scores * (targets - target_weights @ rows.T)).sum(axis=(1, 2))
        size = (weighted_scores * (prior_scores - prior_weights @ rows.T)).sum(axis=(1, 2))
        trust = np.maximum((FIRMNESS + agreement) / (FIRMNESS + size), 0)
        return target_weights + trust[:, None, None] * (priors - prior_weights)

    def _variances(self, weights: Floats) -> Floats:
        """Return the variance of each class's scores over the unlabelled rows."""
        return (weights @ self.covariance * weights).sum(axis=-1, keepdims=True)

    def _deviation(self, weights: Floats) -> Floats:
        return np.sqrt(self._variances(weights).sum(axis=-2, keepdims=True) / weights.shape[-2])

    def _normalised(self, weights: Floats) -> Floats:
        centred = weights - weights.sum(axis=-2, keepdims=True) / weights.shape[-2]
        return centred / self._deviation(centred)
