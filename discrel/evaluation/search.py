"""The work on one outer fold: choose each system's setting on inner folds, fit it, and predict."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from discrel.adaptation.base import fit_system
from discrel.adaptation.selection import NothingSelectedError
from discrel.adaptation.training_set import TrainingSet
from discrel.errors import SettingError
from discrel.evaluation.experiment import Experiment
from discrel.evaluation.grids import Setting, candidate
from discrel.evaluation.rows import Fold
from discrel.models.matrices import take
from discrel.protocols import Classifier, FeatureTable, Floats, Labels


class Search(NamedTuple):
    """A system, and the settings to choose from. A system without a grid has one, which is empty."""

    system: Classifier
    settings: list[Setting]

    @property
    def is_tuned(self) -> bool:
        """Whether there is anything to choose."""
        return len(self.settings) > 1


class NestedFold(NamedTuple):
    """An outer fold with its inner ones, of which there are none if no system is tuned."""

    outer: Fold
    inner: list[Fold]


class FoldResult(NamedTuple):
    """One system's labels for an outer fold's test rows, and its rows of `Outcome.trials`."""

    predicted: Labels
    trials: list[dict[str, object]]


class _InnerTest(NamedTuple):
    natural: TrainingSet
    features: FeatureTable
    truth: Labels


def run_fold(
    experiment: Experiment, searches: Mapping[str, Search], fold: NestedFold
) -> dict[str, FoldResult]:
    """Tune, fit and test every system on one outer fold. They share its training sets."""
    outer = fold.outer
    natural, artificial = experiment.training_rows(outer), experiment.artificial(outer.train)
    features = take(experiment.X, outer.test)
    inner_tests = [
        _InnerTest(
            experiment.natural(inner.train, natural.unlabelled),
            take(experiment.X, inner.test),
            experiment.y[inner.test],
        )
        for inner in fold.inner
    ]
    about_fold = {
        "repeat": outer.repeat,
        "fold": outer.fold,
        "natural": len(natural),
        "artificial": len(artificial),
    }

    results = {}
    for name, search in searches.items():
        candidates = [candidate(search.system, setting, outer.repeat) for setting in search.settings]
        best, trials = 0, []
        if search.is_tuned:
            accuracies = _inner_accuracies(candidates, inner_tests, artificial)
            best = _best_candidate(accuracies)
            trials = [trial | about_fold for trial in _trials(search.settings, accuracies, best)]
        predicted = experiment.y[:0]
        if len(outer.test):
            predicted = fit_system(candidates[best], natural, artificial).predict(features)
        results[name] = FoldResult(predicted, trials)

        # A warm start changes a fit's last bits, and no system's result may depend on the others in its call.
        natural.forget_warm_starts()
        for test in inner_tests:
            test.natural.forget_warm_starts()
    return results


def _inner_accuracies(
    candidates: Sequence[Classifier], tests: Sequence[_InnerTest], artificial: TrainingSet
) -> Floats:
    """Return a row for each inner fold and a column for each candidate. One that selects nothing gets NaN."""
    accuracies = np.full((len(tests), len(candidates)), np.nan)
    for row, test in enumerate(tests):
        for column, system in enumerate(candidates):
            try:
                predicted = fit_system(system, test.natural, artificial).predict(test.features)
            except NothingSelectedError:
                continue
            accuracies[row, column] = 100 * np.mean(predicted == test.truth)
    return accuracies


def _best_candidate(accuracies: Floats) -> int:
    means = accuracies.mean(axis=0)
    if np.isnan(means).all():
        raise SettingError("No threshold of the grid keeps an artificial example of every relation.")
    # Rounded, so that the first of equal means wins whatever their last bits.
    return int(np.nanargmax(means.round(9)))


def _trials(settings: Sequence[Setting], accuracies: Floats, best: int) -> list[dict[str, object]]:
    trials: list[dict[str, object]] = []
    for column, setting in enumerate(settings):
        for inner, accuracy in enumerate(accuracies[:, column]):
            trials.append({"inner": inner, **setting, "accuracy": accuracy, "chosen": column == best})
    return trials
