"""What the inner folds chose, as result rows."""

import pandas as pd

from discrel.evaluation.curves import Curve
from discrel.evaluation.gains import fold_accuracies
from discrel.evaluation.intervals import corrected_t
from discrel.evaluation.outcome import Outcome
from discrel.evaluation.scores import metric_rows, result_rows

# The letters that formulas use. Any other parameter goes by its own name.
SYMBOLS = {
    "weight": "c",
    "multiple": "k",
    "alpha": "α",
    "threshold": "s",
    "estimator__penalty": "λ",
    "estimator__max_iter": "iterations",
}
_NOT_PARAMETERS = ["system", "repeat", "fold", "accuracy", "natural", "artificial"]


def inner_curve(outcome: Outcome, system: str, parameter: str, series: str) -> pd.DataFrame:
    """Give the mean inner accuracy at each value, for a system that searched this parameter alone.

    Only the inner folds' scores are kept, so the interval is the corrected resampled t.
    """
    trials = outcome.trials[outcome.trials["system"] == system].dropna(subset="accuracy")
    n_folds = trials["inner"].nunique()
    n = round(trials["natural"].mean())
    curve = Curve(SYMBOLS.get(parameter, parameter) + " = {:g}")
    rows = []
    for value in sorted(trials[parameter].dropna().unique().tolist()):
        accuracies = trials.loc[trials[parameter] == value, "accuracy"]
        estimate = corrected_t(accuracies.mean(), accuracies, n_folds)
        rows.append(
            {"system": curve.point(series, value), "metric": "inner accuracy", "n": n} | estimate._asdict()
        )
    return curve.place(result_rows(rows))


def chosen_settings(outcome: Outcome) -> pd.DataFrame:
    """Return the winning trial of each tuned system and outer fold, with its mean inner accuracy."""
    if outcome.trials.empty:
        return pd.DataFrame(columns=_NOT_PARAMETERS)
    winners = outcome.trials[outcome.trials["chosen"].astype(bool)].drop(columns=["inner", "chosen"])
    by_fold = winners.groupby(["system", "repeat", "fold"], sort=False)
    return by_fold.first().assign(accuracy=by_fold["accuracy"].mean()).reset_index()


def choices(outcome: Outcome) -> pd.DataFrame:
    """Summarise what the outer folds chose for each parameter of each system."""
    rows = [result_rows([])]
    for system, chosen in chosen_settings(outcome).groupby("system", sort=False):
        trials = outcome.trials[outcome.trials["system"] == system]
        for name in _searched_parameters(trials):
            summary = _summary(chosen[name])
            rows.append(metric_rows(f"{system}: {SYMBOLS.get(name, name)}", summary, n=len(chosen)))
    return pd.concat(rows, ignore_index=True)


def _searched_parameters(trials: pd.DataFrame) -> list[str]:
    """Name one system's parameters, beginning with those that have a symbol."""
    # The columns of other systems' parameters are empty in its trials.
    filled = trials.dropna(axis="columns", how="all").columns
    searched = [name for name in filled if name not in (*_NOT_PARAMETERS, "inner", "chosen")]
    with_symbol = [name for name in SYMBOLS if name in searched]
    return with_symbol + [name for name in searched if name not in SYMBOLS]


def _summary(values: pd.Series) -> pd.Series:
    """Give the centre and spread of numbers, or else the percentage of each value."""
    are_numbers = values.infer_objects().dtype.kind in "iuf" and values.notna().all()
    if are_numbers:
        return values.astype(float).agg(["mean", "std", "min", "median", "max"])
    labels = values.astype(object).fillna("None").map(str)
    return 100 * labels.value_counts(normalize=True).add_prefix("share of ")


def inner_and_outer(outcome: Outcome) -> pd.DataFrame:
    """Give the inner accuracy of the chosen settings, which is optimistic, beside their outer accuracy."""
    by_system = fold_accuracies(outcome.predictions)
    rows = [result_rows([])]
    for system, inner in chosen_settings(outcome).groupby("system", sort=False)["accuracy"]:
        outer = by_system[system]
        values = {"inner": inner.mean(), "outer": outer.mean(), "outer, SD": outer.std()}
        rows.append(metric_rows(system, values, n=len(inner)))
    return pd.concat(rows, ignore_index=True)
