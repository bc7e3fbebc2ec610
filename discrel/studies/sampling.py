"""Random orders of examples. They follow the ids, so one changed example changes one row of a draw."""

import pandas as pd

from discrel.draws import digest_order
from discrel.models.matrices import Rows

# This ends every seed here, so that no order repeats one that the folds were drawn in.
_OWN_STREAM = "study"


def shuffled(examples: pd.DataFrame, *seed: int) -> pd.DataFrame:
    """Return the examples in a random order. The seed may be several numbers."""
    return examples.iloc[digest_order(examples["id"], [*seed, _OWN_STREAM])]


def shuffled_rows(examples: pd.DataFrame, rows: Rows, *seed: int) -> Rows:
    """Return some positions in the table of examples, in the order that `shuffled` gives their rows."""
    return rows[digest_order(examples["id"].iloc[rows], [*seed, _OWN_STREAM])]
