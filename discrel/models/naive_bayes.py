"""The word-pair Naive Bayes of Marcu and Echihabi (2002), as Sporleder (2007) gives it in equations 5 to 7.

    r* = argmax P(r) Π P((wᵢ, wⱼ) | r),  over all (wᵢ, wⱼ) in W₁ × W₂
    P((wᵢ, wⱼ) | r) = (count + α) / (pairs in r + α · distinct pairs)

Pairs are never listed for training: with L and R the two spans' word counts, a relation's pair counts are the
sparse product LᵀR.

For prediction, the logarithm of a pair's probability is taken in two parts. Every pair gets that of a count
of zero, and one that training showed also gets its *evidence*, log(1 + count / α).
"""

from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse, special
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.utils.validation import check_is_fitted

from discrel.models.checks import checked_targets, require_columns
from discrel.protocols import Floats, Labels

# About how many pairs are scored at once, which bounds the memory.
BATCH = 1_000_000
# In distinct words. The counts of two spans at this limit take 16 MB.
LONGEST_SPAN = 1_000


class PairCounts:
    """A square sparse matrix, as the sorted keys of its cells and their counts.

    SciPy's own look-up scans a row, and the row of "the" is long. Sorted keys allow a binary search.
    """

    def __init__(self, counts: sparse.sparray) -> None:
        cells = counts.tocsr().sorted_indices().tocoo()
        self.width = np.int64(cells.shape[1])
        # The last key is beyond all pairs, so that every search ends inside the array.
        self.keys = np.append(cells.row * self.width + cells.col, self.width**2)
        self.counts = np.append(cells.data, 0)

    def look_up(self, left_words: NDArray[np.integer], right_words: NDArray[np.integer]) -> Floats:
        """Return the count of each pair of words, which are given by their numbers."""
        keys = left_words * self.width + right_words
        places = np.searchsorted(self.keys, keys)
        return np.where(self.keys[places] == keys, self.counts[places], 0)


class WordPairNB(ClassifierMixin, BaseEstimator):
    """Naive Bayes over the pairs of a word from the left span and a word from the right.

    `X` is a table with the columns `left` and `right`, whose words are separated by white space. A span may
    have at most 1,000 distinct words, since the pairs grow with their square.

    Parameters
    ----------
    alpha : float, default 1.0
        What is added to every count. It must be positive.
    unseen : {"skip", "smooth"}, default "skip"
        Whether a pair that training never showed is skipped, or gets a count of zero like any other.

    Examples
    --------
    >>> X = pd.DataFrame({"left": ["it rained", "it rained"], "right": ["ground wet", "ground dry"]})
    >>> model = WordPairNB().fit(X, ["result", "contrast"])
    >>> model.predict(pd.DataFrame({"left": ["rained hard"], "right": ["still dry"]})).tolist()
    ['contrast']
    """

    def __init__(self, alpha: float = 1.0, unseen: str = "skip") -> None:
        self.alpha = alpha
        self.unseen = unseen

    def fit(self, X: pd.DataFrame, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Count each class's pairs of words."""
        if not 0 < self.alpha < np.inf:
            raise ValueError(f"alpha must be positive and finite; got {self.alpha}.")
        if self.unseen not in ("skip", "smooth"):
            raise ValueError(f"unseen must be skip or smooth; got {self.unseen!r}.")
        _require_spans(X)
        labels, self.classes_, weights = checked_targets(y, sample_weight, len(X))

        self.words_ = CountVectorizer(tokenizer=str.split, token_pattern=None, dtype=np.float64)
        word_counts = _within_limit(self.words_.fit_transform([*X["left"], *X["right"]]))
        left = sparse.diags_array(weights) @ word_counts[: len(X)]
        right = word_counts[len(X) :]
        counts_by_class = [left[labels == label].T @ right[labels == label] for label in np.unique(labels)]

        n_distinct_pairs = sum(counts.astype(bool) for counts in counts_by_class).nnz
        added_by_smoothing = self.alpha * max(n_distinct_pairs, 1)
        self.log_totals_ = np.log([counts.sum() + added_by_smoothing for counts in counts_by_class])
        self.pair_counts_ = [PairCounts(counts) for counts in counts_by_class]
        self.class_log_prior_ = np.log(np.bincount(labels, weights) / weights.sum())
        return self

    def predict_joint_log_proba(self, X: pd.DataFrame) -> Floats:
        """Return the logarithm of P(r) Π P(pair | r), for each row and class r."""
        check_is_fitted(self)
        _require_spans(X)
        left = _within_limit(self.words_.transform(X["left"]))
        right = _within_limit(self.words_.transform(X["right"]))

        evidence = np.zeros((len(X), len(self.classes_)))
        n_pairs = np.zeros(len(X))
        batch_of_row = np.cumsum(_distinct_words(left) * _distinct_words(right), dtype=np.int64) // BATCH
        for batch in np.unique(batch_of_row):
            rows = batch_of_row == batch
            evidence[rows], n_pairs[rows] = self._known_pairs(left[rows], right[rows])
        if self.unseen == "smooth":
            n_pairs = _lengths(X["left"]) * _lengths(X["right"])

        log_proba_of_zero_count = np.log(self.alpha) - self.log_totals_
        return self.class_log_prior_ + evidence + np.outer(n_pairs, log_proba_of_zero_count)

    def predict_proba(self, X: pd.DataFrame) -> Floats:
        """Return a probability for each row and class."""
        return special.softmax(self.predict_joint_log_proba(X), axis=1)

    def predict(self, X: pd.DataFrame) -> Labels:
        """Return the most probable class, for each row."""
        best = self.predict_joint_log_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _known_pairs(self, left: sparse.csr_array, right: sparse.csr_array) -> tuple[Floats, Floats]:
        """Return each example's evidence for each class, and how many of its pairs training showed."""
        n_examples = left.shape[0]
        # This matrix has a row for each word of a left span, which holds the words of its right span.
        # So each of its cells is a pair.
        left_cells = left.tocoo()
        pairs = right[left_cells.row].tocoo()
        if pairs.nnz == 0:
            return np.zeros((n_examples, len(self.classes_))), np.zeros(n_examples)
        examples = left_cells.row[pairs.row]
        left_words, right_words = left_cells.col[pairs.row], pairs.col

        counts = np.column_stack([table.look_up(left_words, right_words) for table in self.pair_counts_])
        is_known = counts.any(axis=1)
        times_in_example = np.where(is_known, left_cells.data[pairs.row] * pairs.data, 0)
        by_example_and_pair = sparse.csr_array(
            (times_in_example, (examples, np.arange(pairs.nnz))), shape=(n_examples, pairs.nnz)
        )
        return by_example_and_pair @ np.log1p(counts / self.alpha), by_example_and_pair.sum(axis=1)


def _require_spans(X: object) -> None:
    require_columns(["left", "right"], X.columns if isinstance(X, pd.DataFrame) else [])


def _lengths(spans: pd.Series) -> Floats:
    return np.array([len(span.split()) for span in spans], dtype=float)


def _distinct_words(word_counts: sparse.csr_array | sparse.csr_matrix) -> NDArray[np.integer]:
    return np.diff(word_counts.indptr)


def _within_limit(word_counts: sparse.csr_matrix) -> sparse.csr_array:
    longest = _distinct_words(word_counts).max(initial=0)
    if longest > LONGEST_SPAN:
        raise ValueError(
            f"A span has {longest:,} distinct words, and WordPairNB takes {LONGEST_SPAN:,} at most."
        )
    return sparse.csr_array(word_counts)
