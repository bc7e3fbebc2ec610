"""The filters on artificial examples, each beside its random control."""

from typing import Any

import pandas as pd

from discrel.adaptation import (
    ArtOnly,
    ConfidenceSelection,
    ImportanceWeights,
    LabelShiftFilter,
    OmissibleConnectives,
    RandomControl,
)
from discrel.adaptation.selection import Selection
from discrel.adaptation.training_set import TrainingSet
from discrel.evaluation.nested import NestedCV
from discrel.evaluation.scores import difference, result_rows

CONTROL = ", random control"


def filters(method: Any, seed: int = 0) -> dict[str, Selection]:
    return {
        "importance weights": ImportanceWeights(method),
        "omissible connectives": OmissibleConnectives(method),
        "label shift, mined judge": LabelShiftFilter(method),
        "label shift, natural judge": LabelShiftFilter(method, judge="natural"),
        "confidence": ConfidenceSelection(method, seed=seed),
    }


def with_controls(chosen: dict[str, Selection], seed: int = 0) -> dict[str, Selection]:
    return {
        name + suffix: system
        for name, each in chosen.items()
        for suffix, system in {"": each, CONTROL: RandomControl(each, seed)}.items()
    }


def with_filters(name: str, method: Any, seed: int = 0) -> dict[str, Any]:
    """`method` on all the artificial rows, then behind each filter and behind each filter's control."""
    filtered = with_controls(filters(method, seed), seed)
    return {name: method} | {f"{name}: {key}": system for key, system in filtered.items()}


def against_controls(predictions: pd.DataFrame, name: str) -> pd.DataFrame:
    """The lead over its control of each filter whose system is named "`name`: filter"."""
    systems = [
        each.removesuffix(CONTROL) for each in predictions["system"].unique() if each.endswith(CONTROL)
    ]
    return pd.concat(
        difference(predictions, system, system + CONTROL).assign(system=system.removeprefix(f"{name}: "))
        for system in systems
        if system.startswith(f"{name}: ")
    )


def kept_shares(cv: NestedCV, model: Any) -> pd.DataFrame:
    """The percentage of the artificial rows that each filter keeps in the first fold."""

    def effective(rows: TrainingSet) -> float:
        return rows.weights.sum() ** 2 / (rows.weights**2).sum()

    natural = cv.training_set(cv.folds[0].train)
    kept = {name: each.select(natural, cv.artificial) for name, each in filters(ArtOnly(model)).items()}
    return result_rows(
        {
            "system": name,
            "metric": metric,
            "value": 100 * size(rows) / size(cv.artificial),
            "n": len(cv.artificial),
        }
        for name, rows in kept.items()
        for metric, size in {"share": len, "effective share": effective}.items()
    )
