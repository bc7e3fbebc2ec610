"""The one engine: fit each system on each fold, choose its settings on inner folds, and test it."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd
from sklearn.base import clone

from discrel import cache
from discrel.adaptation.parameters import Grid
from discrel.errors import SettingError
from discrel.evaluation.experiment import Experiment
from discrel.evaluation.grids import settings_in
from discrel.evaluation.leaks import require_no_leak
from discrel.evaluation.outcome import Outcome, prediction_rows
from discrel.evaluation.rows import Fold, origins
from discrel.evaluation.search import NestedFold, Search, run_fold
from discrel.evaluation.shared_fits import SharedFits
from discrel.evaluation.splits import Folds, as_folds, inner_folds
from discrel.evaluation.splitters import NaturalFolds
from discrel.models.matrices import take
from discrel.parallel import spread_folds
from discrel.protocols import Classifier, FeatureTable, Predictor, System


def evaluate(
    systems: Mapping[str, Classifier],
    X: FeatureTable,
    examples: pd.DataFrame,
    folds: Folds,
    grids: Mapping[str, Grid] | None = None,
    *,
    shared: SharedFits | None = None,
) -> Outcome:
    """Cross-validate named systems on the same folds.

    Parameters
    ----------
    systems : mapping
        Any scikit-learn classifiers, by name. One whose `fit` takes `origin` gets a fold's natural and
        artificial rows, and any other gets the natural ones.
    X : table, matrix or list
        The features of `examples`, row for row.
    examples : DataFrame
        The examples, with `id`, `doc` and `relation`. Their `left` and `right` show which are copies.
    folds : splitter or list
        A splitter of ours or of scikit-learn's, or a list of folds. None may train on a pair that it tests.
    grids : mapping, optional
        A system's own grid, by its name. Each fold searches it on inner folds. The best mean accuracy wins,
        and among equals the first setting. A threshold that selects nothing is skipped.
    shared : SharedFits, optional
        The fits to share with other calls.

    Returns
    -------
    Outcome
        The predictions, and the trials of the searches.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> examples = pd.DataFrame({"id": range(10), "doc": range(10), "relation": ["result", "contrast"] * 5})
    >>> X = [[0], [1]] * 5
    >>> predictions = evaluate({"MaxEnt": MaxEnt()}, X, examples, NaturalFolds()).predictions
    >>> predictions["predicted"].tolist() == predictions["relation"].tolist()
    True
    """
    searches = _searches(systems, grids or {})
    experiment = Experiment(X, examples, shared)
    outer = as_folds(folds, examples)
    require_no_leak(outer, examples)
    inner = getattr(folds, "inner", None)

    keys = _cache_keys(searches, experiment, outer, inner)
    outcomes: dict[str, Outcome] = {}
    for name, key in keys.items():
        stored = cache.load("fits", key)
        if isinstance(stored, Outcome):
            outcomes[name] = stored
    due = {name: search for name, search in searches.items() if name not in outcomes}
    if due:
        for name, outcome in _run(due, experiment, examples, outer, inner).items():
            cache.store("fits", keys[name], outcome)
            outcomes[name] = outcome
    return Outcome.joined(outcomes[name].named(name) for name in systems)


def _searches(systems: Mapping[str, Classifier], grids: Mapping[str, Grid]) -> dict[str, Search]:
    for name in grids:
        if name not in systems:
            raise SettingError(f"There is a grid for {name!r}, but the systems are {', '.join(systems)}.")
    return {
        name: Search(clone(system), settings_in(grids.get(name, {}), system))
        for name, system in systems.items()
    }


def _cache_keys(
    searches: Mapping[str, Search], experiment: Experiment, outer: list[Fold], inner: NaturalFolds | None
) -> dict[str, str | None]:
    """Return the key of each system's outcome. It is None where a user's own code plays a part."""
    common = cache.key(experiment.key, outer, evaluate) if experiment.key else None
    if common is None:
        return dict.fromkeys(searches)
    return {
        name: cache.key(common, search.system, search.settings, inner if search.is_tuned else None)
        for name, search in searches.items()
    }


def _run(
    searches: Mapping[str, Search],
    experiment: Experiment,
    examples: pd.DataFrame,
    outer: list[Fold],
    inner: NaturalFolds | None,
) -> dict[str, Outcome]:
    if any(search.is_tuned for search in searches.values()):
        nested = _with_inner_folds(outer, examples, inner)
    else:
        nested = [NestedFold(fold, []) for fold in outer]
    by_fold = list(spread_folds(partial(run_fold, experiment, searches), nested, "Folds"))

    outcomes = {}
    for name in searches:
        results = [by_system[name] for by_system in by_fold]
        predictions = prediction_rows(name, outer, examples, [result.predicted for result in results])
        trials = pd.DataFrame([trial for result in results for trial in result.trials])
        outcomes[name] = Outcome(predictions, trials)
    return outcomes


def _with_inner_folds(
    outer: list[Fold], examples: pd.DataFrame, inner: NaturalFolds | None
) -> list[NestedFold]:
    needed = examples.filter(["id", "doc", "relation", "left", "right"])
    natural = np.flatnonzero(origins(examples) == "natural")
    nested = []
    for fold in outer:
        training = fold.train[np.isin(fold.train, natural)]
        nested.append(NestedFold(fold, inner_folds(fold, training, needed, inner)))
    return nested


def fit_folds(
    system: System, X: FeatureTable, examples: pd.DataFrame, folds: Folds, *, shared: SharedFits | None = None
) -> list[System]:
    """Fit a system on each fold as `evaluate` does, for a look inside the models.

    Parameters
    ----------
    system : classifier
        Any scikit-learn classifier.
    X, examples, folds, shared
        As for `evaluate`.

    Returns
    -------
    list
        A fitted copy of the system for each fold.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> examples = pd.DataFrame({"id": range(10), "doc": range(10), "relation": ["result", "contrast"] * 5})
    >>> models = fit_folds(MaxEnt(), [[0], [1]] * 5, examples, NaturalFolds())
    >>> len(models), models[0].classes_.tolist()
    (5, ['contrast', 'result'])
    """
    experiment = Experiment(X, examples, shared)
    listed = as_folds(folds, examples)
    require_no_leak(listed, examples)
    return list(spread_folds(partial(experiment.fit, system), listed, "Folds"))


def predict_folds(
    system: str, fitted: Sequence[Predictor], X: FeatureTable, examples: pd.DataFrame, folds: Folds
) -> pd.DataFrame:
    """Predict each fold's test rows with the models that `fit_folds` gave.

    Parameters
    ----------
    system : str
        The name to give the predictions.
    fitted : sequence
        A fitted classifier for each fold.
    X, examples, folds
        As for `evaluate`.

    Returns
    -------
    DataFrame
        The predictions, as `evaluate` gives them.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> examples = pd.DataFrame({"id": range(10), "doc": range(10), "relation": ["result", "contrast"] * 5})
    >>> X, folds = [[0], [1]] * 5, NaturalFolds()
    >>> models = fit_folds(MaxEnt(), X, examples, folds)
    >>> predict_folds("MaxEnt", models, X, examples, folds).columns.tolist()
    ['system', 'repeat', 'fold', 'id', 'doc', 'relation', 'predicted']
    """
    listed = as_folds(folds, examples)
    predicted = [model.predict(take(X, fold.test)) for model, fold in zip(fitted, listed, strict=True)]
    return prediction_rows(system, listed, examples, predicted)
