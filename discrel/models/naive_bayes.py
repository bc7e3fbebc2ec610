"""The word-pair Naive Bayes of Marcu and Echihabi (2002), as Sporleder (2007) gives it in equations 5 to 7.

    r* = argmax P(r) Π P((wᵢ, wⱼ) | r),  over all (wᵢ, wⱼ) in W₁ × W₂
    P((wᵢ, wⱼ) | r) = (count + α) / (pairs in r + α · distinct pairs)

Pairs are never listed for training: with L and R the two spans' word counts, a relation's pair counts are the
sparse product LᵀR.
"""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse, special
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.utils.validation import check_is_fitted

from discrel.models.checks import checked_targets, require_columns

# About how many pairs are scored at once, which bounds the memory.
BATCH = 1_000_000
# In distinct words. The counts of two spans at this limit take 16 MB.
LONGEST_SPAN = 1_000


class PairCounts:
    """A sparse matrix as sorted keys. SciPy's own look-up scans a row, and the row of "the" is long."""

    def __init__(self, counts: Any) -> None:
        cells = counts.tocsr().sorted_indices().tocoo()
        self.width = np.int64(cells.shape[1])
        # The last key is beyond all pairs, so that every search ends inside the array.
        self.keys = np.append(cells.row * self.width + cells.col, self.width**2)
        self.counts = np.append(cells.data, 0)

    def look_up(self, first: NDArray[Any], second: NDArray[Any]) -> NDArray[np.float64]:
        keys = first * self.width + second
        places = np.searchsorted(self.keys, keys)
        return self.counts[places] * (self.keys[places] == keys)


class WordPairNB(ClassifierMixin, BaseEstimator):
    """Takes a table with the columns `left` and `right`, whose words are separated by white space.

    A span may have at most 1,000 distinct words, since the pairs grow with their square. For a pair that
    training never showed, `unseen` is "skip", or "smooth", which gives it a count of zero like any other.
    """

    def __init__(self, alpha: float = 1.0, unseen: str = "skip") -> None:
        self.alpha = alpha
        self.unseen = unseen

    def fit(self, X: pd.DataFrame, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        if not 0 < self.alpha < np.inf:
            raise ValueError(f"alpha must be positive and finite; got {self.alpha}.")
        if self.unseen not in ("skip", "smooth"):
            raise ValueError(f"unseen must be skip or smooth; got {self.unseen!r}.")
        labels, self.classes_, weights = checked_targets(y, sample_weight, len(X))
        self.words_ = CountVectorizer(tokenizer=str.split, token_pattern=None, dtype=np.float64)
        spans = _within_limit(self.words_.fit_transform([*X["left"], *X["right"]]))
        left, right = sparse.diags_array(weights) @ spans[: len(X)], spans[len(X) :]
        counts = [left[labels == label].T @ right[labels == label] for label in np.unique(labels)]
        distinct = sum(own.astype(bool) for own in counts).nnz
        self.log_totals_ = np.log([own.sum() + self.alpha * max(distinct, 1) for own in counts])
        self.pair_counts_ = [PairCounts(own) for own in counts]
        self.class_log_prior_ = np.log(np.bincount(labels, weights) / weights.sum())
        return self

    def predict_joint_log_proba(self, X: pd.DataFrame) -> NDArray[np.float64]:
        check_is_fitted(self)
        require_columns(["left", "right"], X.columns)
        left, right = (_within_limit(self.words_.transform(X[side])) for side in ("left", "right"))
        batch = np.cumsum(np.diff(left.indptr) * np.diff(right.indptr), dtype=np.int64) // BATCH
        sums = np.vstack([self._sums(left[batch == each], right[batch == each]) for each in np.unique(batch)])
        pairs = sums[:, -1]
        if self.unseen == "smooth":
            pairs = np.prod([[len(span.split()) for span in X[side]] for side in ("left", "right")], axis=0)
        return self.class_log_prior_ + sums[:, :-1] + np.outer(pairs, np.log(self.alpha) - self.log_totals_)

    def predict_proba(self, X: pd.DataFrame) -> NDArray[np.float64]:
        return special.softmax(self.predict_joint_log_proba(X), axis=1)

    def predict(self, X: pd.DataFrame) -> NDArray[Any]:
        best = self.predict_joint_log_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _sums(self, left: sparse.csr_array, right: sparse.csr_array) -> NDArray[np.float64]:
        """For each example, what its known pairs add to each class beyond unseen ones, and their number."""
        # One row for each word of a left span, holding the words of its right span: the pairs.
        words = left.tocoo()
        pairs = right[words.row].tocoo()
        if not pairs.nnz:
            return np.zeros((left.shape[0], len(self.classes_) + 1))
        example, first, second = words.row[pairs.row], words.col[pairs.row], pairs.col
        counts = np.column_stack([own.look_up(first, second) for own in self.pair_counts_])
        times = words.data[pairs.row] * pairs.data * counts.any(axis=1)
        occurrences = sparse.csr_array((times, (example, np.arange(len(times)))), (left.shape[0], len(times)))
        return occurrences @ np.column_stack([np.log1p(counts / self.alpha), np.ones(len(counts))])


def _within_limit(counts: Any) -> sparse.csr_array:
    if (longest := np.diff(counts.indptr).max(initial=0)) > LONGEST_SPAN:
        raise ValueError(
            f"A span has {longest:,} distinct words, and WordPairNB takes {LONGEST_SPAN:,} at most."
        )
    return sparse.csr_array(counts)
