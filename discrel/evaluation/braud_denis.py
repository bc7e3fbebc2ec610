"""The comparison of Braud and Denis (2014), §6: their systems, grids and protocol, and our sturdier one."""

from collections.abc import Mapping
from functools import cache as once
from inspect import signature
from pathlib import Path
from typing import Any

import pandas as pd

from discrel import cache
from discrel.adaptation import (
    AddPred,
    AddProb,
    ArtInit,
    ArtOnly,
    ArtSub,
    ConfidenceSelection,
    LinInt,
    NatOnly,
    NatW,
    ShuffledLabels,
    Union,
)
from discrel.datasets import study_examples
from discrel.errors import DiscrelError
from discrel.evaluation.gains import BASELINE
from discrel.evaluation.nested import Grid, NestedCV, Outcome, settings_of
from discrel.evaluation.splits import NaturalFolds
from discrel.features import braud_denis_features
from discrel.models import MaxEnt
from discrel.models.maxent import indicator_matrix
from discrel.profiles import ProfileLike, get_profile

ONE_DRAW, REPEATED = "one draw", "repeated"
SELECTION = "+selec"
COMBINATIONS = ["Union", "ArtSub", "NatW", "AddPred", "AddProb", "ArtInit", "LinInt"]


def _tenths(last: int) -> list[float]:
    return [tenth / 10 for tenth in range(1, last + 1)]


GRIDS: dict[str, Grid] = {
    "paper": {
        "threshold": [0.3, 0.4, *(percent / 100 for percent in range(50, 90, 5))],
        "weight": [0.5, 1, 5, *range(10, 100, 10), *range(100, 1000, 50), 1000, 1500, 2000],
        "multiple": [*_tenths(10), *range(10, 100, 10), *range(100, 650, 50)],
        "alpha": _tenths(9),
    },
    "coarse": {
        "threshold": [0.4, 0.55, 0.7],
        "weight": [1, 10, 100, 400, 2000],
        "multiple": [0.1, 1, 10, 100],
        "alpha": _tenths(9),
    },
    "tiny": {"threshold": [0.4, 0.7], "weight": [1, 10], "multiple": [0.5, 10], "alpha": [0.2, 0.8]},
}

# Other data for the same comparison, as changes to the arguments of `Comparison`.
VARIATIONS: dict[str, dict[str, dict[str, Any]]] = {
    "own": {"all, unbalanced": {"per_relation": None}, "label-blind": {"variant": "label-blind"}},
    "fr": {
        "all, unbalanced": {"per_relation": None},
        "label-blind": {"variant": "label-blind"},
        "adjacent, with verbs": {"variant": "adjacent"},
        "labels in text order": {"labels": "text-order"},
    },
    "en": {
        "all, unbalanced": {"per_relation": None},
        "no connective at all": {"variant": "implicit"},
        "labels as given": {"labels": "given"},
    },
}


class Comparison:
    """The examples and features of one language, ready for nested cross-validation under both protocols.

    `grid` names the one draw's grid. The repeated draws take the profile's coarser one.
    """

    def __init__(
        self,
        profile: ProfileLike,
        seed: int = 0,
        language: str = "fr",
        variant: str = "default",
        labels: str = "default",
        per_relation: int | None = 70,
        penalty: float = 1.0,
        solver: str = "preconditioned",
        grid: str = "default",
    ) -> None:
        self.profile, self.seed, self.per_relation = get_profile(profile), seed, per_relation
        self.examples = study_examples(language, profile, seed, variant, labels)
        features = braud_denis_features(self.examples, language)
        # A column that training never sees keeps the weight 0, so one vocabulary for all folds leaks nothing.
        self.X, self.feature_names = indicator_matrix(features)
        self._data_key = cache.key(features, self.examples[["id", "doc", "relation", "part"]])
        self.model = MaxEnt(penalty, solver=solver)
        self.grids = {
            ONE_DRAW: GRIDS[self.profile.grid if grid == "default" else grid],
            REPEATED: GRIDS[self.profile.repeated_grid],
        }
        self.protocols = {ONE_DRAW: self.draws(1, grouped=False), REPEATED: self.draws(self.profile.repeats)}

    def draws(self, repeats: int, *, grouped: bool = True) -> NestedCV:
        splits = NaturalFolds(self.per_relation, repeats=repeats, grouped=grouped, seed=self.seed)
        return NestedCV(self.X, self.examples, splits)

    def systems(self, *, shuffled: bool = False) -> dict[str, Any]:
        """NatOnly and the paper's 16 others: each method without selection, then each with it."""
        model, seed = self.model, self.seed
        methods = [ArtOnly, Union, ArtSub, NatW, AddPred, AddProb, ArtInit, LinInt]
        plain = {kind.__name__: kind(model) for kind in methods} | {"ArtSub": ArtSub(model, seed=seed)}
        if shuffled:
            plain = {name: ShuffledLabels(method, seed) for name, method in plain.items()}
        selecting = {
            name + SELECTION: ConfidenceSelection(method, seed=seed) for name, method in plain.items()
        }
        return {BASELINE: NatOnly(model), **plain, **selecting}

    def run(self, systems: Mapping[str, Any], *, tune: bool = True) -> dict[str, Outcome]:
        """The systems and NatOnly, under each protocol. Without `tune`, each keeps the settings it has."""
        return {
            name: self.search(systems, cv, self.grids[name] if tune else {})
            for name, cv in self.protocols.items()
        }

    def search(self, systems: Mapping[str, Any], cv: NestedCV, grid: Grid) -> Outcome:
        """The systems and NatOnly, on the folds of `cv`. Chapters share these runs through the cache."""
        outcomes = {BASELINE: self._cached(BASELINE, NatOnly(self.model), cv, {})}
        outcomes |= {name: self._cached(name, system, cv, grid) for name, system in systems.items()}
        return Outcome.joined(outcomes.values())

    def _cached(self, name: str, system: Any, cv: NestedCV, grid: Grid) -> Outcome:
        _refuse_overwriting(name, system, grid)
        parameters = system.get_params()
        estimators = [system, *(value for value in parameters.values() if hasattr(value, "fit"))]
        # The key cannot cover anyone else's code.
        if not all(type(each).__module__.startswith("discrel.") for each in estimators):
            return cv.run(name, system, grid)

        def write(draft: Path) -> None:
            for part, table in vars(cv.run(name, system, grid)).items():
                table.to_parquet(draft / f"{part}.parquet")

        settings = type(system), parameters, settings_of(system, grid), cv.splits
        folder = cache.entry("nested", cache.key(self._data_key, settings, _code_key()), write)
        tables = (pd.read_parquet(folder / f"{part}.parquet") for part in ("predictions", "trials"))
        return Outcome(*tables).named(name)


def _refuse_overwriting(name: str, method: Any, grid: Grid) -> None:
    for parameter, declared in signature(type(method)).parameters.items():
        if parameter in grid and getattr(method, parameter) != declared.default:
            raise DiscrelError(f"The grid would replace the {parameter} of {name}. Run it with tune=False.")
    if hasattr(method, "method"):
        _refuse_overwriting(name, method.method, grid)


@once
def _code_key() -> str:
    modules = (f"evaluation/{name}.py" for name in ("nested", "predictions", "splits"))
    return cache.key(cache.code("models", "adaptation", *modules))
