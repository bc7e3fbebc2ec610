"""Nested cross-validation: inner folds choose a system's settings, and outer folds test the choice."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from discrel.adaptation.rows import Rows, take
from discrel.adaptation.selection import NothingSelectedError
from discrel.adaptation.training_set import TrainingSet
from discrel.errors import DiscrelError
from discrel.evaluation.predictions import prediction_rows
from discrel.evaluation.splits import Fold, NaturalFolds, rows_of
from discrel.parallel import spread_folds

Grid = Mapping[str, Sequence[Any]]


@dataclass(frozen=True)
class Outcome:
    predictions: pd.DataFrame
    """On the outer folds, as `cross_predict` gives them."""
    trials: pd.DataFrame
    """A row for each system, outer fold, setting and inner fold, with the setting's values by name.

    `accuracy` is on the inner fold, and `chosen` marks the winning setting. `natural` and `artificial`
    count the outer fold's training rows, before any selection.
    """

    @classmethod
    def joined(cls, outcomes: Iterable["Outcome"]) -> "Outcome":
        tables = zip(*((each.predictions, each.trials) for each in outcomes), strict=True)
        return cls(*(pd.concat(parts, ignore_index=True) for parts in tables))

    def named(self, system: str) -> "Outcome":
        return Outcome(self.predictions.assign(system=system), self.trials.assign(system=system))


class NestedCV:
    """The folds of `splits`, each split again in the same way. `X` has the features of `examples`.

    The artificial training rows are the same in every fold, so all that they yield is shared. With `outer`,
    those are the folds, and `splits` only makes the inner ones.
    """

    def __init__(
        self, X: Any, examples: pd.DataFrame, splits: NaturalFolds, outer: Sequence[Fold] = ()
    ) -> None:
        self.X, self.splits = X, splits
        self.examples = examples[["id", "doc", "relation", "part"]].reset_index(drop=True)
        self._y, self.relations = pd.factorize(self.examples["relation"], sort=True)
        self._connectives = examples["connective"].to_numpy() if "connective" in examples else None
        self.artificial = self.training_set(rows_of(examples, "train"), balance=True)
        is_natural = (examples["part"] == "natural").to_numpy()
        self.folds = [
            fold._replace(train=fold.train[is_natural[fold.train]])
            for fold in outer or splits.split(self.examples)
        ]
        self._inner: dict[tuple[int, int], list[Fold]] = {}

    def training_set(self, rows: Rows, *, balance: bool = False) -> TrainingSet:
        """Its labels are positions in `relations`."""
        return TrainingSet(self.X, rows, self._y[rows], balance=balance, connectives=self._connectives)

    def inner_folds(self, outer: Fold) -> list[Fold]:
        key = outer.repeat, outer.fold
        if key not in self._inner:
            seed = _seed(self.splits.seed, *key)
            folds = replace(self.splits, per_relation=None, repeats=1, seed=seed).split(
                self.examples.iloc[outer.train]
            )
            self._inner[key] = [
                fold._replace(train=outer.train[fold.train], test=outer.train[fold.test]) for fold in folds
            ]
        return self._inner[key]

    def run(self, name: str, system: Any, grid: Grid) -> Outcome:
        """Search jointly over those parameters in `grid` that the system has.

        The best mean inner accuracy wins, and among equals the first in the grid. A threshold that selects
        nothing is skipped.
        """
        settings = settings_of(system, grid)

        def test(outer: Fold) -> Outcome:
            model, trials = self.tune(system, settings, outer)
            predicted = self.relations.take(model.predict(take(self.X, outer.test)))
            return Outcome(prediction_rows(name, outer, self.examples, predicted), trials)

        return Outcome.joined(spread_folds(test, self.folds, name)).named(name)

    def run_together(self, systems: Mapping[str, Any]) -> pd.DataFrame:
        """The predictions of systems that need no tuning. Within a fold, they share what they can."""

        def test(outer: Fold) -> pd.DataFrame:
            natural, features = self.training_set(outer.train), take(self.X, outer.test)
            made = []
            for name, system in systems.items():
                model = _candidate(system, {}, outer.repeat).fit_sets(natural, self.artificial)
                made.append(
                    prediction_rows(name, outer, self.examples, self.relations.take(model.predict(features)))
                )
            return pd.concat(made)

        return pd.concat(spread_folds(test, self.folds, "Folds"), ignore_index=True)

    def fitted(self, system: Any) -> list[Any]:
        """The system as it stands, fitted on each outer fold, for a look inside."""
        return [self.tune(system, [{}], outer)[0] for outer in self.folds]

    def tune(self, system: Any, settings: list[dict[str, Any]], outer: Fold) -> tuple[Any, pd.DataFrame]:
        """The system with its best setting, fitted on the fold's training rows; and the trials."""
        candidates = [_candidate(system, setting, outer.repeat) for setting in settings]
        inner = self.inner_folds(outer) if len(settings) > 1 else []
        accuracies = np.array([self._accuracies(candidates, fold) for fold in inner])
        best = 0
        if inner:
            if np.isnan(accuracies).all():
                raise DiscrelError("No threshold of the grid keeps an artificial example of every relation.")
            best = int(np.nanargmax(accuracies.mean(axis=0).round(9)))
        trials = pd.DataFrame(
            {"inner": fold.fold, **setting, "accuracy": accuracies[fold.fold, at], "chosen": at == best}
            for at, setting in enumerate(settings)
            for fold in inner
        ).assign(
            repeat=outer.repeat, fold=outer.fold, natural=len(outer.train), artificial=len(self.artificial)
        )
        return candidates[best].fit_sets(self.training_set(outer.train), self.artificial), trials

    def _accuracies(self, candidates: Sequence[Any], fold: Fold) -> list[float]:
        natural, features = self.training_set(fold.train), take(self.X, fold.test)

        def accuracy(candidate: Any) -> float:
            try:
                predicted = candidate.fit_sets(natural, self.artificial).predict(features)
            except NothingSelectedError:
                return np.nan
            return 100 * np.mean(predicted == self._y[fold.test])

        return [accuracy(candidate) for candidate in candidates]


def nested_cv(
    system: Any, X: Any, examples: pd.DataFrame, grid: Grid, per_relation: int | None = 70, seed: int = 0
) -> Outcome:
    """One system under the protocol of Braud and Denis: one draw, in stratified 5 × 5 folds."""
    if unknown := grid.keys() - _paths(system).keys():
        raise ValueError(f"{type(system).__name__} has no parameter {', '.join(sorted(unknown))}.")
    return NestedCV(X, examples, NaturalFolds(per_relation, seed=seed)).run(
        type(system).__name__, system, grid
    )


def settings_of(system: Any, grid: Grid) -> list[dict[str, Any]]:
    """Every combination of the parameters in `grid` that the system has. The last one varies fastest."""
    names = [name for name in grid if name in _paths(system)]
    return [dict(zip(names, values, strict=True)) for values in product(*(grid[name] for name in names))]


def _paths(system: Any) -> dict[str, str]:
    """A wrapped method's parameters go by their own names: `weight`, not `method__weight`."""
    return {path.replace("method__", ""): path for path in system.get_params()}


def _candidate(system: Any, setting: Mapping[str, Any], repeat: int) -> Any:
    paths, parameters = _paths(system), system.get_params()
    # Each repeat draws its own artificial rows, or the intervals would miss the luck of that draw.
    seeds = {
        path: _seed(value, repeat, path.count("__"))
        for path, value in parameters.items()
        if path.replace("method__", "") == "seed"
    }
    return clone(system).set_params(**seeds, **{paths[name]: value for name, value in setting.items()})


def _seed(*parts: int) -> int:
    return int(np.random.default_rng([*parts, 2]).integers(2**32))
