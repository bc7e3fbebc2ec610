"""A classifier that sees only some columns of a feature table."""

from collections.abc import Hashable, Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin

from discrel.models.any_classifier import fit_copy, probabilities
from discrel.models.checks import require_columns
from discrel.protocols import Classifier, FeatureTable, Floats, Labels


class OnColumns(MetaEstimatorMixin, ClassifierMixin, BaseEstimator):
    """A classifier that sees only some of the columns.

    Unlike a `ColumnTransformer`, it leaves an encoded table as it is, and so shares its encoding.

    Parameters
    ----------
    estimator : classifier
        Any scikit-learn classifier or pipeline. Its fitted clone is kept as `estimator_`.
    columns : sequence
        The names of a table's columns, or the positions of a matrix's.

    Examples
    --------
    >>> import pandas as pd
    >>> from discrel import MaxEnt
    >>> X = pd.DataFrame({"left": ["it rained", "it rained"], "right": ["so", "yet"]})
    >>> model = OnColumns(MaxEnt(), ["right"]).fit(X, ["result", "contrast"])
    >>> model.estimator_.vocabulary_
    ['right=so', 'right=yet']
    """

    def __init__(self, estimator: Classifier, columns: Sequence[Hashable]) -> None:
        self.estimator = estimator
        self.columns = columns

    def fit(
        self,
        X: FeatureTable,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        **fit_params: NDArray[np.generic],
    ) -> Self:
        """Fit a clone of the classifier on the chosen columns."""
        self.estimator_ = fit_copy(
            self.estimator, self._chosen_columns(X), np.asarray(y), sample_weight, **fit_params
        )
        self.classes_ = self.estimator_.classes_
        return self

    def predict(self, X: FeatureTable) -> Labels:
        """Return a label for each row."""
        return self.estimator_.predict(self._chosen_columns(X))

    def predict_proba(self, X: FeatureTable) -> Floats:
        """Return a probability for each row and class."""
        return probabilities(self.estimator_, self._chosen_columns(X))

    def _chosen_columns(self, X: FeatureTable) -> FeatureTable:
        if hasattr(X, "columns"):
            require_columns(self.columns, X.columns)
            return X[list(self.columns)]
        return X[:, list(self.columns)]
