"""Greedy forward feature selection (Sporleder 2007, §5): train on artificial rows, choose on natural ones."""

from typing import Any

import numpy as np

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet, settings
from discrel.models.on_columns import OnColumns
from discrel.parallel import spread


class GreedySelection(Combination):
    """Add the column that most raises accuracy on the natural rows, until none does.

    Of equally good columns, the first in the table is taken.

    Attributes:
        features_: the chosen columns, in the order of their selection.
        accuracies_: the accuracy on the natural rows after each was added.
    """

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        # Taken once, since an encoded table keeps what a fit prepares with its rows.
        X, development = artificial.derive("features", artificial.features), natural.features()
        columns = list(X.columns if hasattr(X, "columns") else range(X.shape[1]))
        self.features_: list[Any] = []
        self.accuracies_: list[float] = []

        def fitted(*chosen: Any) -> OnColumns:
            # In the table's order, since ties between columns may go to the first.
            model = OnColumns(self.estimator, tuple(name for name in columns if name in chosen))
            return artificial.derive(settings(model), lambda: model.fit(X, artificial.y, artificial.weights))

        def accuracy_with(column: Any) -> float:
            return float(np.mean(fitted(*self.features_, column).predict(development) == natural.y))

        while remaining := [column for column in columns if column not in self.features_]:
            accuracies = list(spread(accuracy_with, remaining, "Features", threads=True))
            if self.accuracies_ and max(accuracies) <= self.accuracies_[-1]:
                break
            self.features_.append(remaining[np.argmax(accuracies)])
            self.accuracies_.append(max(accuracies))
        return fitted(*self.features_)
