"""What the methods share. None of them looks inside X, so each works with any feature set."""

from copy import copy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from discrel.adaptation.training_set import TrainingSet
from discrel.draws import digests
from discrel.errors import SettingError
from discrel.models.any_classifier import fit_copy, probabilities, takes
from discrel.models.checks import checked_targets
from discrel.models.matrices import Rows, take
from discrel.protocols import Classifier, FeatureTable, Floats, Labels, Predictor, System


class Combination(MetaEstimatorMixin, ClassifierMixin, BaseEstimator):
    """A way to learn from natural and artificial rows. A subclass writes `_combine`.

    Parameters
    ----------
    estimator : classifier
        Any scikit-learn classifier or pipeline.

    Attributes
    ----------
    estimator_ : classifier
        The one fitted classifier in which the method ends.
    """

    def __init__(self, estimator: Classifier) -> None:
        self.estimator = estimator

    def fit(
        self,
        X: FeatureTable,
        y: ArrayLike,
        origin: ArrayLike,
        connective: ArrayLike | None = None,
        unlabelled: FeatureTable | None = None,
        ids: ArrayLike | None = None,
    ) -> Self:
        """Learn from the rows of both origins.

        Parameters
        ----------
        X : table, matrix or list
            The features.
        y : array-like
            The relation of each row.
        origin : array-like
            "natural" or "artificial" for each row.
        connective : array-like, optional
            The connective of each row, which few methods need.
        unlabelled : table or matrix, optional
            The features of more rows of the natural kind, which few methods use.
        ids : array-like, optional
            The id of each row. Random draws follow these, or else the rows' places.

        Returns
        -------
        self
        """
        check_consistent_length(X, y, origin, connective, ids)
        codes, classes, _ = checked_targets(y, None, np.size(origin))
        labels = classes[codes]
        natural_rows, artificial_rows = rows_by_origin(origin)
        unlabelled_set = None
        if unlabelled is not None:
            unlabelled_set = TrainingSet.without_labels(unlabelled, np.arange(np.shape(unlabelled)[0]))
        natural = TrainingSet(X, natural_rows, labels[natural_rows], unlabelled=unlabelled_set)
        artificial = TrainingSet(
            X,
            artificial_rows,
            labels[artificial_rows],
            balance=True,
            connectives=None if connective is None else np.asarray(connective),
            ids=None if ids is None else digests(ids, 0),
        )
        return self.fit_sets(natural, artificial)

    def fit_sets(self, natural: TrainingSet, artificial: TrainingSet) -> Self:
        """Learn from two training sets. Methods that get the same sets share what those have derived."""
        self.estimator_ = self._combine(natural, artificial)
        self.classes_ = self.estimator_.classes_
        return self

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        """Return a fitted classifier.

        What it gets through the sets' `model`, `joint_model` and `derive` is computed once in a search.
        """
        raise NotImplementedError

    def _features(self, X: FeatureTable) -> FeatureTable:
        """Return what `estimator_` sees of X."""
        return X

    def predict(self, X: FeatureTable) -> Labels:
        """Return a relation for each row."""
        check_is_fitted(self, "estimator_")
        return self.estimator_.predict(self._features(X))

    def predict_proba(self, X: FeatureTable) -> Floats:
        """Return a probability for each row and relation, in the order of `classes_`."""
        check_is_fitted(self, "estimator_")
        return probabilities(self.estimator_, self._features(X))


def fit_system(system: System, natural: TrainingSet, artificial: TrainingSet) -> System:
    """Return a fitted copy of any classifier. One that takes no `origin` learns from the natural rows."""
    # A subclass with a `fit` of its own must have it called, like any other classifier.
    if isinstance(system, Combination) and type(system).fit is Combination.fit:
        # Fitting changes no parameter, so a shallow copy does, at a fraction of a clone's cost.
        return copy(system).fit_sets(natural, artificial)
    if not takes(system, "origin"):
        return natural.model(system)
    rows = np.concatenate([natural.rows, artificial.rows])
    y = np.concatenate([natural.y, artificial.y])
    weights = np.concatenate([natural.importance, artificial.importance])
    by_row: dict[str, Labels] = {
        "origin": np.repeat(["natural", "artificial"], [len(natural), len(artificial)])
    }
    if artificial.connectives is not None and takes(system, "connective"):
        by_row["connective"] = artificial.connectives[rows]
    return fit_copy(system, take(natural.X, rows), y, weights, **by_row)


def rows_by_origin(origin: ArrayLike) -> tuple[Rows, Rows]:
    """Return the positions of the natural rows and of the artificial ones, and refuse any other origin."""
    origins = np.asarray(origin)
    natural, artificial = np.flatnonzero(origins == "natural"), np.flatnonzero(origins == "artificial")
    if len(natural) + len(artificial) != len(origins):
        raise SettingError('Each origin must be "natural" or "artificial".')
    return natural, artificial
