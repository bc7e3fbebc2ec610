"""The later methods' filters on artificial examples, each beside its random control."""

from collections.abc import Mapping

import pandas as pd

from discrel import adaptation
from discrel.adaptation.base import Combination
from discrel.adaptation.selection import Selection
from discrel.evaluation import NaturalFolds, difference, planned
from discrel.evaluation.experiment import Experiment
from discrel.evaluation.scores import metric_rows
from discrel.protocols import Classifier, FeatureTable, Floats

# What ends the name of a filter's control.
CONTROL = ", random control"


def filters(method: Combination, seed: int = 0) -> dict[str, Selection]:
    """Return a method behind each filter, by the filter's name."""
    return {
        "importance weights": adaptation.ImportanceWeights(method),
        "omissible connectives": adaptation.OmissibleConnectives(method),
        "label shift, mined judge": adaptation.LabelShiftFilter(method),
        "label shift, natural judge": adaptation.LabelShiftFilter(method, judge="natural"),
        "confidence": adaptation.ConfidenceSelection(method, seed=seed),
    }


def with_controls(selections: Mapping[str, Selection], seed: int = 0) -> dict[str, Selection]:
    """Return the same filters, each followed by its random control."""
    systems = {}
    for name, selection in selections.items():
        systems[name] = selection
        systems[name + CONTROL] = adaptation.RandomControl(selection, seed)
    return systems


def with_filters(name: str, method: Combination, seed: int = 0) -> dict[str, Combination]:
    """Return a method on all the artificial rows, then behind each filter and behind its control."""
    systems = {name: method}
    for filter_name, system in with_controls(filters(method, seed), seed).items():
        systems[f"{name}: {filter_name}"] = system
    return systems


def against_controls(predictions: pd.DataFrame, name: str) -> pd.DataFrame:
    """Return the lead over its control of each filter whose system is named "`name`: filter"."""
    prefix = f"{name}: "
    leads = []
    for control in predictions["system"].unique():
        if control.startswith(prefix) and control.endswith(CONTROL):
            system = control.removesuffix(CONTROL)
            lead = difference(predictions, system, control, interval=planned)
            leads.append(lead.assign(system=system.removeprefix(prefix)))
    return pd.concat(leads)


def kept_shares(
    model: Classifier, X: FeatureTable, examples: pd.DataFrame, folds: NaturalFolds
) -> pd.DataFrame:
    """Return the percentage of the artificial rows that each filter keeps in the first fold."""
    experiment = Experiment(X, examples)
    training = folds.split(examples)[0].train
    natural, artificial = experiment.natural(training), experiment.artificial(training)
    rows = []
    for name, selection in filters(adaptation.ArtOnly(model)).items():
        kept = selection.select(natural, artificial)
        shares = {
            "share": 100 * len(kept) / len(artificial),
            "effective share": 100 * _effective_size(kept.weights) / _effective_size(artificial.weights),
        }
        rows.append(metric_rows(name, shares, n=len(artificial)))
    return pd.concat(rows, ignore_index=True)


def _effective_size(weights: Floats) -> float:
    """Return Kish's effective sample size: unequal weights count as fewer examples."""
    return weights.sum() ** 2 / (weights**2).sum()
