"""Tests of whether two systems' accuracies differ on one test set."""

import pandas as pd
from scipy.stats import chi2_contingency
from statsmodels.stats.contingency_tables import mcnemar

from discrel.evaluation.scores import paired_hits, result_rows


def significance(predictions: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    """Sporleder's χ² test, which ignores that the examples are the same, and McNemar's exact test."""
    paired = paired_hits(predictions, first, second)
    if paired["id"].duplicated().any():
        raise ValueError("These tests need each example once: repeats are not independent.")
    one, other = paired["first"], paired["second"]
    chi2, p = 0.0, 1.0
    if one.sum() != other.sum():
        chi2, p, *_ = chi2_contingency(
            [[hits.sum(), (~hits).sum()] for hits in (one, other)], correction=False
        )
    disagreements = [[0, (one & ~other).sum()], [(other & ~one).sum(), 0]]
    values = {"χ²": chi2, "p of χ²": p, "p of McNemar": mcnemar(disagreements).pvalue}
    return result_rows(
        {"system": f"{first} against {second}", "metric": metric, "value": value, "n": len(paired)}
        for metric, value in values.items()
    )
