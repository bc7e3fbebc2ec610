"""Whether a gain over the baseline is real: a paired t-test on one draw, and a stricter test on many."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

from discrel.evaluation.intervals import Interval, calibrated, corrected_error
from discrel.evaluation.scores import difference, metric_rows, result_rows

BASELINE = "NatOnly"
LEVEL = 0.05


def fold_accuracies(predictions: pd.DataFrame) -> pd.DataFrame:
    """Return the accuracies, with a row for each repeat and fold and a column for each system."""
    is_right = predictions["relation"] == predictions["predicted"]
    points = predictions.assign(points=np.where(is_right, 100, 0))
    table = points.pivot_table(index=["repeat", "fold"], columns="system", values="points")
    return table[list(predictions["system"].unique())]


def fold_gains(predictions: pd.DataFrame) -> pd.DataFrame:
    """Return the other systems' `fold_accuracies`, minus the baseline's."""
    accuracies = fold_accuracies(predictions)
    return accuracies.drop(columns=BASELINE).sub(accuracies[BASELINE], axis="index")


def gains(predictions: pd.DataFrame, *, interval: Interval = calibrated) -> pd.DataFrame:
    """Give each system's accuracy minus the baseline's, under the system's own name."""
    rows = []
    for name in predictions["system"].unique():
        if name != BASELINE:
            rows.append(difference(predictions, name, BASELINE, interval=interval).assign(system=name))
    return pd.concat(rows)


def paired_t_tests(predictions: pd.DataFrame) -> pd.DataFrame:
    """Test each gain on the folds of one draw, with Cohen's d on the pooled deviation and Pearson's r."""
    if predictions["repeat"].nunique() > 1:
        raise ValueError("This test is for one draw: repeats are not independent.")
    accuracies = fold_accuracies(predictions)
    baseline = accuracies.pop(BASELINE)
    rows = []
    for name, accuracy in accuracies.items():
        gain = accuracy - baseline
        # A system may score the same in every fold, which leaves d and r undefined.
        with np.errstate(divide="ignore", invalid="ignore"):
            pooled_deviation = np.sqrt((accuracy.var() + baseline.var()) / 2)
            values = {
                "p": p_value(gain, gain.std() / np.sqrt(len(gain))),
                "Cohen's d": gain.mean() / pooled_deviation,
                "correlation": accuracy.corr(baseline),
            }
        rows.append(metric_rows(name, values, n=len(gain)))
    return pd.concat(rows, ignore_index=True)


def holm(predictions: pd.DataFrame, systems: Sequence[str]) -> pd.DataFrame:
    """Give each system's mean `gain`, the `p` of the corrected resampled t-test, and that p after `holm`."""
    by_fold = fold_gains(predictions)[list(systems)]
    n_folds = predictions["fold"].nunique()
    p = by_fold.apply(lambda gain: p_value(gain, corrected_error(gain, n_folds)))
    _, corrected, *_ = multipletests(p, method="holm")
    return pd.DataFrame({"gain": by_fold.mean(), "p": p, "holm": corrected})


def holm_rows(predictions: pd.DataFrame, systems: Sequence[str]) -> pd.DataFrame:
    """Give the two p-values of `holm` as result rows."""
    return pd.concat(
        metric_rows(name, {"corrected p": row["p"], "after Holm's correction": row["holm"]})
        for name, row in holm(predictions, systems).iterrows()
    )


def holm_winners(predictions: pd.DataFrame, systems: Sequence[str]) -> pd.DataFrame:
    """Count, in one result row, the `systems` that beat the baseline after Holm's correction."""
    table = holm(predictions, systems)
    is_winner = (table["gain"] > 0) & (table["holm"] < LEVEL)
    return result_rows([{"metric": "winners", "value": is_winner.sum(), "n": len(systems)}])


def p_value(gain: pd.Series, error: float) -> float:
    """Return the two-sided p of a mean gain with this standard error. Systems that never differ get 1."""
    t = abs(gain.mean()) / max(error, 1e-12)
    return 2 * stats.t.sf(t, len(gain) - 1)
