"""What the package asks of the feature tables, classifiers and splitters that a user passes to it."""

from collections.abc import Iterable
from typing import Any, Protocol, Self, TypeAlias, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# A row for each example: a DataFrame, a dense or sparse matrix, a list, or BoosTexter's encoded table.
# scikit-learn gives these no type, and each classifier takes other ones.
FeatureTable: TypeAlias = Any
# A label for each example. Ours are strings, and scikit-learn also allows numbers.
Labels: TypeAlias = NDArray[np.generic]
Floats: TypeAlias = NDArray[np.float64]


class Predictor(Protocol):
    """A fitted classifier."""

    classes_: Labels

    def predict(self, X: FeatureTable, /) -> Labels:
        """Return a label for each row."""


class ProbabilisticPredictor(Predictor, Protocol):
    """A fitted classifier that also gives probabilities."""

    def predict_proba(self, X: FeatureTable, /) -> Floats:
        """Return a probability for each row and class, in the order of `classes_`."""


class Classifier(Predictor, Protocol):
    """A classifier or a pipeline with scikit-learn's interface."""

    def fit(self, *arguments: Any, **by_row: Any) -> Self:
        """Learn from features and labels, and from whatever else this classifier takes for each row."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the parameters, by name."""

    def set_params(self, **parameters: object) -> Self:
        """Change some parameters."""


# For a function that returns the same kind of classifier as it is given.
System = TypeVar("System", bound=Classifier)


class SklearnSplitter(Protocol):
    """A cross-validation splitter of scikit-learn's."""

    def get_n_splits(self) -> int:
        """Return the number of folds."""

    def split(
        self, X: pd.DataFrame, y: pd.Series, groups: pd.Series | None, /
    ) -> Iterable[tuple[NDArray[np.intp], NDArray[np.intp]]]:
        """Return the training and test positions of each fold."""
