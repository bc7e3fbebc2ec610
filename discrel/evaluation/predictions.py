"""Fit on each fold's training rows, and predict its test rows."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator
from sklearn.utils.validation import has_fit_parameter

from discrel.adaptation.rows import take
from discrel.evaluation.splits import Fold, rows_of
from discrel.parallel import spread_folds


def cross_predict(
    systems: Mapping[str, Any], X: Any, examples: pd.DataFrame, folds: Sequence[Fold]
) -> pd.DataFrame:
    """A row for each system, fold and test example: `system, repeat, fold, id, doc, relation, predicted`.

    `X` has the features of `examples`, row for row. A system is an estimator that takes
    `fit(X, y, origin=...)`, or what `fit_once` or `cross_fit` returned.
    """
    labels = _labels(examples)

    def predict(task: tuple[str, int]) -> pd.DataFrame:
        name, number = task
        model, fold = systems[name], folds[number]
        if isinstance(model, list):
            model = model[number]
        elif not isinstance(model, FrozenEstimator):
            model = _fit(model, X, labels, fold)
        return prediction_rows(name, fold, examples, model.predict(take(X, fold.test)))

    tasks = [(name, number) for name in systems for number in range(len(folds))]
    return pd.concat(spread_folds(predict, tasks, "Folds"), ignore_index=True)


def cross_fit(system: Any, X: Any, examples: pd.DataFrame, folds: Sequence[Fold]) -> list[Any]:
    """The system as fitted on each fold, for a look inside."""
    labels = _labels(examples)
    return list(spread_folds(lambda fold: _fit(system, X, labels, fold), folds, "Folds"))


def fit_once(system: Any, X: Any, examples: pd.DataFrame) -> FrozenEstimator:
    """A system fitted on the artificial training rows, which are the same in every fold, and then frozen."""
    rows = rows_of(examples, "train")
    return FrozenEstimator(_fit(system, X, _labels(examples), Fold(0, 0, rows, rows[:0])))


def prediction_rows(system: str, fold: Fold, examples: pd.DataFrame, predicted: ArrayLike) -> pd.DataFrame:
    tested = {name: examples[name].array.take(fold.test) for name in ("id", "doc", "relation")}
    return pd.DataFrame(
        {"system": system, "repeat": fold.repeat, "fold": fold.fold, **tested, "predicted": predicted}
    )


def _labels(examples: pd.DataFrame) -> dict[str, Any]:
    return {
        name: examples[name].to_numpy(dtype=str)
        for name in ("relation", "origin", "connective")
        if name in examples
    }


def _fit(system: Any, X: Any, labels: Mapping[str, Any], fold: Fold) -> Any:
    model = clone(system)
    # With one seed for all folds, they would share one random sample, and the interval would miss its luck.
    if (seed := model.get_params(deep=False).get("seed")) is not None:
        model.set_params(seed=int(np.random.default_rng([seed, fold.repeat, fold.fold]).integers(2**32)))
    rows = fold.train
    known = {"origin": labels["origin"][rows]}
    if "connective" in labels and has_fit_parameter(model, "connective"):
        known["connective"] = labels["connective"][rows]
    return model.fit(take(X, rows), labels["relation"][rows], **known)
