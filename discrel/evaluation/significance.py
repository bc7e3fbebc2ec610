"""Tests of whether two systems' accuracies differ on one test set."""

import pandas as pd
from scipy.stats import binomtest, chi2_contingency

from discrel.evaluation.scores import metric_rows, paired_hits


def significance(predictions: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    """The χ² test, which ignores that the examples are the same, and McNemar's exact test."""
    paired = paired_hits(predictions, first, second)
    if paired["id"].duplicated().any():
        raise ValueError("These tests need each example once: repeats are not independent.")
    one, other = paired["first"], paired["second"]
    chi2, p = 0.0, 1.0
    if one.sum() != other.sum():
        chi2, p, *_ = chi2_contingency(
            [[hits.sum(), (~hits).sum()] for hits in (one, other)], correction=False
        )
    wins, disagreements = (one & ~other).sum(), (one != other).sum()
    mcnemar = binomtest(wins, disagreements).pvalue if disagreements else 1.0
    values = {"χ²": chi2, "p of χ²": p, "p of McNemar": mcnemar}
    return metric_rows(f"{first} against {second}", values, n=len(paired))
