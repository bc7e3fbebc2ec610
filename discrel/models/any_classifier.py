"""Weights and probabilities for any scikit-learn classifier or pipeline, whether or not it offers them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from discrel.errors import SettingError
from discrel.models.matrices import take


def last_step(estimator: Any, prefix: str = "") -> tuple[Any, str]:
    """The classifier at the end of any pipelines, and the prefix that routes an argument of `fit` to it."""
    if not isinstance(estimator, Pipeline):
        return estimator, prefix
    name, step = estimator.steps[-1]
    return last_step(step, f"{prefix}{name}__")


def takes(estimator: Any, argument: str) -> bool:
    return has_fit_parameter(last_step(estimator)[0], argument)


def fit_copy(estimator: Any, X: Any, y: NDArray[Any], weights: ArrayLike = 1, **by_row: NDArray[Any]) -> Any:
    """If the estimator takes no weights, a row of weight k is repeated k times, on average."""
    if not len(y):
        raise SettingError("There are no rows of the needed origin to train on.")
    if np.any(np.not_equal(weights, 1)):
        if takes(estimator, "sample_weight"):
            by_row["sample_weight"] = np.asarray(weights)
        else:
            # Class by class, so that each keeps its total weight.
            order = np.argsort(y, kind="stable")
            rows = order.repeat(np.diff(np.asarray(weights)[order].cumsum().round().astype(int), prepend=0))
            X, y, by_row = take(X, rows), y[rows], {name: each[rows] for name, each in by_row.items()}
    model, prefix = clone(estimator), last_step(estimator)[1]
    model.fit(X, y, **{prefix + name: each for name, each in by_row.items()})
    # The methods need the classes, which a user's own classifier may not keep.
    if not hasattr(model, "classes_"):
        last_step(model)[0].classes_ = np.unique(y)
    return model


def probabilities(model: Any, X: Any) -> NDArray[np.float64]:
    """The model's own; or else a softmax of its scores; or else 1 for the class that it predicts."""
    if hasattr(model, "predict_proba"):
        return model.predict_proba(X)
    if not hasattr(model, "decision_function"):
        return 1.0 * (np.asarray(model.predict(X))[:, None] == model.classes_)
    scores = model.decision_function(X)
    return softmax(scores if scores.ndim == 2 else np.outer(scores, [0, 1]), axis=1)


def split_pipeline(estimator: Any, X: Any, y: NDArray[Any]) -> tuple[Any, Any]:
    """A pipeline's transformers, fitted on these rows, and its classifier: new columns go between the two."""
    if not isinstance(estimator, Pipeline) or len(estimator) == 1:
        return None, estimator
    return clone(estimator[:-1]).fit(X, y), estimator[-1]
