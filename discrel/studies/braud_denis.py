"""The comparison of Braud and Denis (2014), §6: the rows that report on their systems."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from discrel.adaptation import ConfidenceSelection
from discrel.adaptation.catalogue import GRIDS
from discrel.adaptation.confidence_selection import CONFIDENCES
from discrel.adaptation.parameters import Grid
from discrel.adaptation.selection import NothingSelectedError
from discrel.evaluation import NaturalFolds, difference, result_rows, rows_of, scores
from discrel.evaluation.choices import choices, chosen_settings, inner_and_outer, inner_curve
from discrel.evaluation.engine import Experiment, Outcome
from discrel.evaluation.gains import gains, paired_t_tests
from discrel.evaluation.intervals import corrected_t, planned
from discrel.profiles import Profile

Outcomes = Mapping[str, Outcome]

ONE_DRAW, REPEATED = "one draw", "repeated"


def values(profile: Profile, grid: str = "default") -> dict[str, Grid]:
    """The values that each protocol tries: those of the named `grid` in the one draw, or the profile's."""
    return {
        ONE_DRAW: GRIDS[profile.grid if grid == "default" else grid],
        REPEATED: GRIDS[profile.repeated_grid],
    }


def summaries(outcomes: Outcomes) -> dict[str, pd.DataFrame]:
    """By experiment: each protocol's scores, gains and choices, and the paper's t-test on the one draw."""
    rows = {}
    for protocol, outcome in outcomes.items():
        rows[f"scores, {protocol}"] = scores(outcome.predictions, interval=planned)
        rows[f"gain, {protocol}"] = gains(outcome.predictions, interval=planned)
        if not outcome.trials.empty:
            rows[f"choices, {protocol}"] = choices(outcome)
            rows[f"inner and outer, {protocol}"] = inner_and_outer(outcome)
    return rows | {"t-test": paired_t_tests(outcomes[ONE_DRAW].predictions)}


def inner_curves(outcomes: Outcomes, system: str, parameter: str) -> pd.DataFrame:
    """The inner accuracy along a parameter, with a series for each protocol."""
    return pd.concat(inner_curve(each, system, parameter, name) for name, each in outcomes.items())


def differences(outcomes: Outcomes, first: str, second: str) -> list[pd.DataFrame]:
    """The evidence on a claim: the deciding difference, and the one under the paper's protocol."""
    return [
        difference(outcomes[protocol].predictions, first, second, interval=planned)
        for protocol in (REPEATED, ONE_DRAW)
    ]


def artificial_per_natural(examples: pd.DataFrame, folds: NaturalFolds) -> float:
    """In the first fold's training rows."""
    counts = examples["origin"].iloc[folds.split(examples)[0].train].value_counts()
    return counts["artificial"] / counts["natural"]


def mixing_ratios(outcome: Outcome, system: str) -> pd.Series:
    """In each fold, the chosen weight of the natural side over the artificial one, for NatW or LinInt."""
    chosen = chosen_settings(outcome)
    own = chosen[chosen["system"] == system].dropna(axis="columns")
    if "alpha" in own:
        return (1 - own["alpha"]) / own["alpha"]
    return own["weight"] * own["natural"] / own["artificial"]


def mixing_ratio(outcome: Outcome, system: str) -> pd.DataFrame:
    """One row: the median of those."""
    ratios = mixing_ratios(outcome, system)
    return result_rows([{"system": system, "metric": "ratio", "value": ratios.median(), "n": len(ratios)}])


def selected_sizes(method: Any, X: Any, examples: pd.DataFrame, thresholds: Sequence[float]) -> pd.DataFrame:
    """How many artificial rows each threshold keeps after rebalancing, under both kinds of confidence."""
    experiment, rows = Experiment(X, examples), rows_of(examples, "train")
    natural, artificial = experiment.natural(rows), experiment.artificial(rows)

    def size(threshold: float, confidence: str) -> int:
        try:
            return len(ConfidenceSelection(method, threshold, confidence).select(natural, artificial))
        except NothingSelectedError:
            return 0

    return result_rows(
        {"system": f"s = {threshold:g}", "metric": f"confidence in the {confidence}"}
        | {"value": size(threshold, confidence), "n": len(artificial)}
        for threshold in thresholds
        for confidence in CONFIDENCES
    )


def added_weights(fitted: Sequence[Any], n_folds: int) -> pd.DataFrame:
    """For each fold's AddPred or AddProb over MaxEnt: the weight of each added feature for each relation."""
    opinions = fitted[0].artificial_model_.classes_
    weights = np.array([model.estimator_.coef_[:, -len(opinions) :] for model in fitted])
    return result_rows(
        {"system": f"artificial model says {said}", "metric": "weight", "relation": relation}
        | corrected_t(weights[:, row, column].mean(), weights[:, row, column], n_folds)._asdict()
        for column, said in enumerate(opinions)
        for row, relation in enumerate(fitted[0].classes_)
    )
