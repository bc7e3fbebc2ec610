"""Greedy forward feature selection (Sporleder 2007, §5): train on artificial rows, choose on natural ones."""

from collections.abc import Collection, Hashable

import numpy as np

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet, settings
from discrel.models.on_columns import OnColumns
from discrel.parallel import spread
from discrel.protocols import Predictor


class GreedySelection(Combination):
    """A classifier of the artificial rows, on the columns that do best on the natural rows.

    It adds the column that most raises the accuracy on the natural rows, until none does. Of equally good
    columns, the first in the table is taken.

    Parameters
    ----------
    estimator : classifier
        Any scikit-learn classifier or pipeline.

    Attributes
    ----------
    features_ : list
        The chosen columns, in the order of their selection.
    accuracies_ : list of float
        The accuracy on the natural rows after each was added.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> X, y = np.array([[0, -1], [0, 1]] * 10), ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = GreedySelection(MaxEnt()).fit(X, y, origin)
    >>> model.features_, model.accuracies_
    ([1], [1.0])
    """

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        # Taken once, since an encoded table keeps what a fit prepares with its rows.
        X = artificial.derive("features", artificial.features)
        development = natural.features()
        columns = list(X.columns if hasattr(X, "columns") else range(X.shape[1]))
        self.features_: list[Hashable] = []
        self.accuracies_: list[float] = []

        def model_on(chosen: Collection[Hashable]) -> OnColumns:
            # In the table's order, since ties between columns may go to the first.
            model = OnColumns(self.estimator, tuple(column for column in columns if column in chosen))
            return artificial.derive(settings(model), lambda: model.fit(X, artificial.y, artificial.weights))

        def accuracy_with(column: Hashable) -> float:
            predicted = model_on([*self.features_, column]).predict(development)
            return float(np.mean(predicted == natural.y))

        remaining = list(columns)
        while remaining:
            accuracies = list(spread(accuracy_with, remaining, "Features", threads=True))
            best = int(np.argmax(accuracies))
            if self.accuracies_ and accuracies[best] <= self.accuracies_[-1]:
                break
            self.features_.append(remaining.pop(best))
            self.accuracies_.append(accuracies[best])
        return model_on(self.features_)
