"""The later methods' filters on artificial examples, each beside its random control."""

from typing import Any

import pandas as pd

from discrel import adaptation
from discrel.adaptation.selection import Selection
from discrel.evaluation.engine import Experiment
from discrel.evaluation.intervals import planned
from discrel.evaluation.scores import difference, metric_rows
from discrel.evaluation.splits import NaturalFolds

CONTROL = ", random control"


def filters(method: Any, seed: int = 0) -> dict[str, Selection]:
    return {
        "importance weights": adaptation.ImportanceWeights(method),
        "omissible connectives": adaptation.OmissibleConnectives(method),
        "label shift, mined judge": adaptation.LabelShiftFilter(method),
        "label shift, natural judge": adaptation.LabelShiftFilter(method, judge="natural"),
        "confidence": adaptation.ConfidenceSelection(method, seed=seed),
    }


def with_controls(chosen: dict[str, Selection], seed: int = 0) -> dict[str, Selection]:
    return {
        name + suffix: system
        for name, each in chosen.items()
        for suffix, system in {"": each, CONTROL: adaptation.RandomControl(each, seed)}.items()
    }


def with_filters(name: str, method: Any, seed: int = 0) -> dict[str, Any]:
    """`method` on all the artificial rows, then behind each filter and behind each filter's control."""
    filtered = with_controls(filters(method, seed), seed)
    return {name: method} | {f"{name}: {key}": system for key, system in filtered.items()}


def against_controls(predictions: pd.DataFrame, name: str) -> pd.DataFrame:
    """The lead over its control of each filter whose system is named "`name`: filter"."""
    controls = [each for each in predictions["system"].unique() if each.endswith(CONTROL)]
    own = [each.removesuffix(CONTROL) for each in controls if each.startswith(f"{name}: ")]
    leads = pd.concat(difference(predictions, system, system + CONTROL, interval=planned) for system in own)
    return leads.assign(system=[system.removeprefix(f"{name}: ") for system in own])


def kept_shares(model: Any, X: Any, examples: pd.DataFrame, folds: NaturalFolds) -> pd.DataFrame:
    """The percentage of the artificial rows that each filter keeps in the first fold."""
    experiment, first, rows = Experiment(X, examples), folds.split(examples)[0].train, []
    natural, artificial = experiment.natural(first), experiment.artificial(first)
    for name, each in filters(adaptation.ArtOnly(model)).items():
        kept, whole = each.select(natural, artificial).weights, artificial.weights
        effective = [weights.sum() ** 2 / (weights**2).sum() for weights in (kept, whole)]
        shares = {"share": 100 * len(kept) / len(whole), "effective share": 100 * effective[0] / effective[1]}
        rows.append(metric_rows(name, shares, n=len(whole)))
    return pd.concat(rows, ignore_index=True)
