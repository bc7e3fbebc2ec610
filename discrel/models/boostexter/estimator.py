"""BoosTexter as a scikit-learn classifier."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import accumulate
from numbers import Integral, Real
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse
from scipy.special import log_expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_scalar
from sklearn.utils.validation import check_array, check_is_fitted

from discrel.models.boostexter.boosting import boost
from discrel.models.boostexter.encoding import EncodedTable, encode
from discrel.models.boostexter.search import NO, TIE, UNKNOWN, YES
from discrel.models.checks import checked_targets, require_columns
from discrel.models.class_scores import as_decisions
from discrel.models.compiling import kernel
from discrel.protocols import FeatureTable, Floats, Labels


class Stump(NamedTuple):
    """One round's test of one column."""

    feature: Hashable
    # "numeric", "text" or "nominal".
    kind: str
    # A threshold if the kind is numeric, and otherwise a tuple of tokens.
    test: Any

    def describe(self) -> str:
        """Return the test in words, such as `contains "it rained"`."""
        if self.kind == "numeric":
            return "is known" if self.test == -math.inf else f">= {self.test:.10g}"
        verb = "contains" if self.kind == "text" else "is"
        tokens = " ".join(str(token) for token in self.test)
        return f'{verb} "{tokens}"'


class BoosTexter(ClassifierMixin, BaseEstimator):
    """Real AdaBoost.MH over tests for an n-gram, a category or a threshold (Schapire and Singer 2000).

    `X` is a DataFrame, a view from `encode`, or a matrix of numbers. String columns are text, split on white
    space. Categorical and boolean columns are nominal. Numeric columns are cut midway between neighbouring
    values, and NaN is a block of its own. Missing text and missing categories match no test.

    Stumps within 1e-9 of the least Z are tied. The earliest column of `X` wins; within it, the shortest and
    then alphabetically first n-gram or category, or the lowest threshold.

    Parameters
    ----------
    n_rounds : int, default 500
        The number of stumps.
    ngram : int, default 2
        The length of the longest n-gram.
    smoothing : float, default 0.5
        It damps the votes of small blocks: ε = smoothing / (rows × labels).

    Attributes
    ----------
    classes_ : ndarray
        The labels, sorted.
    stumps_ : list of Stump
        Each round's feature, kind and test.
    votes_ : ndarray
        Their votes, by round, block (unknown, no, yes) and label.

    Examples
    --------
    >>> X = pd.DataFrame({"right": ["so we left", "so it fell", "yet we left", "yet it held"]})
    >>> model = BoosTexter(n_rounds=5).fit(X, ["result", "result", "contrast", "contrast"])
    >>> model.predict(pd.DataFrame({"right": ["so they ran"]})).tolist()
    ['result']
    >>> model.stumps_[0].describe()
    'contains "so"'
    """

    def __init__(self, n_rounds: int = 500, ngram: int = 2, smoothing: float = 0.5) -> None:
        self.n_rounds = n_rounds
        self.ngram = ngram
        self.smoothing = smoothing

    def fit(self, X: FeatureTable, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn the stumps. A row of weight k counts as k rows, also in ε, so weights should average 1."""
        self._check_parameters()
        table = self._training_table(X)
        labels, classes, weights = checked_targets(y, sample_weight, len(table))
        if not weights.all():
            # A row of no weight must bring no threshold, and no class.
            kept = np.flatnonzero(weights)
            table, weights = table.take(kept), weights[kept]
            labels, kept_classes = pd.factorize(labels[kept], sort=True)
            classes = classes[kept_classes]
        if len(classes) < 2:
            raise ValueError(f"y needs at least two classes, but has only one class: {classes.tolist()}.")

        names = list(table.data)
        postings = [table.postings(name, self.ngram) for name in names]
        epsilon = self.smoothing / (math.fsum(weights.tolist()) * len(classes))
        rounds = boost(postings, labels, weights, self.n_rounds, epsilon)

        self.stumps_ = []
        for position, term in zip(rounds.columns, rounds.terms, strict=True):
            name = names[position]
            column = table.data[name]
            self.stumps_.append(Stump(name, column.kind, column.test(postings[position].keys[term])))
        self.votes_ = rounds.votes
        self.classes_ = classes
        self.feature_names_in_ = np.fromiter(names, object)
        self.n_features_in_ = len(names)
        return self

    def class_scores(self, X: FeatureTable) -> Floats:
        """Return the sum of the stumps' votes, with a column for each class."""
        return _summed_votes(self._blocks(X), self.votes_)

    def decision_function(self, X: FeatureTable) -> Floats:
        """Return the class scores or, with two classes, the second's score minus the first's."""
        return as_decisions(self.class_scores(X))

    def predict(self, X: FeatureTable) -> Labels:
        """Return the class with the highest score, for each row."""
        return self._best_classes(self.class_scores(X))

    def predict_proba(self, X: FeatureTable) -> Floats:
        """Return each class's 1 / (1 + exp(-2 score)), divided by their sum."""
        return softmax(log_expit(2 * self.class_scores(X)), axis=1)

    def staged_decision_function(self, X: FeatureTable) -> Iterator[Floats]:
        """Give what `decision_function` would return after each round."""
        return map(as_decisions, self._staged_class_scores(X))

    def staged_predict(self, X: FeatureTable) -> Iterator[Labels]:
        """Give what `predict` would return after each round."""
        return map(self._best_classes, self._staged_class_scores(X))

    def rules(self) -> pd.DataFrame:
        """Return a row for each round: `round`, `feature`, `kind`, `test`, and three votes for each label.

        `yes_<label>` goes to the rows that pass the test and `no_<label>` to those that fail it.
        `unknown_<label>` goes to the rows where a numeric feature is unknown, and is NaN for other kinds.
        """
        check_is_fitted(self)
        rows = [
            (number, stump.feature, stump.kind, stump.describe())
            for number, stump in enumerate(self.stumps_, start=1)
        ]
        tests = pd.DataFrame(rows, columns=["round", "feature", "kind", "test"])
        yes = self._votes_table(YES, "yes")
        no = self._votes_table(NO, "no")
        unknown = self._votes_table(UNKNOWN, "unknown")[tests["kind"] == "numeric"]
        return pd.concat([tests, yes, no, unknown], axis="columns")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = True
        return tags

    def _check_parameters(self) -> None:
        check_scalar(self.n_rounds, "n_rounds", Integral, min_val=1)
        check_scalar(self.ngram, "ngram", Integral, min_val=1)
        check_scalar(self.smoothing, "smoothing", Real)
        if not 0 < self.smoothing < math.inf:
            raise ValueError(f"smoothing must be positive and finite; got {self.smoothing}.")

    def _training_table(self, X: FeatureTable) -> EncodedTable:
        if isinstance(X, EncodedTable):
            table = X
        elif isinstance(X, pd.DataFrame):
            table = encode(X, self.ngram)
        else:
            table = encode(_matrix_as_table(X), self.ngram)
        if table.ngram < self.ngram:
            raise ValueError(f"ngram={self.ngram} needs encode(X, ngram={self.ngram}), not {table.ngram}.")
        if not len(table) or not table.data:
            raise ValueError("X needs at least one row and one column.")
        return table

    def _test_table(self, X: FeatureTable) -> EncodedTable:
        """Check that `X` has the columns of the training table, and encode those that a stump tests."""
        if not isinstance(X, pd.DataFrame | EncodedTable):
            if not all(isinstance(name, int) for name in self.feature_names_in_):
                raise ValueError("The model was fitted on a table, so X must be a pandas DataFrame too.")
            X = _matrix_as_table(X)
            if X.shape[1] != self.n_features_in_:
                raise ValueError(
                    f"X has {X.shape[1]} features, but BoosTexter is expecting {self.n_features_in_} "
                    "features as input."
                )
        require_columns(self.feature_names_in_, X.columns)
        if isinstance(X, EncodedTable):
            return X
        tested = list(dict.fromkeys(stump.feature for stump in self.stumps_))
        # Tests are matched token by token, so no longer n-gram needs a number.
        return encode(X[tested], ngram=1)

    def _blocks(self, X: FeatureTable) -> NDArray[np.uint8]:
        """Return the block that each stump puts each row in, by round and row."""
        check_is_fitted(self)
        table = self._test_table(X)
        # A column answers all of its tests in one pass.
        rounds_by_column = defaultdict(list)
        for round_, stump in enumerate(self.stumps_):
            rounds_by_column[stump.feature, stump.kind].append(round_)

        blocks = np.empty((len(self.stumps_), len(table)), np.uint8)
        for (name, kind), rounds in rounds_by_column.items():
            column = table.data[name]
            if column.kind != kind:
                raise TypeError(
                    f"Column {name!r} was {kind} when the model was fitted, but is {column.kind}."
                )
            blocks[rounds] = column.blocks(table.rows, [self.stumps_[round_].test for round_ in rounds])
        return blocks

    def _staged_class_scores(self, X: FeatureTable) -> Iterator[Floats]:
        rounds = zip(self._blocks(X), self.votes_, strict=True)
        return accumulate(votes.take(row_block, axis=0) for row_block, votes in rounds)

    def _best_classes(self, scores: Floats) -> Labels:
        # The first of the tied classes, so that the last bit of a logarithm never decides.
        is_tied_for_best = scores >= scores.max(axis=1, keepdims=True) - TIE
        return self.classes_[is_tied_for_best.argmax(axis=1)]

    def _votes_table(self, block: int, answer: str) -> pd.DataFrame:
        return pd.DataFrame(self.votes_[:, block], columns=[f"{answer}_{label}" for label in self.classes_])


def _matrix_as_table(X: FeatureTable) -> pd.DataFrame:
    """Return a table of numbers, whose columns are named by their positions."""
    matrix = check_array(X, accept_sparse=True, dtype=float, ensure_all_finite="allow-nan")
    return pd.DataFrame(matrix.toarray() if issparse(matrix) else matrix)


@kernel
def _summed_votes(blocks: NDArray[np.uint8], votes: Floats) -> Floats:
    """Add up, for each row and label, the votes of the row's block in every round."""
    n_rounds, n_rows = blocks.shape
    n_labels = votes.shape[2]
    scores = np.zeros((n_rows, n_labels))
    for round_ in range(n_rounds):
        for row in range(n_rows):
            block = blocks[round_, row]
            for label in range(n_labels):
                scores[row, label] += votes[round_, block, label]
    return scores
