"""The scikit-learn interface."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import accumulate
from numbers import Integral, Real
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import issparse
from scipy.special import log_expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_scalar
from sklearn.utils.validation import check_array, check_is_fitted

from discrel.models.boostexter.boosting import boost
from discrel.models.boostexter.encoding import EncodedTable, encode
from discrel.models.boostexter.search import NO, TIE, UNKNOWN, YES
from discrel.models.checks import checked_targets, require_columns
from discrel.models.compiling import kernel

Table: TypeAlias = pd.DataFrame | EncodedTable


class Stump(NamedTuple):
    feature: Hashable
    kind: str
    test: Any  # a threshold, or a tuple of tokens

    def describe(self) -> str:
        if self.kind == "numeric":
            return "is known" if self.test == -math.inf else f">= {self.test:.10g}"
        return f'{"contains" if self.kind == "text" else "is"} "{" ".join(map(str, self.test))}"'


class BoosTexter(ClassifierMixin, BaseEstimator):
    """Real AdaBoost.MH over tests for an n-gram, a category or a threshold (Schapire and Singer 2000).

    X is a DataFrame, a view from `encode`, or a matrix of numbers.
    String columns are text, split on white space. Categorical
    and boolean columns are nominal. Numeric columns are cut midway between neighbouring values, and NaN is
    a block of its own. Missing text and missing categories match no test.

    Stumps within 1e-9 of the least Z are tied. The earliest column of X wins; within it, the shortest and
    then alphabetically first n-gram or category, or the lowest threshold.

    Parameters:
        n_rounds: the number of stumps.
        ngram: the length of the longest n-gram.
        smoothing: damps the votes of small blocks; ε = smoothing / (rows × labels).

    Attributes:
        classes_: the labels, sorted.
        stumps_: each round's feature, kind and test.
        votes_: their votes, by round, block (unknown, no, yes) and label.
    """

    def __init__(self, n_rounds: int = 500, ngram: int = 2, smoothing: float = 0.5) -> None:
        self.n_rounds = n_rounds
        self.ngram = ngram
        self.smoothing = smoothing

    def fit(self, X: Table, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """A row of weight k counts as k rows, also in ε, so weights should average about 1."""
        self._check_parameters()
        X = self._as_table(X, reset=True)
        table = X if isinstance(X, EncodedTable) else encode(X, self.ngram)
        if table.ngram < self.ngram:
            raise ValueError(f"ngram={self.ngram} needs encode(X, ngram={self.ngram}), not {table.ngram}.")
        if not len(table) or not table.data:
            raise ValueError("X needs at least one row and one column.")
        labels, classes, weights = checked_targets(y, sample_weight, len(table))
        if not weights.all():
            kept = np.flatnonzero(weights)
            labels, present = pd.factorize(labels[kept], sort=True)
            table, classes, weights = table.take(kept), classes[present], weights[kept]
        if len(classes) < 2:
            raise ValueError(f"y needs at least two classes, but has only one class: {classes.tolist()}.")

        names = list(table.data)
        postings = [table.postings(name, self.ngram) for name in names]
        epsilon = self.smoothing / (math.fsum(weights.tolist()) * len(classes))
        chosen, terms, self.votes_ = boost(postings, labels, weights, self.n_rounds, epsilon)
        self.stumps_ = []
        for index, term in zip(chosen, terms, strict=True):
            column = table.data[names[index]]
            self.stumps_.append(Stump(names[index], column.kind, column.test(postings[index].keys[term])))
        self.classes_ = classes
        self.feature_names_in_ = np.fromiter(names, object)
        self.n_features_in_ = len(names)
        return self

    def decision_function(self, X: Table) -> np.ndarray:
        """The plain sum of the stumps' votes, with a column for each label even if there are only two."""
        return _summed_votes(self._blocks(X), self.votes_)

    def predict(self, X: Table) -> np.ndarray:
        return self._best_labels(self.decision_function(X))

    def predict_proba(self, X: Table) -> np.ndarray:
        """Each label's 1 / (1 + exp(-2 score)), divided by their sum."""
        return softmax(log_expit(2 * self.decision_function(X)), axis=1)

    def staged_decision_function(self, X: Table) -> Iterator[np.ndarray]:
        """The scores after each round."""
        blocks = self._blocks(X)
        return accumulate(votes.take(own, axis=0) for votes, own in zip(self.votes_, blocks, strict=True))

    def staged_predict(self, X: Table) -> Iterator[np.ndarray]:
        """The predictions after each round."""
        return map(self._best_labels, self.staged_decision_function(X))

    def rules(self) -> pd.DataFrame:
        """One row a round: `round`, `feature`, `kind`, `test`, and three votes for each label.

        `yes_<label>` goes to the rows that pass the test and `no_<label>` to those that fail it.
        `unknown_<label>` goes to the rows where a numeric feature is unknown, and is NaN for other kinds.
        """
        check_is_fitted(self)
        rules = pd.DataFrame(
            [(number, s.feature, s.kind, s.describe()) for number, s in enumerate(self.stumps_, 1)],
            columns=["round", "feature", "kind", "test"],
        )
        yes, no, unknown = (
            pd.DataFrame(self.votes_[:, block], columns=[f"{answer}_{label}" for label in self.classes_])
            for answer, block in (("yes", YES), ("no", NO), ("unknown", UNKNOWN))
        )
        return pd.concat([rules, yes, no, unknown[rules["kind"] == "numeric"]], axis=1)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

    def _as_table(self, X: Any, *, reset: bool) -> Table:
        """A matrix is a table of numbers, whose columns are named by their positions."""
        if isinstance(X, Table):
            return X
        if not reset and not all(isinstance(name, int) for name in self.feature_names_in_):
            raise ValueError("The model was fitted on a table, so X must be a pandas DataFrame too.")
        matrix = check_array(X, accept_sparse=True, dtype=float, ensure_all_finite="allow-nan")
        if not reset and matrix.shape[1] != self.n_features_in_:
            expected = f"BoosTexter is expecting {self.n_features_in_} features as input"
            raise ValueError(f"X has {matrix.shape[1]} features, but {expected}.")
        return pd.DataFrame(matrix.toarray() if issparse(matrix) else matrix)

    def _check_parameters(self) -> None:
        check_scalar(self.n_rounds, "n_rounds", Integral, min_val=1)
        check_scalar(self.ngram, "ngram", Integral, min_val=1)
        check_scalar(self.smoothing, "smoothing", Real)
        if not 0 < self.smoothing < math.inf:
            raise ValueError(f"smoothing must be positive and finite; got {self.smoothing}.")

    def _blocks(self, X: Table) -> np.ndarray:
        """The block that each stump puts each row in: (round, row). Columns are matched by name."""
        check_is_fitted(self)
        X = self._as_table(X, reset=False)
        require_columns(self.feature_names_in_, X.columns)
        rounds = defaultdict(list)
        for round_, stump in enumerate(self.stumps_):
            rounds[stump.feature, stump.kind].append(round_)
        if isinstance(X, pd.DataFrame):
            X = X[[name for name, _ in rounds]]
        table = X if isinstance(X, EncodedTable) else encode(X, ngram=1)
        blocks = np.empty((len(self.stumps_), len(table)), np.uint8)
        for (name, kind), own in rounds.items():
            column = table.data[name]
            if column.kind != kind:
                raise TypeError(
                    f"Column {name!r} was {kind} when the model was fitted, but is {column.kind}."
                )
            blocks[own] = column.blocks(table.rows, [self.stumps_[round_].test for round_ in own])
        return blocks

    def _best_labels(self, scores: np.ndarray) -> np.ndarray:
        # The first of the tied labels, so that the last bit of a logarithm never decides.
        return self.classes_[np.argmax(scores >= scores.max(axis=1, keepdims=True) - TIE, axis=1)]


@kernel
def _summed_votes(blocks: np.ndarray, votes: np.ndarray) -> np.ndarray:
    scores = np.zeros((blocks.shape[1], votes.shape[2]))
    for round_, row in np.ndindex(blocks.shape):
        for label in range(scores.shape[1]):
            scores[row, label] += votes[round_, blocks[round_, row], label]
    return scores
