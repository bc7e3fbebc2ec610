"""Fit the linear head of a ready model."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold, cross_val_predict

from discrel.models.linear import LinearScores
from discrel.protocols import Floats

# Chosen by cross-validation on GDTB's train and dev documents.
RIDGE_PENALTY = 3


def fit_head(X: NDArray[np.float32], examples: pd.DataFrame, importance: Floats) -> LinearScores:
    """Fit a ridge regression on each relation's indicator, in which the relations weigh the same.

    Its offsets are then moved so that it names each relation as often as that occurs between two sentences
    of held-out documents. Without that, a user's counts would exaggerate some relations.
    """
    codes, relations = pd.factorize(examples["relation"], sort=True)
    indicators = np.eye(len(relations))[codes]
    weights = importance / np.bincount(codes, importance)[codes]
    weights *= importance.sum() / weights.sum()

    ridge = Ridge(RIDGE_PENALTY)
    held_out = cross_val_predict(
        ridge, X, indicators, groups=examples["doc"], cv=GroupKFold(10), params={"sample_weight": weights}
    )
    is_between = examples["inter_sentential"].to_numpy()
    shifts = share_matching_shifts(held_out[is_between], indicators[is_between].mean(axis=0))
    sharpness = _best_sharpness(held_out[is_between] + shifts, codes[is_between])

    ridge.fit(X, indicators, weights)
    coefficients = (sharpness * ridge.coef_.T).astype(np.float32)
    return LinearScores(np.array(relations.tolist()), coefficients, sharpness * (ridge.intercept_ + shifts))


def share_matching_shifts(scores: Floats, shares: Floats) -> Floats:
    """Return what to add to each column, so that it has the highest score in that share of the rows."""
    spread = scores.std()
    shifts = np.zeros(len(shares))
    for _ in range(300):
        # A nearly hard maximum, whose shares move smoothly with the shifts.
        chosen = softmax((scores + shifts) / (0.05 * spread), axis=1).mean(axis=0)
        shifts += 0.1 * spread * np.clip(np.log(shares / (chosen + 1e-9)), -1, 1)
    return shifts


def _best_sharpness(scores: Floats, codes: NDArray[np.intp]) -> float:
    """Return the factor under which the scores' softmax makes the true relations likeliest."""

    def loss(sharpness: Floats) -> float:
        return -log_softmax(sharpness * scores, axis=1)[np.arange(len(codes)), codes].mean()

    return float(minimize(loss, [1.0]).x[0])
