"""The audit of Braud and Denis's gain: what their test finds on many draws, and what it could find."""

from typing import Any

import numpy as np
import pandas as pd
from statsmodels.stats.power import TTestPower

from discrel.evaluation.gains import BASELINE, LEVEL, fold_accuracies, fold_gains, p_value
from discrel.evaluation.intervals import wilson
from discrel.evaluation.scores import metric_rows, result_rows

# Other examples for the same comparison, as arguments of `Corpus.choose`, by the corpus's name.
VARIATIONS: dict[str, dict[str, dict[str, Any]]] = {
    "own": {"label-blind": {"variant": "label-blind"}},
    "annodis": {
        "label-blind": {"variant": "label-blind"},
        "adjacent, with verbs": {"variant": "adjacent"},
        "labels in text order": {"labels": "text-order"},
    },
    "gum": {"no connective at all": {"variant": "implicit"}, "labels as given": {"labels": "given"}},
}


def draw_winners(by_fold: pd.DataFrame) -> pd.DataFrame:
    """From `fold_gains`: for each draw and system, whether the paper's test finds a significant gain."""
    return by_fold.groupby("repeat").agg(lambda gain: gain.mean() > 0 and p_value(gain, gain.sem()) < LEVEL)


def winner_rates(name: str, predictions: pd.DataFrame, gain: float) -> pd.DataFrame:
    """The percentage of draws with some significant winner, and with some system `gain` points ahead."""
    by_fold = fold_gains(predictions)
    draws = {
        "some system wins significantly": draw_winners(by_fold).any(axis="columns"),
        f"some system gains {gain} points": by_fold.groupby("repeat").mean().max(axis="columns") >= gain,
    }
    rates = {metric: wilson(found) for metric, found in draws.items()}
    return metric_rows(name, rates, n=predictions["repeat"].nunique())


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


def power(
    name: str, deviation: float, gain: float, n_examples: int, n_folds: int = 5, repeats: int = 20
) -> pd.DataFrame:
    """The chance that a test detects a true `gain`, and the examples that would make that 80%.

    The paper's test and the corrected one see one draw, and the deciding test sees `repeats` of them.
    `deviation` is that of the gain between folds. Its square is taken to shrink in step with the examples.
    """
    test, values = TTestPower(), {"deviation between folds": deviation}
    overlap = 1 / (n_folds - 1)
    tests = {
        "paper's": (n_folds, 0),
        "corrected": (n_folds, overlap),
        "deciding": (repeats * n_folds, overlap),
    }
    for kind, (folds, shared) in tests.items():
        spread = max(deviation * np.sqrt(1 + folds * shared), 1e-9)
        # Beyond this the power is 1, and SciPy's noncentral t may give no answer.
        effect = min(gain / spread, 18 / np.sqrt(folds))
        needed = test.solve_power(nobs=folds, alpha=LEVEL, power=0.8)
        values[f"power, {kind} test"] = 100 * test.power(effect, folds, LEVEL / 2, alternative="larger")
        values[f"examples for 80%, {kind} test"] = np.ceil(n_examples * (needed * spread / gain) ** 2)
    return metric_rows(name, values, n=n_examples)
