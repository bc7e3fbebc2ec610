"""Result rows for what the mined examples add to a control. Every interval is the calibrated one."""

import numpy as np
import pandas as pd

from discrel.evaluation import calibrated
from discrel.evaluation.macro_f1 import macro_f1_difference
from discrel.evaluation.scores import f1_difference, mean_ratio, metric_rows
from discrel.protocols import Floats
from discrel.studies.coverage.systems import CLOZE, MINED

GAIN = "F1 difference"


def f1_gains(predictions: pd.DataFrame, first: str = MINED, second: str = CLOZE) -> pd.DataFrame:
    """Return one system's gain over another in each relation's F1, and then in their mean."""
    by_relation = f1_difference(predictions, first, second, interval=calibrated)
    overall = macro_f1_difference(predictions, first, second, interval=calibrated)
    return pd.concat([by_relation, overall]).assign(metric=GAIN)


def extra_gain(predictions: pd.DataFrame, relation: str, *, in_recall: bool = False) -> pd.DataFrame:
    """Return the method's gain over the cloze control on one relation, minus its mean gain on the others.

    The gains are in F1, or else in recall.
    """
    keys = ["repeat", "fold", "id", "doc", "relation"]
    tests = predictions.pivot(index=keys, columns="system", values="predicted").reset_index()
    others = sorted(set(tests["relation"]) - {relation})
    # For each system and relation: the hits, and what they are divided by.
    columns: list[pd.Series] = []
    for system in (MINED, CLOZE):
        for name in [relation, *others]:
            gold, called = (tests["relation"] == name).astype(float), (tests[system] == name).astype(float)
            columns += [gold * called, gold if in_recall else (gold + called) / 2]

    def lead_over_others(sums: Floats) -> Floats:
        return mean_ratio(sums[:, :2]) - mean_ratio(sums[:, 2:])

    def extra(sums: Floats) -> Floats:
        of_method, of_control = np.hsplit(sums, 2)
        return lead_over_others(of_method) - lead_over_others(of_control)

    estimate = calibrated(pd.DataFrame(np.column_stack(columns)), tests, extra)
    n = len(tests) // tests["repeat"].nunique()
    return metric_rows(f"{MINED} − {CLOZE}", {"extra gain": estimate}, relation=relation, n=n)
