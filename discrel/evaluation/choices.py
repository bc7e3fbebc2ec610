"""What the inner folds chose, as result rows."""

import pandas as pd

from discrel.evaluation.curves import Curve
from discrel.evaluation.engine import Outcome
from discrel.evaluation.gains import fold_accuracies
from discrel.evaluation.intervals import corrected_t
from discrel.evaluation.scores import metric_rows, result_rows

# The letters that formulas use. Any other parameter goes by its own name.
SYMBOLS = {"weight": "c", "multiple": "k", "alpha": "α", "threshold": "s"}
SYMBOLS |= {"estimator__penalty": "λ", "estimator__max_iter": "iterations"}
_NOT_PARAMETERS = ["system", "repeat", "fold", "accuracy", "natural", "artificial"]


def inner_curve(outcome: Outcome, system: str, parameter: str, series: str) -> pd.DataFrame:
    """The mean inner accuracy at each value, for a system that searched this parameter alone."""
    trials = outcome.trials[outcome.trials["system"] == system].dropna(subset="accuracy")
    n_folds, n = trials["inner"].nunique(), round(trials["natural"].mean())
    curve = Curve(f"{SYMBOLS.get(parameter, parameter)} = {{:g}}")
    rows = result_rows(
        {"system": curve.point(series, value), "metric": "inner accuracy", "n": n}
        | corrected_t(own.mean(), own, n_folds)._asdict()
        for value, own in trials.groupby(parameter)["accuracy"]
    )
    return curve.place(rows)


def chosen_settings(outcome: Outcome) -> pd.DataFrame:
    """The winning trial of each tuned system and outer fold, with its mean inner accuracy."""
    if outcome.trials.empty:
        return pd.DataFrame(columns=_NOT_PARAMETERS)
    winners = outcome.trials[outcome.trials["chosen"].astype(bool)].drop(columns=["inner", "chosen"])
    folds = winners.groupby(["system", "repeat", "fold"], sort=False)
    return folds.first().assign(accuracy=folds["accuracy"].mean()).reset_index()


def choices(outcome: Outcome) -> pd.DataFrame:
    """Over the outer folds: the centre and spread of each chosen number, or the share of each other value."""
    rows = [result_rows([])]
    for system, own in chosen_settings(outcome).groupby("system", sort=False):
        # Other systems' parameters are empty here.
        searched = outcome.trials[outcome.trials["system"] == system].dropna(axis="columns", how="all")
        names = pd.Index([*SYMBOLS, *own]).intersection(searched.columns, sort=False).drop(_NOT_PARAMETERS)
        for name, values in own[names].items():
            if values.infer_objects().dtype.kind in "iuf" and values.notna().all():
                summary = values.astype(float).agg(["mean", "std", "min", "median", "max"])
            else:
                labels = values.astype(object).fillna("None").map(str)
                summary = 100 * labels.value_counts(normalize=True).add_prefix("share of ")
            rows.append(metric_rows(f"{system}: {SYMBOLS.get(str(name), name)}", summary, n=len(values)))
    return pd.concat(rows, ignore_index=True)


def inner_and_outer(outcome: Outcome) -> pd.DataFrame:
    """The inner accuracy of the chosen settings, which is optimistic, beside their outer accuracy."""
    outer = fold_accuracies(outcome.predictions)
    rows = [result_rows([])]
    for system, inner in chosen_settings(outcome).groupby("system", sort=False)["accuracy"]:
        values = {"inner": inner.mean(), "outer": outer[system].mean(), "outer, SD": outer[system].std()}
        rows.append(metric_rows(system, values, n=len(inner)))
    return pd.concat(rows, ignore_index=True)
