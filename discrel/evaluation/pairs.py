"""Which rows are copies of one pair of spans, and so must never be on both sides of a fold."""

import re
import unicodedata
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from discrel.models.matrices import Rows

_NOT_LETTERS_OR_DIGITS = re.compile(r"[\W_]+")


def pair_groups(examples: pd.DataFrame, *, by_document: bool = True) -> Rows:
    """Give each row the number of its group, whose rows must share a fold.

    Two rows are copies if their `left` and `right` are the same, whatever the case, spacing and punctuation.
    A table without those columns has no copies.

    Parameters
    ----------
    examples : DataFrame
        The rows to group.
    by_document : bool
        Whether the rows of one `doc` also belong together. Documents that share a pair are then one group.

    Returns
    -------
    ndarray
        A number for each row. The groups are numbered from 0, in the order of their first rows.

    Examples
    --------
    >>> examples = pd.DataFrame(
    ...     {"doc": ["a", "b", "b"], "left": ["It rained", "it rained.", "We left"], "right": "We got wet"}
    ... )
    >>> pair_groups(examples, by_document=False).tolist()
    [0, 0, 1]
    >>> pair_groups(examples).tolist()
    [0, 0, 0]
    """
    pairs = _pair_numbers(examples)
    if by_document and "doc" in examples:
        return _joined_documents(examples["doc"], pairs)
    return pairs


def independent_documents(examples: pd.DataFrame) -> pd.Series:
    """Return each row's `doc`, where documents that share a pair all go by the name of the first."""
    _, first_rows, groups = np.unique(pair_groups(examples), return_index=True, return_inverse=True)
    return examples["doc"].iloc[first_rows[groups]].set_axis(examples.index)


def _joined_documents(docs: pd.Series, pairs: Rows) -> Rows:
    """Give each row the number of its document, where documents that share one of `pairs` count as one."""
    if docs.empty:
        return pairs
    doc_numbers, names = pd.factorize(docs, use_na_sentinel=False)
    holds_pair = sparse.csr_array((np.ones(len(docs)), (doc_numbers, pairs)), (len(names), pairs.max() + 1))
    _, component_of_doc = connected_components(holds_pair @ holds_pair.T, directed=False)
    return pd.factorize(component_of_doc[doc_numbers])[0]


def _pair_numbers(examples: pd.DataFrame) -> Rows:
    numbers = np.arange(len(examples))
    if "left" not in examples or "right" not in examples:
        return numbers
    # Few rows share their left span, and only those need their right span read.
    lefts = _comparable_spans(examples["left"])
    suspects = np.flatnonzero(pd.Index(lefts, dtype=object).duplicated(keep=False))
    rights = _comparable_spans(examples["right"].iloc[suspects])
    first_rows: dict[tuple[str, str], int] = {}
    for row, right in zip(suspects.tolist(), rights, strict=True):
        if lefts[row] or right:
            numbers[row] = first_rows.setdefault((lefts[row], right), row)
    return pd.factorize(numbers)[0]


def _comparable_spans(spans: pd.Series) -> list[str]:
    return [_comparable(span) for span in spans.astype("str").fillna("").tolist()]


# A chapter evaluates many systems on one pool, whose spans are then read once.
@lru_cache(maxsize=2**17)
def _comparable(span: str) -> str:
    """Return the span's letters and digits in lower case, or its signs if it has none."""
    folded = unicodedata.normalize("NFKC", span).casefold().replace("œ", "oe")
    return _NOT_LETTERS_OR_DIGITS.sub("", folded) or folded.strip()
