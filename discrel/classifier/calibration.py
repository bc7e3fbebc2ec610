"""Temperature scaling: one number that sharpens or flattens all of a model's probabilities."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar
from scipy.special import softmax

from discrel.protocols import Floats

# With fewer held-out examples, the luck of the sample would decide the temperature.
FEWEST_TO_CALIBRATE = 20
LOG_TEMPERATURES = (-1.5, 7)


def tempered(probabilities: Floats, temperature: float) -> Floats:
    """Flatten the probabilities if the temperature is above 1, or else sharpen them. Their order stays."""
    return softmax(np.log(probabilities + 1e-300) / temperature, axis=1)


def best_temperature(probabilities: pd.DataFrame, truth: pd.Series) -> float | None:
    """Return the temperature that makes the true labels likeliest, or None if there are too few of them.

    `probabilities` has a column for each relation, and comes from models that never saw these examples.
    """
    is_true = truth.to_numpy()[:, None] == probabilities.columns.to_numpy()
    # No temperature helps where a fold had no training example of the true relation.
    is_true &= probabilities.to_numpy() > 0
    if is_true.sum() < FEWEST_TO_CALIBRATE:
        return None

    def loss(log_temperature: float) -> float:
        of_truth = tempered(probabilities.to_numpy(), np.exp(log_temperature))[is_true]
        return -np.log(of_truth + 1e-12).mean()

    best = minimize_scalar(loss, bounds=LOG_TEMPERATURES, method="bounded")
    return float(np.exp(best.x))
