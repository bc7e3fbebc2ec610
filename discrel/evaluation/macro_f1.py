"""The paired difference between two systems' mean F1 over the relations."""

import numpy as np
import pandas as pd

from discrel.evaluation.intervals import Interval, calibrated
from discrel.evaluation.scores import mean_ratio, metric_rows
from discrel.protocols import Floats

MACRO_F1 = "macro-F1"


def macro_f1_difference(
    predictions: pd.DataFrame, first: str, second: str, *, interval: Interval = calibrated
) -> pd.DataFrame:
    """Give one system's macro-F1 minus another's, on the same folds and examples, as one result row."""
    both = predictions[predictions["system"].isin([first, second])]
    keys = ["repeat", "fold", "id", "doc", "relation"]
    tests = both.pivot(index=keys, columns="system", values="predicted").reset_index()
    if tests.isna().any(axis=None):
        raise ValueError(f"{first} and {second} were not tested on the same folds and examples.")

    # A relation's F1 is twice its hits, over its examples plus the tests that are given its label.
    ratios: list[pd.Series] = []
    for system in (first, second):
        for relation in tests["relation"].unique():
            is_gold, is_called = tests["relation"] == relation, tests[system] == relation
            ratios += [2 * (is_gold & is_called), is_gold.astype(int) + is_called]

    def first_minus_second(sums: Floats) -> Floats:
        of_first, of_second = np.hsplit(sums, 2)
        return mean_ratio(of_first) - mean_ratio(of_second)

    estimate = interval(pd.DataFrame(np.column_stack(ratios), dtype=float), tests, first_minus_second)
    n = round(len(tests) / tests["repeat"].nunique())
    return metric_rows(f"{first} − {second}", {"difference": estimate}, n=n)
