"""Is a gain over the baseline real? A paired t-test on one draw, and a stricter test on many."""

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
    """A row for each repeat and fold, and a column for each system."""
    hits = predictions.assign(hit=100 * (predictions["relation"] == predictions["predicted"]))
    table = hits.pivot_table(index=["repeat", "fold"], columns="system", values="hit")
    return table[predictions["system"].unique()]


def fold_gains(predictions: pd.DataFrame) -> pd.DataFrame:
    accuracies = fold_accuracies(predictions)
    return accuracies.drop(columns=BASELINE).sub(accuracies[BASELINE], axis="index")


def gains(predictions: pd.DataFrame, *, interval: Interval = calibrated) -> pd.DataFrame:
    """Each system's accuracy minus the baseline's, under the system's own name."""
    others = [name for name in predictions["system"].unique() if name != BASELINE]
    return pd.concat(
        difference(predictions, name, BASELINE, interval=interval).assign(system=name) for name in others
    )


def paired_t_tests(predictions: pd.DataFrame) -> pd.DataFrame:
    """A paired t-test on the folds of one draw, with Cohen's d on the pooled deviation, and Pearson's r."""
    if predictions["repeat"].nunique() > 1:
        raise ValueError("This test is for one draw: repeats are not independent.")
    accuracies = fold_accuracies(predictions)
    baseline = accuracies.pop(BASELINE)
    rows = []
    for name, own in accuracies.items():
        gain = own - baseline
        with np.errstate(divide="ignore", invalid="ignore"):
            values = {
                "p": p_value(gain, gain.sem()),
                "Cohen's d": gain.mean() / np.sqrt((own.var() + baseline.var()) / 2),
                "correlation": own.corr(baseline),
            }
        rows.append(metric_rows(name, values, n=len(gain)))
    return pd.concat(rows, ignore_index=True)


def holm(predictions: pd.DataFrame, systems: Sequence[str]) -> pd.DataFrame:
    """For each of `systems`: its mean `gain`, the corrected resampled t-test's `p`, and that after `holm`."""
    by_fold = fold_gains(predictions)[list(systems)]
    n_folds = predictions["fold"].nunique()
    p = by_fold.apply(lambda gain: p_value(gain, corrected_error(gain, n_folds)))
    return pd.DataFrame({"gain": by_fold.mean(), "p": p, "holm": multipletests(p, method="holm")[1]})


def holm_rows(predictions: pd.DataFrame, systems: Sequence[str]) -> pd.DataFrame:
    table = holm(predictions, systems)[["p", "holm"]].set_axis(
        ["corrected p", "after Holm's correction"], axis=1
    )
    return pd.concat(metric_rows(name, values) for name, values in table.iterrows())


def holm_winners(predictions: pd.DataFrame, systems: Sequence[str]) -> pd.DataFrame:
    """One row: how many of `systems` beat the baseline after Holm's correction."""
    table = holm(predictions, systems)
    count = ((table["gain"] > 0) & (table["holm"] < LEVEL)).sum()
    return result_rows([{"metric": "winners", "value": count, "n": len(systems)}])


def p_value(gain: pd.Series, error: float) -> float:
    """Two-sided. Systems that never differ get 1."""
    return 2 * stats.t.sf(abs(gain.mean()) / max(error, 1e-12), len(gain) - 1)
