"""The filter of Sporleder (2007), §4.2: the folds that test its judge, and what the judge sees."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from discrel.adaptation.random_selection import take_uniform
from discrel.evaluation import without_leaks
from discrel.evaluation.scores import ALL, metric_rows, result_rows
from discrel.evaluation.splits import Fold
from discrel.studies.sampling import shuffled_rows


def origin_folds(folds: Sequence[Fold], examples: pd.DataFrame, seed: int) -> list[Fold]:
    """For her Table 1: each half of the manual examples, with as many automatic ones, uniform over relations.

    The automatic test examples come from documents that supply no training example.
    """
    is_natural = (examples["part"] == "natural").to_numpy()
    relations = examples["relation"].to_numpy()

    def mixed(fold: Fold, rows: Any, *parts: str) -> Any:
        natural, pool = rows[is_natural[rows]], np.flatnonzero(examples["part"].isin(parts))
        pool = shuffled_rows(examples, pool, seed, fold.repeat, fold.fold)
        return np.concatenate([natural, take_uniform(pool, relations, len(natural))])

    mixed_folds = [
        fold._replace(train=mixed(fold, fold.train, "train"), test=mixed(fold, fold.test, "dev", "test"))
        for fold in folds
    ]
    return without_leaks(mixed_folds, examples)


def filter_summary(name: str, selectors: Sequence[Any], relations: Sequence[str]) -> pd.DataFrame:
    """Means over fitted `FilteredSelection`s: the pool called natural, and rows taken from below the top."""
    called, added = np.mean([(100 * each.called_natural_, len(each.selected_)) for each in selectors], axis=0)
    rows = [metric_rows(name, {"pool called manual": called, "examples added": added})]
    for relation in relations:
        below = np.mean([np.sum(each.below_top_ == relation) for each in selectors])
        rows.append(metric_rows(name, {"added from below the top": below}, relation=relation))
    return pd.concat(rows, ignore_index=True)


def common_rules(judges: Sequence[Any], first: int = 10, most: int = 10) -> pd.DataFrame:
    """The tests that stand most often among the judges' `first` rules, and the origin each favours."""
    rules = pd.concat(judge.rules().head(first).assign(judge=number) for number, judge in enumerate(judges))
    rules["when true, favours"] = np.where(rules["yes_natural"] > rules["no_natural"], "manual", "automatic")
    counts = rules.groupby(["feature", "test", "when true, favours"])["judge"].nunique()
    shares = (100 * counts / len(judges)).round().astype(int).sort_values(ascending=False, kind="stable")
    return shares.head(most).rename("folds (%)").reset_index()


def label_counts(predictions: pd.DataFrame) -> pd.DataFrame:
    """How often each system predicts each label, how often it is the true one, and how often both."""
    columns = {"predicted": "predicted", "gold standard": "relation", "correct": "correct"}
    correct = predictions["relation"].where(predictions["relation"] == predictions["predicted"])
    return result_rows(
        {"system": system, "metric": metric, "relation": label}
        | {"value": own[column].count() if label == ALL else (own[column] == label).sum()}
        for system, own in predictions.assign(correct=correct).groupby("system", sort=False)
        for metric, column in columns.items()
        for label in [*sorted({*own["relation"]}), ALL]
    )
