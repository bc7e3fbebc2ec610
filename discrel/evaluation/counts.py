"""Counts and shares of examples, relation by relation."""

from collections.abc import Mapping

import pandas as pd

from discrel.evaluation.intervals import Interval, calibrated, document_mean
from discrel.evaluation.scores import ALL, result_rows


def class_counts(sets: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The examples of each relation, and of all, in each named set."""
    tallies = {name: _tally(examples) for name, examples in sets.items()}
    return result_rows(
        {"system": name, "metric": "count", "relation": relation, "value": count}
        for name, own in tallies.items()
        for relation, count in [*own.items(), (ALL, own.sum())]
    )


def class_shares(sets: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Each relation's percentage of each named set."""
    counts = class_counts(sets).query("relation != @ALL").reset_index(drop=True)
    totals = counts.groupby("system")["value"].transform("sum")
    return counts.assign(metric="share", value=100 * counts["value"] / totals, n=totals)


def _tally(examples: pd.DataFrame) -> pd.Series:
    # A row of `Pool.candidates` stands for many candidates.
    by_relation = examples.groupby("relation")
    return by_relation["candidates"].sum() if "candidates" in examples else by_relation.size()


def rates(
    examples: pd.DataFrame, flags: pd.DataFrame, name: str, *, interval: Interval = calibrated
) -> pd.DataFrame:
    """The percentage of each relation's examples for which each column of `flags` is true."""
    return result_rows(
        {"system": name, "metric": metric, "relation": relation, "n": len(docs)}
        | document_mean(100 * flags.loc[docs.index, metric], docs, interval=interval)._asdict()
        for relation, docs in examples.groupby("relation")["doc"]
        for metric in flags
    )
