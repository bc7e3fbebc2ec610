"""Is a gain over the baseline real? Braud and Denis's test (2014, §6), a stricter one, and their power."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.power import TTestPower

from discrel.evaluation.intervals import corrected_error, wilson
from discrel.evaluation.scores import difference, result_rows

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


def gains(predictions: pd.DataFrame) -> pd.DataFrame:
    """Each system's accuracy minus the baseline's, under the system's own name."""
    others = [name for name in predictions["system"].unique() if name != BASELINE]
    return pd.concat(difference(predictions, name, BASELINE).assign(system=name) for name in others)


def paired_t_tests(predictions: pd.DataFrame) -> pd.DataFrame:
    """The paper's test on the folds of one draw, with Cohen's d on the pooled deviation, and Pearson's r."""
    if predictions["repeat"].nunique() > 1:
        raise ValueError("This test is for one draw: repeats are not independent.")
    accuracies = fold_accuracies(predictions)
    baseline = accuracies.pop(BASELINE)
    rows = []
    for name, own in accuracies.items():
        gain = own - baseline
        with np.errstate(divide="ignore", invalid="ignore"):
            values = {
                "p": _p_value(gain, gain.sem()),
                "Cohen's d": gain.mean() / np.sqrt((own.var() + baseline.var()) / 2),
                "correlation": own.corr(baseline),
            }
        rows += [
            {"system": name, "metric": key, "value": value, "n": len(gain)} for key, value in values.items()
        ]
    return result_rows(rows)


def holm(predictions: pd.DataFrame, systems: Sequence[str]) -> pd.DataFrame:
    """For each of `systems`: its mean `gain`, the corrected resampled t-test's `p`, and that after `holm`."""
    by_fold = fold_gains(predictions)[list(systems)]
    n_folds = predictions["fold"].nunique()
    p = by_fold.apply(lambda gain: _p_value(gain, corrected_error(gain, n_folds)))
    return pd.DataFrame({"gain": by_fold.mean(), "p": p, "holm": multipletests(p, method="holm")[1]})


def holm_rows(predictions: pd.DataFrame, systems: Sequence[str]) -> pd.DataFrame:
    table = holm(predictions, systems)
    return result_rows(
        {"system": name, "metric": metric, "value": table.loc[name, column]}
        for name in systems
        for metric, column in {"corrected p": "p", "after Holm's correction": "holm"}.items()
    )


def holm_winners(predictions: pd.DataFrame, systems: Sequence[str]) -> pd.DataFrame:
    """One row: how many of `systems` beat the baseline after Holm's correction."""
    table = holm(predictions, systems)
    count = ((table["gain"] > 0) & (table["holm"] < LEVEL)).sum()
    return result_rows([{"metric": "winners", "value": count, "n": len(systems)}])


def draw_winners(by_fold: pd.DataFrame) -> pd.DataFrame:
    """From `fold_gains`: for each draw and system, whether the paper's test finds a significant gain."""
    return by_fold.groupby("repeat").agg(lambda gain: gain.mean() > 0 and _p_value(gain, gain.sem()) < LEVEL)


def winner_rates(name: str, predictions: pd.DataFrame, gain: float) -> pd.DataFrame:
    """The percentage of draws with some significant winner, and with some system `gain` points ahead."""
    by_fold = fold_gains(predictions)
    draws = {
        "some system wins significantly": draw_winners(by_fold).any(axis="columns"),
        f"some system gains {gain} points": by_fold.groupby("repeat").mean().max(axis="columns") >= gain,
    }
    return result_rows(
        {"system": name, "metric": metric, "n": len(found)} | wilson(found)._asdict()
        for metric, found in draws.items()
    )


def spread_over_draws(predictions: pd.DataFrame, system: str) -> pd.DataFrame:
    """The lowest, median and highest of what single draws would have reported."""
    gain = fold_gains(predictions).groupby("repeat").mean()
    by_draw = {
        f"accuracy of {BASELINE}": fold_accuracies(predictions)[BASELINE].groupby("repeat").mean(),
        f"gain of {system}": gain[system],
        "gain of the draw's best system": gain.max(axis="columns"),
    }
    return result_rows(
        {"system": name, "metric": metric, "value": values.quantile(share), "n": len(values)}
        for name, values in by_draw.items()
        for metric, share in {"lowest": 0, "median": 0.5, "highest": 1}.items()
    )


def fold_deviations(predictions: pd.DataFrame) -> pd.Series:
    """For each system, the standard deviation of its gain between the folds of one draw."""
    return np.sqrt(fold_gains(predictions).groupby("repeat").var().mean())


def power(name: str, deviation: float, gain: float, n_examples: int, n_folds: int = 5) -> pd.DataFrame:
    """The chance that one draw detects a true `gain`, and the examples that would make that 80%.

    `deviation` is that of the gain between folds. Its square is taken to shrink in step with the examples.
    """
    test = TTestPower()
    needed = test.solve_power(nobs=n_folds, alpha=LEVEL, power=0.8)
    values = {"deviation between folds": deviation}
    for kind, inflation in {"paper's test": 1, "corrected test": 1 + n_folds / (n_folds - 1)}.items():
        # Beyond this the power is 1, and SciPy's noncentral t may give no answer.
        effect = min(gain / max(deviation * np.sqrt(inflation), 1e-9), 8)
        values[f"power, {kind}"] = 100 * test.power(effect, n_folds, LEVEL / 2, alternative="larger")
        values[f"examples for 80%, {kind}"] = np.ceil(
            n_examples * inflation * (needed * deviation / gain) ** 2
        )
    return result_rows(
        {"system": name, "metric": metric, "value": value, "n": n_examples}
        for metric, value in values.items()
    )


def _p_value(gain: pd.Series, error: float) -> float:
    """Two-sided. Systems that never differ get 1."""
    return 2 * stats.t.sf(abs(gain.mean()) / max(error, 1e-12), len(gain) - 1)
