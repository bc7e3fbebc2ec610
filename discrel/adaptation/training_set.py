"""The rows of one origin, with all that has been derived from them, so that a search fits nothing twice."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.adaptation.rows import Rows, fit_copy, take

Derived = TypeVar("Derived")


class TrainingSet:
    """`rows` of the table `X`, with their labels `y` and their `weights`.

    `balance` scales the weights so that the classes weigh the same. `connectives` has one for each row of X.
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
    ) -> None:
        self.X, self.rows, self.y, self.connectives = X, rows, y, connectives
        self.codes, self.classes = pd.factorize(y, sort=True)
        self.weights = np.ones(len(rows)) if weights is None else weights
        if balance:
            totals = np.bincount(self.codes, self.weights)[self.codes]
            self.weights = self.weights * (len(rows) / (len(self.classes) * totals))
        self._derived: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, Lock] = {}
        self._last_joint_model: dict[Hashable, Any] = {}

    def __len__(self) -> int:
        return len(self.rows)

    def __getstate__(self) -> dict[str, Any]:
        """A worker on a cluster derives anew."""
        return vars(self) | {"_derived": {}, "_locks": {}, "_last_joint_model": {}}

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

    def part(self, positions: Rows, weights: NDArray[np.float64] | None = None) -> "TrainingSet":
        rows, y = self.rows[positions], self.y[positions]
        return TrainingSet(self.X, rows, y, balance=True, weights=weights, connectives=self.connectives)

    def even_part(self, size: int, seed: int) -> "TrainingSet":
        """Up to `size` random rows, as even as the classes allow. A larger part holds a smaller."""

        def classes_in_turn() -> Rows:
            shuffled = np.random.default_rng(seed).permutation(len(self))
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

        def fit() -> Any:
            rows, y = np.concatenate([self.rows, other.rows]), np.concatenate([self.y, other.y])
            weights = np.concatenate([weight * self.weights, other.weights])
            start = {}
            if getattr(estimator, "reaches_optimum", False):
                start["start"] = self._last_joint_model.get((series, key))
            model = self._last_joint_model[series, key] = fit_copy(
                estimator, take(self.X, rows), y, weights, **start
            )
            return model

        key = settings(estimator)
        return self.derive(("joint model", key, other, weight), fit)


def settings(estimator: Any) -> str:
    """The same for estimators that would give the same model."""
    return f"{type(estimator)} {estimator.get_params()}"
