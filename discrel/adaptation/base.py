"""What the methods share. None of them looks inside X, so each works with any feature set."""

from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from discrel.adaptation.training_set import TrainingSet
from discrel.draws import digests
from discrel.errors import SettingError
from discrel.models.any_classifier import fit_copy, probabilities, takes
from discrel.models.checks import checked_targets
from discrel.models.matrices import Rows, take


class Combination(MetaEstimatorMixin, ClassifierMixin, BaseEstimator):
    """A way to learn from natural and artificial rows. It ends in one fitted classifier, `estimator_`."""

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def fit(
        self,
        X: Any,
        y: ArrayLike,
        origin: ArrayLike,
        connective: ArrayLike | None = None,
        unlabelled: Any = None,
        ids: ArrayLike | None = None,
    ) -> Self:
        """`origin` is "natural" or "artificial" for each row.

        Few methods need the rows' `connective`, or the features of `unlabelled` rows of the natural kind.
        """
        check_consistent_length(X, y, origin, connective, ids)
        labels, classes, _ = checked_targets(y, None, np.size(origin))
        y, (natural, artificial) = classes[labels], rows_by_origin(origin)
        connectives = None if connective is None else np.asarray(connective)
        annotated = TrainingSet(X, natural, y[natural])
        if unlabelled is not None:
            annotated.unlabelled = TrainingSet.without_labels(unlabelled, np.arange(np.shape(unlabelled)[0]))
        return self.fit_sets(
            annotated,
            TrainingSet(
                X,
                artificial,
                y[artificial],
                balance=True,
                connectives=connectives,
                ids=None if ids is None else digests(ids, 0),
            ),
        )

    def fit_sets(self, natural: TrainingSet, artificial: TrainingSet) -> Self:
        """The second half of `fit`. Calls with the same sets share what does not depend on their settings."""
        self.estimator_ = self._combine(natural, artificial)
        self.classes_ = self.estimator_.classes_
        return self

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        raise NotImplementedError

    def _features(self, X: Any) -> Any:
        """What `estimator_` sees of X."""
        return X

    def predict(self, X: Any) -> NDArray[Any]:
        check_is_fitted(self, "estimator_")
        return self.estimator_.predict(self._features(X))

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        check_is_fitted(self, "estimator_")
        return probabilities(self.estimator_, self._features(X))


def fit_system(system: Any, natural: TrainingSet, artificial: TrainingSet) -> Any:
    """A fitted copy of any estimator. One that takes no `origin` learns from the natural rows."""
    if type(system).fit is Combination.fit:
        # Fitting changes no parameter, so a shallow copy does, at a fraction of a clone's cost.
        return copy(system).fit_sets(natural, artificial)
    if not takes(system, "origin"):
        return natural.model(system)
    rows, y = np.concatenate([natural.rows, artificial.rows]), np.concatenate([natural.y, artificial.y])
    by_row = {"origin": np.repeat(["natural", "artificial"], [len(natural), len(artificial)])}
    if artificial.connectives is not None and takes(system, "connective"):
        by_row["connective"] = artificial.connectives[rows]
    weights = np.concatenate([natural.importance, artificial.importance])
    return fit_copy(system, take(natural.X, rows), y, weights, **by_row)


def rows_by_origin(origin: ArrayLike) -> tuple[Rows, Rows]:
    origin = np.asarray(origin)
    natural, artificial = np.flatnonzero(origin == "natural"), np.flatnonzero(origin == "artificial")
    if len(natural) + len(artificial) != len(origin):
        raise SettingError('Each origin must be "natural" or "artificial".')
    return natural, artificial
