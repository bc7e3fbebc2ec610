"""Counts and shares of examples, relation by relation."""

from collections.abc import Mapping

import pandas as pd

from discrel.evaluation.intervals import document_mean
from discrel.evaluation.scores import ALL, result_rows


def class_counts(sets: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The examples of each relation, and of all, in each named set."""
    rows = []
    for name, examples in sets.items():
        counts = _tally(examples)
        for relation, count in [*counts.items(), (ALL, counts.sum())]:
            rows.append({"system": name, "metric": "count", "relation": relation, "value": count})
    return result_rows(rows)


def class_shares(sets: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Each relation's percentage of each named set."""
    tallies = {name: _tally(examples) for name, examples in sets.items()}
    return result_rows(
        {
            "system": name,
            "metric": "share",
            "relation": relation,
            "value": 100 * count / own.sum(),
            "n": own.sum(),
        }
        for name, own in tallies.items()
        for relation, count in own.items()
    )


def _tally(examples: pd.DataFrame) -> pd.Series:
    # A row of `mining_yield` stands for many candidates.
    by_relation = examples.groupby("relation")
    return by_relation["candidates"].sum() if "candidates" in examples else by_relation.size()


def rates(examples: pd.DataFrame, flags: pd.DataFrame, name: str) -> pd.DataFrame:
    """The percentage of each relation's examples for which each column of `flags` is true."""
    return result_rows(
        {"system": name, "metric": metric, "relation": relation, "n": len(docs)}
        | document_mean(100 * flags.loc[docs.index, metric], docs)._asdict()
        for relation, docs in examples.groupby("relation")["doc"]
        for metric in flags
    )


def label_counts(predictions: pd.DataFrame) -> pd.DataFrame:
    """How often each system predicts each label, how often it is the true one, and how often both."""
    rows = []
    for system, own in predictions.groupby("system", sort=False):
        labels = sorted({*own["relation"]})
        columns = {
            "predicted": own["predicted"],
            "gold standard": own["relation"],
            "correct": own["relation"][own["relation"] == own["predicted"]],
        }
        for metric, column in columns.items():
            counts = {label: (column == label).sum() for label in labels} | {ALL: len(column)}
            rows += [
                {"system": system, "metric": metric, "relation": name, "value": n}
                for name, n in counts.items()
            ]
    return result_rows(rows)
