"""What fitted selectors chose, as result rows."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from discrel.evaluation.scores import result_rows
from discrel.features import SPORLEDER_CLASSES

# The features on which Sporleder expects natural and artificial examples to differ.
SHIFTING = {"inter_sentential", *SPORLEDER_CLASSES["length"], *SPORLEDER_CLASSES["part of speech"]}


def filter_summary(name: str, selectors: Sequence[Any], relations: Sequence[str]) -> pd.DataFrame:
    """Means over fitted `FilteredSelection`s: the pool called natural, and rows taken from below the top."""
    rows: list[dict[str, object]] = [
        {
            "metric": "pool called manual",
            "value": 100 * np.mean([each.called_natural_ for each in selectors]),
        },
        {"metric": "examples added", "value": np.mean([len(each.selected_) for each in selectors])},
        *(
            {"metric": "added from below the top", "relation": relation}
            | {"value": np.mean([np.sum(each.below_top_ == relation) for each in selectors])}
            for relation in relations
        ),
    ]
    return result_rows(row | {"system": name} for row in rows)


def common_rules(judges: Sequence[Any], first: int = 10, most: int = 10) -> pd.DataFrame:
    """The tests that stand most often among the judges' `first` rules, and the origin each favours."""
    rules = pd.concat(judge.rules().head(first).assign(judge=number) for number, judge in enumerate(judges))
    rules["when true, favours"] = np.where(rules["yes_natural"] > rules["no_natural"], "manual", "automatic")
    counts = rules.groupby(["feature", "test", "when true, favours"])["judge"].nunique()
    shares = (100 * counts / len(judges)).round().astype(int).sort_values(ascending=False, kind="stable")
    return shares.head(most).rename("folds (%)").reset_index()


def feature_summary(name: str, selectors: Sequence[Any]) -> pd.DataFrame:
    """How many features fitted `GreedySelection`s pick, how much the runs agree, and of what kind."""
    runs = [{*each.features_} for each in selectors]
    picks = [feature for run in runs for feature in run]
    values = {
        "features selected": len(picks) / len(runs),
        "Jaccard index between runs": np.mean([len(a & b) / len(a | b) for a, b in combinations(runs, 2)]),
        "runs with a lexical feature": 100
        * np.mean([not run.isdisjoint(SPORLEDER_CLASSES["lexical"]) for run in runs]),
        "picks that are length, part of speech or inter/intra": 100
        * np.mean([pick in SHIFTING for pick in picks]),
    }
    return result_rows(
        {"system": name, "metric": metric, "value": value, "n": len(runs)} for metric, value in values.items()
    )


def feature_picks(name: str, selectors: Sequence[Any]) -> pd.DataFrame:
    """The percentage of runs that pick each feature."""
    counts = Counter(feature for each in selectors for feature in each.features_)
    return result_rows(
        {"system": name, "metric": feature, "value": 100 * count / len(selectors), "n": len(selectors)}
        for feature, count in counts.most_common()
    )
