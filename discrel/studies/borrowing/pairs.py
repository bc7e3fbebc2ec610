"""The pairs on which the three ways are compared."""

import pandas as pd

from discrel.classifier.pairs import sort_pairs
from discrel.classifier.ready import load_model
from discrel.classifier.ready.measuring import as_written
from discrel.datasets.running_text import CORPORA, IMPLICIT_KINDS, annotated_pairs


def unmarked_pairs(corpus: str, profile: str) -> pd.DataFrame:
    """Return a corpus's pairs of adjacent sentences that no connective joins, `other` included.

    Where the corpus marks no connectives, `predict`'s rules find them. Those never see a pair's label.
    """
    pairs = annotated_pairs(corpus, profile).query("inter_sentential")
    if (pairs["rel_type"] == "unknown").all():
        model = load_model(CORPORA[corpus].language)
        found = sort_pairs(as_written(pairs), model.language, model.finder)
        return pairs.iloc[found.positions[found.is_implicit]].reset_index(drop=True)
    return pairs[pairs["rel_type"].isin(IMPLICIT_KINDS)].reset_index(drop=True)
