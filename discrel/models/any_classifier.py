"""Weights and probabilities for any scikit-learn classifier or pipeline, whether or not it offers them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from discrel.errors import SettingError
from discrel.models.matrices import Rows, take
from discrel.protocols import Classifier, FeatureTable, Floats, Labels, Predictor, System


def last_step(estimator: Classifier) -> tuple[Classifier, str]:
    """Return the classifier at the end of any pipelines, and the prefix for its arguments of `fit`."""
    prefix = ""
    while isinstance(estimator, Pipeline):
        name, estimator = estimator.steps[-1]
        prefix += f"{name}__"
    return estimator, prefix


def takes(estimator: Classifier, argument: str) -> bool:
    """Tell whether the `fit` of a classifier, or of a pipeline's classifier, has this argument."""
    classifier, _ = last_step(estimator)
    return has_fit_parameter(classifier, argument)


def fit_copy(
    estimator: System,
    X: FeatureTable,
    y: Labels,
    weights: ArrayLike | None = None,
    **by_row: NDArray[np.generic],
) -> System:
    """Fit a clone of a classifier or a pipeline, and return it.

    If it takes no weights, a row of weight k is repeated k times, on average. `by_row` has further arguments
    of its `fit`, each with a value for every row.
    """
    if not len(y):
        raise SettingError("There are no rows of the needed origin to train on.")
    if weights is not None and np.any(np.not_equal(weights, 1)):
        if takes(estimator, "sample_weight"):
            by_row["sample_weight"] = np.asarray(weights)
        else:
            rows = _repeated_by_weight(y, np.asarray(weights))
            X, y = take(X, rows), y[rows]
            by_row = {name: values[rows] for name, values in by_row.items()}

    model = clone(estimator)
    _, prefix = last_step(model)
    model.fit(X, y, **{prefix + name: values for name, values in by_row.items()})
    # The methods need the classes, which a user's own classifier may not keep.
    if not hasattr(model, "classes_"):
        classifier, _ = last_step(model)
        classifier.classes_ = np.unique(y)
    return model


def _repeated_by_weight(y: Labels, weights: Floats) -> Rows:
    """Return each row's position about as many times as its weight."""
    # Rounding the running total, class by class, lets each class keep its total weight.
    by_class = np.argsort(y, kind="stable")
    running_total = weights[by_class].cumsum().round().astype(int)
    return by_class.repeat(np.diff(running_total, prepend=0))


def probabilities(model: Predictor, X: FeatureTable) -> Floats:
    """Return a model's probabilities, or else a softmax of its scores, or else 1 for its prediction."""
    if hasattr(model, "predict_proba"):
        return model.predict_proba(X)
    if hasattr(model, "decision_function"):
        scores = model.decision_function(X)
        if scores.ndim == 1:
            # With two classes, the one score is the second's lead over the first.
            scores = np.column_stack([np.zeros(len(scores)), scores])
        return softmax(scores, axis=1)
    is_predicted = np.asarray(model.predict(X))[:, None] == model.classes_
    return is_predicted.astype(float)


def split_pipeline(estimator: Classifier, X: FeatureTable, y: Labels) -> tuple[Pipeline | None, Classifier]:
    """Return a pipeline's transformers, fitted on these rows, and its unfitted classifier.

    A method that adds columns puts them between the two. A bare classifier has None for its transformers.
    """
    if not isinstance(estimator, Pipeline) or len(estimator) == 1:
        return None, estimator
    return clone(estimator[:-1]).fit(X, y), estimator[-1]
