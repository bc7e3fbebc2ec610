"""Union, NatW and LinInt, and the one of them that each fold's inner folds choose."""

import pandas as pd

from discrel.adaptation import catalogue
from discrel.evaluation import Folds, Outcome, evaluate, result_rows
from discrel.evaluation.choices import chosen_settings
from discrel.models import MaxEnt
from discrel.profiles import PROFILES
from discrel.protocols import FeatureTable

# Among methods with the same inner accuracy, the first of these is chosen.
PLAIN = ["Union", "NatW", "LinInt"]
CHOSEN = "chosen combination"
_FOLD = ["repeat", "fold"]


def evaluate_each(X: FeatureTable, examples: pd.DataFrame, folds: Folds, profile: str) -> Outcome:
    """Cross-validate the three methods, each with the grid of the profile's repeated runs."""
    papers_systems = catalogue.systems(MaxEnt())
    systems = {name: papers_systems[name] for name in PLAIN}
    grids = catalogue.grids_for(systems, catalogue.GRIDS[PROFILES[profile].repeated_grid])
    return evaluate(systems, X, examples, folds, grids)


def chosen_methods(outcome: Outcome) -> pd.DataFrame:
    """Return each `repeat` and `fold`, with the `system` whose best setting has the best inner accuracy."""
    accuracies = chosen_settings(outcome).pivot(index=_FOLD, columns="system", values="accuracy")
    # Union has nothing to search, and so no trials. But it is NatW with a weight of 1, which every grid has.
    as_union = outcome.trials.query("system == 'NatW' and weight == 1")
    accuracies["Union"] = as_union.groupby(_FOLD)["accuracy"].mean()
    # Rounded, so that the first of equal means wins whatever their last bits.
    return accuracies[PLAIN].round(9).idxmax(axis="columns").reset_index(name="system")


def chosen_predictions(outcome: Outcome) -> pd.DataFrame:
    """Return the predictions of each fold's chosen method, as those of one system."""
    return outcome.predictions.merge(chosen_methods(outcome)).assign(system=CHOSEN)


def shares_chosen(outcome: Outcome) -> pd.DataFrame:
    """Give the percentage of the folds that choose each method."""
    chosen = chosen_methods(outcome)["system"]
    return result_rows(
        {"system": name, "metric": "chosen", "value": 100 * (chosen == name).mean(), "n": len(chosen)}
        for name in PLAIN
    )
