"""The rows of one origin, with all that has been derived from them, so that a search fits nothing twice."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

import joblib
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, clone
from sklearn.frozen import FrozenEstimator

from discrel.draws import Seed, digest_order
from discrel.models.any_classifier import fit_copy
from discrel.models.matrices import Rows, take
from discrel.protocols import Classifier, FeatureTable, Floats, Labels, System

Derived = TypeVar("Derived")


class TrainingSet:
    """Some rows of a feature table, with their labels and weights.

    Parameters
    ----------
    X : table, matrix or list
        The whole feature table.
    rows : ndarray
        The positions of this set's rows in X.
    y : ndarray
        The label of each of those rows.
    balance : bool
        Whether the classes are to weigh the same.
    weights : ndarray, optional
        The weight of each of those rows.
    connectives, ids : ndarray, optional
        The connective and the id of each row of X.
    unlabelled : TrainingSet, optional
        More rows of the same kind, whose labels are not known.

    Attributes
    ----------
    classes, codes : ndarray
        The labels in sorted order, and each row's position among them.
    importance : ndarray
        The weights that were given, scaled to a mean of one.
    weights : ndarray
        The weights to train with: those given, and with `balance` scaled so that the classes weigh the same.
    """

    def __init__(
        self,
        X: FeatureTable,
        rows: Rows,
        y: Labels,
        *,
        balance: bool = False,
        weights: Floats | None = None,
        connectives: Labels | None = None,
        ids: Labels | None = None,
        unlabelled: "TrainingSet | None" = None,
    ) -> None:
        self.X = X
        self.rows = rows
        self.y = y
        self.connectives = connectives
        self.ids = ids
        self.unlabelled = unlabelled
        self.codes, self.classes = pd.factorize(y, sort=True)
        given = np.ones(len(rows)) if weights is None else weights
        self.importance = given / given.mean() if len(rows) else given
        self.weights = self._balanced(given) if balance else given

        # Each key has its own type of value, which only the caller of `derive` knows.
        self._derived: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, Lock] = {}
        self._joint_models: dict[Hashable, Classifier] = {}
        self._warm_starts: dict[Hashable, Classifier] = {}

    def _balanced(self, weights: Floats) -> Floats:
        class_totals = np.bincount(self.codes, weights)[self.codes]
        return weights * (len(self) / (len(self.classes) * class_totals))

    @classmethod
    def without_labels(cls, X: FeatureTable, rows: ArrayLike) -> "TrainingSet":
        """Make a set of unlabelled rows. They all get the label 0."""
        return cls(X, np.asarray(rows, np.intp), np.zeros(np.size(rows), np.int8))

    def __len__(self) -> int:
        return len(self.rows)

    def __getstate__(self) -> dict[str, object]:
        """Leave out all that was derived, which a worker on a cluster derives anew."""
        return vars(self) | {"_derived": {}, "_locks": {}, "_joint_models": {}, "_warm_starts": {}}

    def features(self) -> FeatureTable:
        """Return this set's rows of X."""
        return take(self.X, self.rows)

    def derive(self, key: Hashable, compute: Callable[[], Derived]) -> Derived:
        """Return `compute()`, which is called once for each key, however many threads ask.

        The key must cover all that the result depends on, apart from this set. `settings(estimator)` stands
        for an estimator in it, and another training set stands for itself.
        """
        with self._locks.setdefault(key, Lock()):
            if key not in self._derived:
                self._derived[key] = compute()
        return self._derived[key]

    def model(self, estimator: System) -> System:
        """Return a copy of `estimator`, fitted on these rows alone. Others share it, so do not change it."""
        key = "model", settings(estimator)
        return self.derive(key, lambda: fit_copy(estimator, self.features(), self.y, self.weights))

    def part(self, positions: Rows, weights: Floats | None = None, y: Labels | None = None) -> "TrainingSet":
        """Return some of the rows, balanced anew. By default they keep their importance and labels."""
        return TrainingSet(
            self.X,
            self.rows[positions],
            self.y[positions] if y is None else y,
            balance=True,
            weights=self.importance[positions] if weights is None else weights,
            connectives=self.connectives,
            ids=self.ids,
        )

    def shuffled(self, seed: Seed) -> Rows:
        """Return the positions of the rows in a random order, which follows their ids if those are known."""
        ids = np.arange(len(self)) if self.ids is None else self.ids[self.rows]
        return digest_order(ids, seed)

    def even_part(self, size: int, seed: int) -> "TrainingSet":
        """Return up to `size` random rows, as even as the classes allow. A larger part holds a smaller."""
        if size >= len(self):
            return self
        order = self.derive(("order", seed), lambda: self._classes_in_turn(seed))
        return self.part(np.sort(order[:size]))

    def _classes_in_turn(self, seed: int) -> Rows:
        """Order the rows at random, but with the classes taking turns."""
        shuffled = self.shuffled([seed, "even part"])
        rank_in_class = pd.Series(shuffled).groupby(self.codes[shuffled]).cumcount().to_numpy()
        return shuffled[np.argsort(rank_in_class, kind="stable")]

    def joint_model(
        self, estimator: Classifier, other: "TrainingSet", weight: float, series: Hashable
    ) -> Classifier:
        """Return a copy of `estimator`, fitted on `other` and on these rows, which count `weight` times.

        Neighbouring settings have neighbouring optima. So an estimator that `reaches_optimum` from any start
        begins at the last model of the same `series`. That one saw the same rows of this set, and no others.
        """
        kind = settings(estimator)
        key = kind, other, weight
        if key not in self._joint_models:
            start = None
            if getattr(estimator, "reaches_optimum", False):
                start = self._warm_starts.get((kind, series))
            model = self.derive(
                ("joint model", key, start), lambda: self._fit_jointly(estimator, other, weight, start)
            )
            self._joint_models[key] = model
            self._warm_starts[kind, series] = model
        return self._joint_models[key]

    def _fit_jointly(
        self, estimator: Classifier, other: "TrainingSet", weight: float, start: Classifier | None
    ) -> Classifier:
        X = take(self.X, np.concatenate([self.rows, other.rows]))
        y = np.concatenate([self.y, other.y])
        weights = np.concatenate([weight * self.weights, other.weights])
        if start is None:
            return fit_copy(estimator, X, y, weights)
        return clone(estimator).fit(X, y, weights, start=start)

    def forget_warm_starts(self) -> None:
        """Let the next joint model start cold. A fit from the same start is still shared."""
        self._joint_models.clear()
        self._warm_starts.clear()


def settings(value: object) -> Hashable:
    """Return a key for an estimator or a parameter, equal only for those that give the same model."""
    # A frozen estimator is already fitted, so its parameters do not tell what it predicts.
    if isinstance(value, BaseEstimator) and not isinstance(value, FrozenEstimator):
        return type(value), settings(value.get_params(deep=False))
    if isinstance(value, dict):
        return settings(list(value.items()))
    if isinstance(value, list | tuple):
        return tuple(settings(item) for item in value)
    if isinstance(value, Hashable):
        return type(value), value
    return joblib.hash(value)
