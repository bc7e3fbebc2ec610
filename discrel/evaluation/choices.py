"""What nested cross-validation chose, and what the fitted methods rely on, as result rows."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from discrel.adaptation import ConfidenceSelection
from discrel.adaptation.confidence_selection import CONFIDENCES
from discrel.adaptation.selection import NothingSelectedError
from discrel.evaluation.gains import fold_accuracies
from discrel.evaluation.intervals import corrected_t
from discrel.evaluation.nested import NestedCV, Outcome
from discrel.evaluation.scores import result_rows

# The paper's names for the parameters.
SYMBOLS = {
    "weight": "c",
    "multiple": "k",
    "alpha": "α",
    "threshold": "s",
    "estimator__penalty": "λ",
    "estimator__max_iter": "iterations",
}


def inner_curve(outcome: Outcome, system: str, parameter: str, series: str) -> pd.DataFrame:
    """The mean inner accuracy at each value, for a system that searched this parameter alone."""
    trials = outcome.trials[outcome.trials["system"] == system].dropna(subset="accuracy")
    n_folds, n = trials["inner"].nunique(), round(trials["natural"].mean())
    return result_rows(
        {"system": f"{series}, {SYMBOLS[parameter]} = {value:g}", "metric": "inner accuracy", "n": n}
        | corrected_t(own.mean(), own, n_folds)._asdict()
        for value, own in trials.groupby(parameter)["accuracy"]
    )


def chosen_settings(outcome: Outcome) -> pd.DataFrame:
    """The winning trial of each tuned system and outer fold, with its mean inner accuracy."""
    if outcome.trials.empty:
        return pd.DataFrame(columns=["system", "accuracy"])
    winners = outcome.trials[outcome.trials["chosen"].astype(bool)].drop(columns=["inner", "chosen"])
    return winners.groupby(["system", "repeat", "fold"], sort=False).mean().reset_index()


def choices(outcome: Outcome) -> pd.DataFrame:
    """The centre and spread, over the outer folds, of each chosen parameter."""

    def rows() -> Iterator[dict[str, object]]:
        for system, own in chosen_settings(outcome).groupby("system", sort=False):
            for parameter, values in own.filter(list(SYMBOLS)).dropna(axis="columns").items():
                for metric, value in values.agg(["mean", "std", "min", "median", "max"]).items():
                    name = f"{system}: {SYMBOLS[parameter]}"
                    yield {"system": name, "metric": metric, "value": value, "n": len(values)}

    return result_rows(rows())


def inner_and_outer(outcome: Outcome) -> pd.DataFrame:
    """The inner accuracy of the chosen settings, which is optimistic, beside their outer accuracy."""
    outer = fold_accuracies(outcome.predictions)
    rows = []
    for system, inner in chosen_settings(outcome).groupby("system", sort=False)["accuracy"]:
        values = {"inner": inner.mean(), "outer": outer[system].mean(), "outer, SD": outer[system].std()}
        rows += [
            {"system": system, "metric": key, "value": value, "n": len(inner)}
            for key, value in values.items()
        ]
    return result_rows(rows)


def mixing_ratio(outcome: Outcome, system: str) -> pd.DataFrame:
    """One row: the median weight of the natural side over the artificial one, for NatW or LinInt."""
    own = chosen_settings(outcome).query("system == @system").dropna(axis="columns")
    ratios = (
        (1 - own["alpha"]) / own["alpha"]
        if "alpha" in own
        else own["weight"] * own["natural"] / own["artificial"]
    )
    return result_rows([{"system": system, "metric": "ratio", "value": ratios.median(), "n": len(own)}])


def selected_sizes(cv: NestedCV, method: Any, thresholds: Sequence[float]) -> pd.DataFrame:
    """How many artificial rows each threshold keeps after rebalancing, under both kinds of confidence."""
    natural = cv.training_set(cv.folds[0].train)

    def size(threshold: float, confidence: str) -> int:
        try:
            return len(ConfidenceSelection(method, threshold, confidence).select(natural, cv.artificial))
        except NothingSelectedError:
            return 0

    return result_rows(
        {"system": f"s = {threshold:g}", "metric": f"confidence in the {confidence}"}
        | {"value": size(threshold, confidence), "n": len(cv.artificial)}
        for threshold in thresholds
        for confidence in CONFIDENCES
    )


def added_weights(cv: NestedCV, system: Any) -> pd.DataFrame:
    """For AddPred or AddProb over maximum entropy: the weight of each added feature for each relation."""
    size = len(cv.relations)
    weights = np.array([model.estimator_.coef_[:, -size:] for model in cv.fitted(system)])
    return result_rows(
        {"system": f"artificial model says {said}", "metric": "weight", "relation": relation}
        | corrected_t(weights[:, row, column].mean(), weights[:, row, column], cv.splits.n_folds)._asdict()
        for column, said in enumerate(cv.relations)
        for row, relation in enumerate(cv.relations)
    )
