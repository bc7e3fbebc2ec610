"""The rows of one origin, with all that has been derived from them, so that a search fits nothing twice."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

import joblib
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, clone
from sklearn.frozen import FrozenEstimator

from discrel.draws import Seed, digest_order
from discrel.models.any_classifier import fit_copy
from discrel.models.matrices import Rows, take

Derived = TypeVar("Derived")


class TrainingSet:
    """`rows` of the table `X`, with their labels `y`. `connectives` and `ids` have one for each row of X.

    `importance` holds the weights that were given, scaled to a mean of one. With `balance`, the `weights` to
    train with are those, scaled so that the classes weigh the same. Natural rows may bring `unlabelled` ones
    of their kind.
    """

    def __init__(
        self,
        X: Any,
        rows: Rows,
        y: NDArray[Any],
        *,
        balance: bool = False,
        weights: NDArray[np.float64] | None = None,
        connectives: NDArray[Any] | None = None,
        ids: NDArray[Any] | None = None,
    ) -> None:
        self.X, self.rows, self.y, self.connectives = X, rows, y, connectives
        self.ids = ids
        self.codes, self.classes = pd.factorize(y, sort=True)
        self.weights = np.ones(len(rows)) if weights is None else weights
        self.importance = self.weights / self.weights.mean() if len(rows) else self.weights
        if balance:
            totals = np.bincount(self.codes, self.weights)[self.codes]
            self.weights = self.weights * (len(rows) / (len(self.classes) * totals))
        self._derived: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, Lock] = {}
        self.last_models: dict[Hashable, Any] = {}
        self.unlabelled: TrainingSet | None = None

    @classmethod
    def without_labels(cls, X: Any, rows: ArrayLike) -> "TrainingSet":
        return cls(X, np.asarray(rows, np.intp), np.zeros(np.size(rows), np.int8))

    def __len__(self) -> int:
        return len(self.rows)

    def __getstate__(self) -> dict[str, Any]:
        """A worker on a cluster derives anew."""
        return vars(self) | {"_derived": {}, "_locks": {}, "last_models": {}}

    def features(self) -> Any:
        return take(self.X, self.rows)

    def derive(self, key: Hashable, compute: Callable[[], Derived]) -> Derived:
        """`compute()`, once for each key, however many threads ask."""
        with self._locks.setdefault(key, Lock()):
            if key not in self._derived:
                self._derived[key] = compute()
        return self._derived[key]

    def model(self, estimator: Any) -> Any:
        """A copy of `estimator`, fitted on these rows alone."""
        return self.derive(
            ("model", settings(estimator)), lambda: fit_copy(estimator, self.features(), self.y, self.weights)
        )

    def part(
        self, positions: Rows, weights: NDArray[np.float64] | None = None, y: NDArray[Any] | None = None
    ) -> "TrainingSet":
        """Some of the rows, balanced anew. They keep their importance and labels, unless others are given."""
        weights = self.importance[positions] if weights is None else weights
        rows, y = self.rows[positions], self.y[positions] if y is None else y
        return TrainingSet(
            self.X, rows, y, balance=True, weights=weights, connectives=self.connectives, ids=self.ids
        )

    def shuffled(self, seed: Seed) -> Rows:
        """Return the positions of the rows in a random order, which follows their ids if those are known."""
        return digest_order(np.arange(len(self)) if self.ids is None else self.ids[self.rows], seed)

    def even_part(self, size: int, seed: int) -> "TrainingSet":
        """Up to `size` random rows, as even as the classes allow. A larger part holds a smaller."""

        def classes_in_turn() -> Rows:
            shuffled = self.shuffled([seed, "even part"])
            turn = pd.Series(shuffled).groupby(self.codes[shuffled]).cumcount().to_numpy()
            return shuffled[np.argsort(turn, kind="stable")]

        if size >= len(self):
            return self
        return self.part(np.sort(self.derive(("order", seed), classes_in_turn)[:size]))

    def joint_model(self, estimator: Any, other: "TrainingSet", weight: float, series: Hashable) -> Any:
        """A copy of `estimator`, fitted on `other` and on these rows, each of which counts `weight` times.

        Neighbouring settings have neighbouring optima. So where the start cannot change the result, a fit
        starts from the last one in its `series`. That one saw the same rows of this set, and no others.
        """
        key, is_warm = settings(estimator), getattr(estimator, "reaches_optimum", False)
        start = self.last_models.get((key, series)) if is_warm else None

        def fit() -> Any:
            rows, y = np.concatenate([self.rows, other.rows]), np.concatenate([self.y, other.y])
            X, weights = take(self.X, rows), np.concatenate([weight * self.weights, other.weights])
            if start:
                return clone(estimator).fit(X, y, weights, start=start)
            return fit_copy(estimator, X, y, weights)

        if (key, other, weight) not in self.last_models:
            model = self.derive(("joint model", key, other, weight, start), fit)
            self.last_models[key, other, weight] = self.last_models[key, series] = model
        return self.last_models[key, other, weight]


def settings(value: Any) -> Hashable:
    """Equal only for estimators that would give the same model."""
    if isinstance(value, BaseEstimator) and not isinstance(value, FrozenEstimator):
        return type(value), settings(value.get_params(deep=False))
    if isinstance(value, dict | list | tuple):
        return tuple(map(settings, value.items() if isinstance(value, dict) else value))
    return (type(value), value) if isinstance(value, Hashable) else joblib.hash(value)
