"""Counts and shares of examples, relation by relation."""

from collections.abc import Mapping

import pandas as pd

from discrel.evaluation.intervals import Interval, calibrated, document_mean
from discrel.evaluation.scores import ALL, result_rows


def class_counts(sets: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Count the examples of each relation, and of all, in each named set."""
    rows = []
    for name, examples in sets.items():
        counts = _count_by_relation(examples)
        for relation, count in [*counts.items(), (ALL, counts.sum())]:
            rows.append({"system": name, "metric": "count", "relation": relation, "value": count})
    return result_rows(rows)


def class_shares(sets: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Give each relation's percentage of each named set."""
    counts = class_counts(sets)
    counts = counts[counts["relation"] != ALL].reset_index(drop=True)
    totals = counts.groupby("system")["value"].transform("sum")
    return counts.assign(metric="share", value=100 * counts["value"] / totals, n=totals)


def _count_by_relation(examples: pd.DataFrame) -> pd.Series:
    # A row of `Pool.candidates` stands for many candidates.
    if "candidates" in examples:
        return examples.groupby("relation")["candidates"].sum()
    return examples.groupby("relation").size()


def rates(
    examples: pd.DataFrame, flags: pd.DataFrame, name: str, *, interval: Interval = calibrated
) -> pd.DataFrame:
    """Give the percentage of each relation's examples for which each column of `flags` is true."""
    rows = []
    for relation, docs in examples.groupby("relation")["doc"]:
        for metric, flag in flags.loc[docs.index].items():
            estimate = document_mean(100 * flag.astype(float), docs, interval=interval)
            rows.append(
                {"system": name, "metric": metric, "relation": relation, "n": len(docs)} | estimate._asdict()
            )
    return result_rows(rows)
