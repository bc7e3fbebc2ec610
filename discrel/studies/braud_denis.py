"""The comparison of Braud and Denis (2014), §6: the result rows that report on their systems.

The systems themselves are in `discrel.adaptation.catalogue`. Every interval here is the planned one.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from discrel.adaptation import AddPred, ConfidenceSelection
from discrel.adaptation.base import Combination
from discrel.adaptation.catalogue import GRIDS
from discrel.adaptation.confidence_selection import CONFIDENCES
from discrel.adaptation.parameters import Grid
from discrel.adaptation.selection import NothingSelectedError
from discrel.evaluation import NaturalFolds, Outcome, difference, result_rows, rows_of, scores
from discrel.evaluation.choices import choices, chosen_settings, inner_and_outer, inner_curve
from discrel.evaluation.experiment import Experiment
from discrel.evaluation.gains import gains, paired_t_tests
from discrel.evaluation.intervals import corrected_t, planned
from discrel.models import MaxEnt
from discrel.profiles import Profile
from discrel.protocols import FeatureTable

# The paper's protocol, and the one that decides its claims.
ONE_DRAW, REPEATED = "one draw", "repeated"
# The outcome of each protocol.
Outcomes = Mapping[str, Outcome]


def values(profile: Profile, grid: str | None = None) -> dict[str, Grid]:
    """Return the values that each protocol's search tries.

    `grid` is the chapters' parameter. It names the grid of the one draw, and "default" is the profile's.
    """
    if grid is None or grid == "default":
        grid = profile.grid
    return {ONE_DRAW: GRIDS[grid], REPEATED: GRIDS[profile.repeated_grid]}


def summaries(outcomes: Outcomes) -> dict[str, pd.DataFrame]:
    """Return each protocol's scores, gains and choices, and the paper's t-test, by experiment."""
    rows = {}
    for protocol, outcome in outcomes.items():
        rows[f"scores, {protocol}"] = scores(outcome.predictions, interval=planned)
        rows[f"gain, {protocol}"] = gains(outcome.predictions, interval=planned)
        if not outcome.trials.empty:
            rows[f"choices, {protocol}"] = choices(outcome)
            rows[f"inner and outer, {protocol}"] = inner_and_outer(outcome)
    rows["t-test"] = paired_t_tests(outcomes[ONE_DRAW].predictions)
    return rows


def inner_curves(outcomes: Outcomes, system: str, parameter: str) -> pd.DataFrame:
    """Return the inner accuracy along a parameter, with a series for each protocol."""
    curves = [inner_curve(outcome, system, parameter, protocol) for protocol, outcome in outcomes.items()]
    return pd.concat(curves)


def differences(outcomes: Outcomes, first: str, second: str) -> list[pd.DataFrame]:
    """Return the evidence on a claim: the deciding difference, and the one under the paper's protocol."""
    deciding = difference(outcomes[REPEATED].predictions, first, second, interval=planned)
    as_in_the_paper = difference(outcomes[ONE_DRAW].predictions, first, second, interval=planned)
    return [deciding, as_in_the_paper]


def artificial_per_natural(examples: pd.DataFrame, folds: NaturalFolds) -> float:
    """Return how many artificial examples the first fold trains on, for each natural one."""
    first_fold = folds.split(examples)[0]
    counts = examples["origin"].iloc[first_fold.train].value_counts()
    return counts["artificial"] / counts["natural"]


def mixing_ratios(outcome: Outcome, system: str) -> pd.Series:
    """Return the weight that NatW or LinInt chose for the natural side over the artificial, in each fold."""
    settings = chosen_settings(outcome)
    chosen = settings[settings["system"] == system].dropna(axis="columns")
    if "alpha" in chosen:
        return (1 - chosen["alpha"]) / chosen["alpha"]
    return chosen["weight"] * chosen["natural"] / chosen["artificial"]


def mixing_ratio(outcome: Outcome, system: str) -> pd.DataFrame:
    """Return one row, with the median of `mixing_ratios`."""
    ratios = mixing_ratios(outcome, system)
    return result_rows([{"system": system, "metric": "ratio", "value": ratios.median(), "n": len(ratios)}])


def selected_sizes(
    method: Combination, X: FeatureTable, examples: pd.DataFrame, thresholds: Sequence[float]
) -> pd.DataFrame:
    """Count the artificial rows that each threshold keeps after rebalancing, for both kinds of confidence."""
    experiment = Experiment(X, examples)
    training = rows_of(examples, "train")
    natural, artificial = experiment.natural(training), experiment.artificial(training)
    rows = []
    for threshold in thresholds:
        for confidence in CONFIDENCES:
            try:
                size = len(ConfidenceSelection(method, threshold, confidence).select(natural, artificial))
            except NothingSelectedError:
                size = 0
            system, metric = f"s = {threshold:g}", f"confidence in the {confidence}"
            rows.append({"system": system, "metric": metric, "value": size, "n": len(artificial)})
    return result_rows(rows)


def added_weights(fitted: Sequence[AddPred], n_folds: int) -> pd.DataFrame:
    """Return the weight of each added feature for each relation, over the folds' AddPred or AddProb."""
    opinions = fitted[0].artificial_model_.classes_
    coefficients = []
    for method in fitted:
        if not isinstance(method.estimator_, MaxEnt):
            raise TypeError("Only MaxEnt's weights can be read.")
        coefficients.append(method.estimator_.coef_)
    # The added features are the last columns.
    weights = np.array(coefficients)[:, :, -len(opinions) :]
    rows = []
    for column, opinion in enumerate(opinions):
        for row, relation in enumerate(fitted[0].classes_):
            by_fold = weights[:, row, column]
            estimate = corrected_t(by_fold.mean(), by_fold, n_folds)
            system = f"artificial model says {opinion}"
            rows.append({"system": system, "metric": "weight", "relation": relation} | estimate._asdict())
    return result_rows(rows)
