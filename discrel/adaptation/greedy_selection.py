"""Greedy forward feature selection (Sporleder 2007, §5): train on artificial rows, choose on natural ones."""

from collections.abc import Collection
from threading import Lock
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.class_weight import compute_sample_weight

from discrel.adaptation.base import Adaptation
from discrel.adaptation.rows import Rows, take
from discrel.models.on_columns import OnColumns
from discrel.parallel import spread


class SubsetModels:
    """One estimator on one training set, its classes weighed equally, fitted once per set of columns."""

    def __init__(self, estimator: Any, X: Any, y: ArrayLike) -> None:
        self.estimator, self.X, self.y = estimator, X, np.asarray(y)
        self.fitted: dict[tuple[str, ...], OnColumns] = {}
        self._weights = compute_sample_weight("balanced", self.y)
        self._locks: dict[tuple[str, ...], Lock] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_locks": {}}

    def __getitem__(self, columns: Collection[str]) -> OnColumns:
        # In the table's order, since ties between columns may go to the first.
        key = tuple(name for name in self.X.columns if name in columns)
        with self._locks.setdefault(key, Lock()):
            if key not in self.fitted:
                self.fitted[key] = OnColumns(self.estimator, key).fit(
                    self.X, self.y, sample_weight=self._weights
                )
        return self.fitted[key]

    def __sklearn_clone__(self) -> Self:
        """Clones of a selector share their models."""
        return self


class GreedySelection(Adaptation):
    """Add the column that most raises accuracy on the natural rows, until none does.

    Selections with the same artificial rows can share their fits: give each the same `SubsetModels` of
    those rows as `estimator`. Of equally good columns, the first in the table is taken.

    Attributes
    ----------
    features_ : the chosen columns, in the order of their selection.
    accuracies_ : the accuracy on the natural rows after each was added.
    """

    def _fit(self, X: Any, y: NDArray[Any], natural: Rows, artificial: Rows) -> Any:
        models = self.estimator
        if not isinstance(models, SubsetModels):
            models = SubsetModels(self.estimator, take(X, artificial), y[artificial])
        elif not np.array_equal(models.y, y[artificial]):
            raise ValueError("The shared SubsetModels were made for other artificial rows.")
        development = take(X, natural)
        self.features_: list[str] = []
        self.accuracies_: list[float] = []

        def accuracy_with(column: str) -> float:
            return float(np.mean(models[[*self.features_, column]].predict(development) == y[natural]))

        while remaining := [column for column in X.columns if column not in self.features_]:
            accuracies = list(spread(accuracy_with, remaining, "Features", threads=True))
            if self.accuracies_ and max(accuracies) <= self.accuracies_[-1]:
                break
            self.features_.append(remaining[np.argmax(accuracies)])
            self.accuracies_.append(max(accuracies))
        return models[self.features_]
