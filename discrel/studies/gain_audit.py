"""The audit of Braud and Denis's gain: what their test finds on many draws, and what it could find."""

from typing import TypedDict

import numpy as np
import pandas as pd
from statsmodels.stats.power import TTestPower

from discrel.evaluation.gains import BASELINE, LEVEL, fold_accuracies, fold_gains, p_value
from discrel.evaluation.intervals import wilson
from discrel.evaluation.scores import metric_rows


class Variation(TypedDict, total=False):
    """Arguments of `Corpus.choose`."""

    variant: str
    labels: str


# Other examples for the same comparison, by the corpus's name.
VARIATIONS: dict[str, dict[str, Variation]] = {
    "own": {"label-blind": {"variant": "label-blind"}},
    "annodis": {
        "label-blind": {"variant": "label-blind"},
        "adjacent, with verbs": {"variant": "adjacent"},
        "labels in text order": {"labels": "text-order"},
    },
    "gum": {"no connective at all": {"variant": "implicit"}, "labels as given": {"labels": "given"}},
}


def wins_significantly(gains: pd.Series) -> bool:
    """Apply the paper's test to one system's gains in the folds of one draw."""
    return gains.mean() > 0 and p_value(gains, gains.std() / np.sqrt(len(gains))) < LEVEL


def winner_rates(name: str, predictions: pd.DataFrame, gain: float) -> pd.DataFrame:
    """Return the percentage of draws with a significant winner, and with a system `gain` points ahead."""
    by_draw = fold_gains(predictions).groupby("repeat")
    has_winner = by_draw.agg(wins_significantly).any(axis="columns")
    has_large_gain = by_draw.mean().max(axis="columns") >= gain
    rates = {
        "some system wins significantly": wilson(has_winner),
        f"some system gains {gain} points": wilson(has_large_gain),
    }
    return metric_rows(name, rates, n=predictions["repeat"].nunique())


def spread_over_draws(predictions: pd.DataFrame, system: str) -> pd.DataFrame:
    """Return the lowest, median and highest of what single draws would have reported."""
    gains = fold_gains(predictions).groupby("repeat").mean()
    by_draw = {
        f"accuracy of {BASELINE}": fold_accuracies(predictions)[BASELINE].groupby("repeat").mean(),
        f"gain of {system}": gains[system],
        "gain of the draw's best system": gains.max(axis="columns"),
    }
    rows = []
    for name, values in by_draw.items():
        spread = {"lowest": values.min(), "median": values.quantile(0.5), "highest": values.max()}
        rows.append(metric_rows(name, spread, n=len(values)))
    return pd.concat(rows, ignore_index=True)


def fold_deviations(predictions: pd.DataFrame) -> pd.Series:
    """Return the standard deviation of each system's gain between the folds of one draw."""
    variances = fold_gains(predictions).groupby("repeat").var().mean()
    return variances.map(np.sqrt)


def power(
    name: str, deviation: float, gain: float, n_examples: int, n_folds: int = 5, repeats: int = 20
) -> pd.DataFrame:
    """Return the chance that each test detects a true `gain`, and the examples that would make that 80%.

    The paper's test and the corrected one see one draw, and the deciding test sees `repeats` of them.
    `deviation` is that of the gain between folds. Its square is taken to shrink in step with the examples.
    """
    test_over_training = 1 / (n_folds - 1)
    # For each test: how many fold scores it sees, and its allowance for their overlapping training sets.
    tests = {
        "paper's": (n_folds, 0),
        "corrected": (n_folds, test_over_training),
        "deciding": (repeats * n_folds, test_over_training),
    }
    t_test = TTestPower()
    values = {"deviation between folds": deviation}
    for kind, (n_scores, overlap) in tests.items():
        corrected_deviation = max(deviation * np.sqrt(1 + n_scores * overlap), 1e-9)
        # Beyond this effect size the power is 1, and SciPy's noncentral t may give no answer.
        effect = min(gain / corrected_deviation, 18 / np.sqrt(n_scores))
        values[f"power, {kind} test"] = 100 * t_test.power(effect, n_scores, LEVEL / 2, alternative="larger")
        needed_effect = t_test.solve_power(nobs=n_scores, alpha=LEVEL, power=0.8)
        growth = (needed_effect * corrected_deviation / gain) ** 2
        values[f"examples for 80%, {kind} test"] = np.ceil(n_examples * growth)
    return metric_rows(name, values, n=n_examples)
