"""The one engine: fit each system on each fold, choose its settings on inner folds, and test it."""

from collections import OrderedDict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import clone

from discrel import cache
from discrel.adaptation.base import fit_system, rows_by_origin
from discrel.adaptation.selection import NothingSelectedError
from discrel.adaptation.training_set import TrainingSet
from discrel.draws import digests
from discrel.errors import SettingError
from discrel.evaluation.grids import Grid, Setting, candidate, settings_in
from discrel.evaluation.leaks import require_no_leak
from discrel.evaluation.pairs import independent_documents, pair_groups
from discrel.evaluation.splits import Fold, NaturalFolds, as_folds, inner_folds, origins
from discrel.models.matrices import Rows, take
from discrel.parallel import spread_folds

# What fits on the artificial rows is kept in memory for this many feature tables.
REMEMBERED = 2


@dataclass(frozen=True)
class Outcome:
    """What `evaluate` gives.

    Attributes:
        predictions: a row for each system, fold and test example, with `system`, `repeat`, `fold`,
            `id`, `doc`, `relation` and `predicted`.
        trials: a row for each tuned system, outer fold, setting and inner fold, with the setting's values by
            name. `accuracy` is on the inner fold, and `chosen` marks the winning setting. `natural` and
            `artificial` count the outer fold's training rows, before any selection.
    """

    predictions: pd.DataFrame
    trials: pd.DataFrame

    @classmethod
    def joined(cls, outcomes: Iterable["Outcome"]) -> "Outcome":
        tables = zip(*((each.predictions, each.trials) for each in outcomes), strict=True)
        return cls(*(pd.concat(parts, ignore_index=True) for parts in tables))

    def named(self, system: str) -> "Outcome":
        return Outcome(self.predictions.assign(system=system), self.trials.assign(system=system))


def evaluate(
    systems: Mapping[str, Any],
    X: Any,
    examples: pd.DataFrame,
    folds: Any,
    grids: Mapping[str, Grid] | None = None,
) -> Outcome:
    """Cross-validate named systems on the same folds. `X` has the features of `examples`, row for row.

    A system is any scikit-learn classifier. If its `fit` takes `origin`, it gets a fold's natural and
    artificial rows, and otherwise the natural ones. `folds` is a splitter or a list of folds.

    `grids` maps a system's name to its own grid, which each fold searches on inner folds. The best mean
    accuracy wins, and among equals the first setting. A threshold that selects nothing is skipped.
    """
    grids = grids or {}
    if unknown := [name for name in grids if name not in systems]:
        raise SettingError(f"There is a grid for {unknown[0]!r}, but the systems are {', '.join(systems)}.")
    searches = {name: (clone(each), settings_in(grids.get(name, {}), each)) for name, each in systems.items()}
    experiment, outer = Experiment(X, examples), as_folds(folds, examples)
    require_no_leak(outer, examples)
    inner = getattr(folds, "inner", None)
    shared = experiment.key and cache.key(experiment.key, outer, evaluate)
    keys = {
        name: shared and cache.key(shared, system, settings, inner if len(settings) > 1 else None)
        for name, (system, settings) in searches.items()
    }
    outcomes = {name: cache.load("fits", keys[name]) for name in systems}
    if due := {name: (*searches[name], bool(keys[name])) for name in systems if outcomes[name] is None}:
        by_fold = list(spread_folds(partial(experiment.test, due, inner), outer, "Folds"))
        for name in due:
            predicted, trials = zip(*(each[name] for each in by_fold), strict=True)
            tried = pd.DataFrame([trial for own in trials for trial in own])
            outcomes[name] = Outcome(prediction_rows(name, outer, experiment.examples, predicted), tried)
            cache.store("fits", keys[name], outcomes[name])
    return Outcome.joined(outcome.named(name) for name, outcome in outcomes.items())


def fit_folds(system: Any, X: Any, examples: pd.DataFrame, folds: Any) -> list[Any]:
    """The system as `evaluate` fits it on each fold, for a look inside."""
    work = partial(Experiment(X, examples).fit, system, bool(cache.key(clone(system))))
    folds = as_folds(folds, examples)
    require_no_leak(folds, examples)
    return list(spread_folds(work, folds, "Folds"))


def predict_folds(
    system: str, fitted: Sequence[Any], X: Any, examples: pd.DataFrame, folds: Any
) -> pd.DataFrame:
    """The predictions of what `fit_folds` gave, as `evaluate` gives them."""
    folds = as_folds(folds, examples)
    predicted = (model.predict(take(X, fold.test)) for model, fold in zip(fitted, folds, strict=True))
    return prediction_rows(system, folds, examples, predicted)


def prediction_rows(
    system: str, folds: Sequence[Fold], examples: pd.DataFrame, predicted: Iterable[ArrayLike]
) -> pd.DataFrame:
    """The table of `Outcome.predictions`, from the labels that were predicted in each fold."""
    sizes, rows = [len(fold.test) for fold in folds], np.concatenate([fold.test for fold in folds])
    numbers = {name: np.repeat([getattr(fold, name) for fold in folds], sizes) for name in ("repeat", "fold")}
    tested = {name: examples[name].array.take(rows) for name in ("id", "doc", "relation")}
    # The intervals count documents, and two that share a pair are not independent.
    relevant = np.union1d(rows, np.flatnonzero(origins(examples) == "natural"))
    docs = independent_documents(examples.filter(["doc", "left", "right"]).iloc[relevant])
    tested["doc"] = docs.array.take(np.searchsorted(relevant, rows))
    return pd.DataFrame({"system": system, **numbers, **tested, "predicted": np.concatenate([*predicted])})


_remembered: OrderedDict[tuple[int, str], dict[bytes, TrainingSet]] = OrderedDict()


class Experiment:
    """Features and labels. Folds with the same artificial rows share all that is derived from those."""

    def __init__(self, X: Any, examples: pd.DataFrame) -> None:
        if (size := X.shape[0] if hasattr(X, "shape") else len(X)) != len(examples):
            raise SettingError(f"X has {size:,} rows, but there are {len(examples):,} examples.")
        self.X = X
        self.examples = examples[["id", "doc", "relation"]].assign(
            **examples.filter(["left", "right"]), origin=origins(examples)
        )
        self.pairs = pair_groups(examples, by_document=False)
        self.ids = digests(examples["id"], 0)
        self.y = examples["relation"].astype("category").to_numpy()
        self.docs = pd.factorize(examples["doc"])[0]
        self.connectives = examples["connective"].to_numpy() if "connective" in examples else None
        self.is_natural = np.isin(np.arange(size), rows_by_origin(self.examples["origin"])[0])
        self.key = cache.key(
            X,
            self.examples.filter(["id", "doc", "relation", "origin"]),
            self.pairs,
            examples.filter(["connective"]),
        )
        # A user's estimator may be edited before the next call, so its fits last for this call only.
        self._this_call: dict[bytes, TrainingSet] = {}
        self._all_calls = self._this_call
        if self.key:
            self._all_calls = _remembered[id(X), self.key] = _remembered.pop((id(X), self.key), {})
            while len(_remembered) > REMEMBERED:
                _remembered.popitem(last=False)

    def natural(self, rows: Rows) -> TrainingSet:
        rows = rows[self.is_natural[rows]]
        return TrainingSet(self.X, rows, self.y[rows], ids=self.ids)

    def artificial(self, rows: Rows, *, is_known: bool = False) -> TrainingSet:
        rows, sets = rows[~self.is_natural[rows]], self._all_calls if is_known else self._this_call
        if (found := sets.get(key := rows.tobytes())) is not None:
            return found
        made = TrainingSet(
            self.X, rows, self.y[rows], balance=True, connectives=self.connectives, ids=self.ids
        )
        return sets.setdefault(key, made)

    def training_rows(self, fold: Fold, *, is_known: bool) -> TrainingSet:
        """The fold's natural ones. As unlabelled rows they bring all that no test document holds."""
        natural, sets = self.natural(fold.train), self._all_calls if is_known else self._this_call
        is_near_a_test = np.isin(self.docs, self.docs[fold.test]) | np.isin(self.pairs, self.pairs[fold.test])
        rows = np.union1d(np.flatnonzero(self.is_natural & ~is_near_a_test), natural.rows)
        natural.unlabelled = sets.setdefault(
            b"unlabelled" + rows.tobytes(), TrainingSet.without_labels(self.X, rows)
        )
        return natural

    def fit(self, system: Any, is_known: bool, fold: Fold, setting: Setting | None = None) -> Any:
        natural = self.training_rows(fold, is_known=is_known)
        artificial = self.artificial(fold.train, is_known=is_known)
        return fit_system(candidate(system, setting or {}, fold.repeat), natural, artificial)

    def test(
        self, searches: Mapping[str, tuple[Any, list[Setting], bool]], inner: NaturalFolds | None, outer: Fold
    ) -> dict[str, tuple[ArrayLike, list[dict[str, Any]]]]:
        """Each system's predictions on one outer fold, and its trials."""
        natural = self.training_rows(outer, is_known=all(is_known for *_, is_known in searches.values()))
        features, results = take(self.X, outer.test), {}
        is_tuned = any(len(settings) > 1 for _, settings, _ in searches.values())
        folds = inner_folds(outer, natural.rows, self.examples, inner) if is_tuned else []
        tests = [(self.natural(fold.train), take(self.X, fold.test), self.y[fold.test]) for fold in folds]
        for train, _, _ in tests:
            train.unlabelled = natural.unlabelled
        for name, (system, settings, is_known) in searches.items():
            artificial = self.artificial(outer.train, is_known=is_known)
            candidates = [candidate(system, setting, outer.repeat) for setting in settings]
            best, accuracies = _search(candidates, tests, artificial)
            sizes = {"natural": len(natural), "artificial": len(artificial)}
            trials = [
                {"inner": number, **settings[at], "accuracy": accuracy, "chosen": at == best}
                | {"repeat": outer.repeat, "fold": outer.fold, **sizes}
                for (at, number), accuracy in np.ndenumerate(accuracies)
            ]
            if len(outer.test):
                results[name] = fit_system(candidates[best], natural, artificial).predict(features), trials
            else:
                results[name] = self.y[:0], trials
            # A start changes a fit's last bits, and no system's result may depend on the others in its call.
            for rows in (natural, *(train for train, _, _ in tests)):
                rows.last_models.clear()
        return results


def _search(candidates: Sequence[Any], tests: Sequence[tuple], artificial: TrainingSet) -> tuple[int, Any]:
    """The best candidate's position, and each one's accuracy on each inner fold."""
    if len(candidates) == 1:
        return 0, np.empty((1, 0))

    def accuracy(system: Any, natural: TrainingSet, features: Any, truth: ArrayLike) -> float:
        try:
            return 100 * np.mean(fit_system(system, natural, artificial).predict(features) == truth)
        except NothingSelectedError:
            return np.nan

    accuracies = np.array([[accuracy(each, *test) for each in candidates] for test in tests])
    if np.isnan(means := accuracies.mean(axis=0)).all():
        raise SettingError("No threshold of the grid keeps an artificial example of every relation.")
    return int(np.nanargmax(means.round(9))), accuracies.T
