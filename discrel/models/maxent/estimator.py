"""Maximum entropy, the classifier of Braud and Denis (2014, §6).

It minimises

    -Σᵢ wᵢ log P(yᵢ | xᵢ) + (λ/2) ‖W - W₀‖²,    P(y | x) = softmax(xW + b)

With W₀ = 0 this is scikit-learn's multinomial `LogisticRegression` at C = 1/λ. With two classes it is
C = 2/λ, since W has a column for each class, and scikit-learn keeps only their difference.
"""

from functools import cache
from math import ceil
from numbers import Integral
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import linalg, sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from discrel.models.checks import checked_targets, require_columns
from discrel.models.class_scores import SoftmaxScorer
from discrel.models.maxent.indicators import indicator_matrix
from discrel.models.maxent.lanes import LANES
from discrel.models.maxent.objective import INTERCEPT, Problem
from discrel.models.maxent.solver import minimise
from discrel.protocols import FeatureTable, Floats

SOLVERS = ("preconditioned", "lbfgs")


class MaxEnt(SoftmaxScorer, ClassifierMixin, BaseEstimator):
    """Multinomial logistic regression with an L2 penalty.

    `X` is a matrix, or a feature table, whose words and categories become indicators. A table's columns are
    matched by name.

    Parameters
    ----------
    penalty : float, default 1.0
        The strength λ of the penalty on the weights.
    max_iter : int, default 100
        The most iterations that the solver takes. Stopping there is part of the method, and no fault.
    solver : {"preconditioned", "lbfgs"}, default "preconditioned"
        The first reaches the optimum in a few dozen iterations. Plain L-BFGS, the kind that the paper's
        MegaM uses, may still be on its way at `max_iter`.
    tol : float, default 1e-7
        The solver stops once the next step would lower the mean loss by about this much.

    Attributes
    ----------
    classes_ : ndarray
        The labels, sorted.
    coef_ : ndarray
        The weights, by class and feature.
    intercept_ : ndarray
        The intercept of each class.
    vocabulary_ : list of str or None
        The names of the features, if `X` was a table.
    n_iter_ : int
        The iterations that the solver took.

    Examples
    --------
    >>> X = pd.DataFrame({"right": ["so we left", "so it fell", "yet we left", "yet it held"]})
    >>> model = MaxEnt().fit(X, ["result", "result", "contrast", "contrast"])
    >>> model.predict(pd.DataFrame({"right": ["yet they ran"]})).tolist()
    ['contrast']
    """

    n_features_in_: int
    vocabulary_: list[str] | None

    def __init__(
        self, penalty: float = 1.0, max_iter: int = 100, solver: str = "preconditioned", tol: float = 1e-7
    ) -> None:
        self.penalty = penalty
        self.max_iter = max_iter
        self.solver = solver
        self.tol = tol

    @property
    def reaches_optimum(self) -> bool:
        """Whether a fit ends at the same place wherever it starts."""
        return self.solver == "preconditioned" and self.max_iter >= 100

    def fit(
        self,
        X: FeatureTable,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        start: "MaxEnt | None" = None,
        prior: "MaxEnt | None" = None,
    ) -> Self:
        """Learn the weights.

        The penalty pulls them towards those of the fitted model `prior`, or else towards 0. The search begins
        at those of the fitted model `start`, or else at that centre.
        """
        self._check_parameters()
        matrix = self._learn_columns(X, [model for model in (start, prior) if model is not None])
        labels, self.classes_, weights = checked_targets(y, sample_weight, matrix.shape[0])
        contrasts = _contrasts(len(self.classes_))
        problem = Problem(
            starts=matrix.indptr.astype(np.int64),
            indices=matrix.indices.astype(np.int32, copy=False),
            values=matrix.data,
            labels=labels,
            weights=weights,
            contrasts=contrasts,
            penalty=float(self.penalty),
            centre=self._parameters_of(prior) @ contrasts,
        )
        first_point = self._parameters_of(start or prior) @ contrasts
        precondition = self.solver == "preconditioned" and len(self.classes_) > 1
        # By the typical weight, so that a few heavy rows do not loosen the fit of the others.
        negligible_gain = float(self.tol * len(labels) * np.median(weights[weights > 0]))
        by_contrast, self.n_iter_ = minimise(
            problem, first_point, int(self.max_iter), negligible_gain, precondition
        )
        by_class = by_contrast @ contrasts.T
        self.coef_ = by_class[:INTERCEPT].T
        self.intercept_ = by_class[INTERCEPT]
        return self

    def class_scores(self, X: FeatureTable) -> Floats:
        """Return the scores xW + b, with a column for each class."""
        check_is_fitted(self, "coef_")
        if self.vocabulary_ is not None:
            if not isinstance(X, pd.DataFrame):
                raise ValueError("The model was fitted on a table, so X must be a pandas DataFrame too.")
            require_columns(self.table_columns_, X.columns)
            X, _ = indicator_matrix(X[self.table_columns_], self.vocabulary_, learn=False)
        return self._checked_matrix(X, is_fitting=False) @ self.coef_.T + self.intercept_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _check_parameters(self) -> None:
        if not 0 <= self.penalty < np.inf:
            raise ValueError(f"penalty must be a number of 0 or more, not {self.penalty}.")
        check_scalar(self.max_iter, "max_iter", Integral, min_val=0)
        if self.solver not in SOLVERS:
            raise ValueError(f"solver must be one of {', '.join(SOLVERS)}, not {self.solver!r}.")

    def _learn_columns(self, X: FeatureTable, other_models: list["MaxEnt"]) -> sparse.csr_array:
        """Return `X` as a matrix. That of a table also has a column for each feature of the other models."""
        self.vocabulary_ = None
        if isinstance(X, pd.DataFrame):
            inherited: list[str] = []
            for model in other_models:
                inherited += model.vocabulary_ or []
            self.table_columns_ = list(X.columns)
            X, self.vocabulary_ = indicator_matrix(X, inherited)
        return self._checked_matrix(X, is_fitting=True)

    def _checked_matrix(self, X: FeatureTable, *, is_fitting: bool) -> sparse.csr_array:
        # A search makes so many small fits that scikit-learn's own checks would take much of its time.
        if _is_ready_for_the_solver(X) and (is_fitting or X.shape[1] == self.n_features_in_):
            self.n_features_in_ = X.shape[1]
            return X
        copied = validate_data(self, X, reset=is_fitting, accept_sparse="csr", dtype=float, copy=True)
        matrix = sparse.csr_array(copied)
        matrix.sum_duplicates()
        return matrix

    def _parameters_of(self, model: "MaxEnt | None") -> Floats:
        """Return another model's weights and intercept, by our features and classes. Any it lacks are 0."""
        parameters = np.zeros((self.n_features_in_ + 1, len(self.classes_)))
        if model is None:
            return parameters
        if self.vocabulary_ is not None and model.vocabulary_ is not None:
            our_features = np.searchsorted(self.vocabulary_, model.vocabulary_)
        elif self.vocabulary_ == model.vocabulary_ and self.n_features_in_ == model.n_features_in_:
            our_features = np.arange(self.n_features_in_)
        else:
            raise ValueError("start and prior must have been fitted on the same kind of features.")
        _, our_classes, their_classes = np.intersect1d(self.classes_, model.classes_, return_indices=True)
        parameters[np.ix_(our_features, our_classes)] = model.coef_[their_classes].T
        parameters[INTERCEPT, our_classes] = model.intercept_[their_classes]
        return parameters


def _is_ready_for_the_solver(X: FeatureTable) -> bool:
    """Tell whether `X` is a CSR array of finite doubles, whose indices are sorted and distinct."""
    if not isinstance(X, sparse.csr_array):
        return False
    return X.dtype == float and X.has_canonical_format and np.isfinite(X.data.sum())


@cache
def _contrasts(n_classes: int) -> Floats:
    """Return Helmert's orthonormal contrasts, by class and lane, padded with zeros to whole vectors."""
    n_vectors = ceil(max(n_classes - 1, 1) / LANES)
    contrasts = np.zeros((n_classes, n_vectors * LANES))
    contrasts[:, : n_classes - 1] = linalg.helmert(n_classes).T
    return contrasts
