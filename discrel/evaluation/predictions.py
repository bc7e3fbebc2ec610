"""Fit on each fold's training rows, and predict its test rows."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator

from discrel.adaptation.base import Rows, take
from discrel.evaluation.splits import Fold, rows_of
from discrel.parallel import spread


def cross_predict(systems: Mapping[str, Any], X: Any, examples: pd.DataFrame, folds: Sequence[Fold]) -> pd.DataFrame:
    """A row for each system, fold and test example: `system, repeat, fold, id, doc, relation, predicted`.

    `X` has the features of `examples`, row for row. Each system takes `fit(X, y, origin=...)`.
    """
    labels = _labels(examples)

    def predict(task: tuple[str, Fold]) -> pd.DataFrame:
        name, fold = task
        system = systems[name]
        model = system if isinstance(system, FrozenEstimator) else _fit(system, X, labels, fold.train)
        tested = examples[["id", "doc", "relation"]].iloc[fold.test]
        return tested.assign(system=name, repeat=fold.repeat, fold=fold.fold, predicted=model.predict(take(X, fold.test)))

    tasks = [(name, fold) for name in systems for fold in folds]
    predictions = pd.concat(spread(predict, tasks, "Folds", threads=True), ignore_index=True)
    return predictions[["system", "repeat", "fold", "id", "doc", "relation", "predicted"]]


def fit_once(system: Any, X: Any, examples: pd.DataFrame) -> FrozenEstimator:
    """A system fitted on the artificial training rows, which are the same in every fold, and then frozen."""
    return FrozenEstimator(_fit(system, X, _labels(examples), rows_of(examples, "train")))


def _labels(examples: pd.DataFrame) -> dict[str, Any]:
    return {name: examples[name].to_numpy(dtype=str) for name in ("relation", "origin")}


def _fit(system: Any, X: Any, labels: Mapping[str, Any], rows: Rows) -> Any:
    return clone(system).fit(take(X, rows), labels["relation"][rows], origin=labels["origin"][rows])
