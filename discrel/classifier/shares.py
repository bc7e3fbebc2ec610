"""The share of each relation among the labels of some documents."""

import numpy as np
import pandas as pd

from discrel.classifier.scoring import over_documents
from discrel.evaluation.intervals import Estimate, wilson_interval


def relation_shares(counts: pd.DataFrame) -> dict[str, Estimate]:
    """Return each relation's share in percent, from a row of counts for each document.

    The 95% intervals are over documents, and are NaN if only one has a label. They do not allow for the
    model's mistakes. Documents with no label at all give no shares.
    """
    counts = counts[counts.sum(axis="columns") > 0].reset_index(drop=True)
    if counts.empty:
        return {}
    sizes = counts.sum(axis="columns")
    documents = pd.DataFrame({"doc": counts.index, "repeat": 0, "fold": 0})
    shares = {}
    for relation in counts:
        sums = pd.DataFrame({"found": counts[relation], "size": sizes}, dtype=float)
        share = over_documents(sums, documents, lambda totals: 100 * totals[:, 0] / totals[:, 1])
        # A few documents may agree by luck, so no interval is narrower than that of independent pairs.
        narrowest = wilson_interval(int(counts[relation].sum()), int(sizes.sum()))
        low = np.clip(share.low, 0, narrowest.low)
        high = np.clip(share.high, narrowest.high, 100)
        shares[str(relation)] = Estimate(share.value, low, high)
    return shares
