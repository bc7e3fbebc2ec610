"""Nested cross-validation, against scikit-learn's grid search, and for leaks."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from synthetic import shifted

from discrel import (
    AddPred,
    AddProb,
    ArtInit,
    ArtOnly,
    ArtPrior,
    ArtSub,
    ConfidenceSelection,
    DiscrelError,
    FeatureAugmentation,
    ImportanceWeights,
    LabelShiftFilter,
    LinInt,
    MaxEnt,
    NatOnly,
    NatW,
    OmissibleConnectives,
    RandomControl,
    Union,
    cache,
    evaluate,
)
from discrel.adaptation.catalogue import GRIDS, grids_for
from discrel.adaptation.parameters import parameter_paths
from discrel.evaluation import NaturalFolds, fit_folds, rows_of
from discrel.evaluation.choices import choices, chosen_settings, inner_curve
from discrel.evaluation.grids import settings_in
from discrel.evaluation.splits import inner_folds
from discrel.studies.braud_denis import mixing_ratio

X, EXAMPLES = shifted(natural=80, artificial=300, noise=0.3)
GRID = {"threshold": [0.3, 0.6], "weight": [0.5, 5, 100], "multiple": [0.5, 2], "alpha": [0.2, 0.8]}


ARTIFICIAL = rows_of(EXAMPLES, "train")


def grid_of(system, grid=GRID):
    return grids_for({"": system}, grid)[""]


def search(system, grid):
    name = type(system).__name__
    return evaluate({name: system}, X, EXAMPLES, NaturalFolds(grouped=False), {name: grid})


def natural_rows(fold):
    return np.setdiff1d(fold.train, ARTIFICIAL)


def winner(system, trials, fold):
    """The system with the setting that was chosen in a fold."""
    if trials.empty:
        return system
    chosen = trials[trials["chosen"] & (trials["fold"] == fold.fold)].iloc[0]
    paths = parameter_paths(system)
    return clone(system).set_params(**{paths[name]: chosen[name] for name in grid_of(system)})


@pytest.mark.parametrize("kind", [NatW, LinInt])
def test_the_search_equals_scikit_learns(kind):
    """Scikit-learn runs the same method over its own solver, and shares nothing between fits."""
    system = ConfidenceSelection(kind(MaxEnt(tol=1e-12)))
    plain = ConfidenceSelection(kind(LogisticRegression(solver="newton-cg", tol=1e-9)))
    splitter = NaturalFolds(n_folds=3, grouped=False)
    outer = splitter.split(EXAMPLES)[0]
    trials = evaluate({"": system}, X, EXAMPLES, splitter, {"": grid_of(system)}).trials.query("fold == 0")
    (model,) = fit_folds(winner(system, trials, outer), X, EXAMPLES, [outer])

    rows = outer.train
    position = pd.Series(range(len(rows)), rows)
    inner = [
        (position[[*fold.train, *ARTIFICIAL]], position[fold.test])
        for fold in inner_folds(outer, natural_rows(outer), EXAMPLES, splitter.inner)
    ]
    grid = [
        {name if name == "threshold" else f"method__{name}": [value] for name, value in setting.items()}
        for setting in settings_in(grid_of(system), system)
    ]
    theirs = GridSearchCV(plain.set_params(seed=model.seed), grid, cv=inner)
    theirs.fit(
        X[rows],
        EXAMPLES["relation"].to_numpy(str)[rows],
        origin=EXAMPLES["origin"].to_numpy(str)[rows],
        ids=EXAMPLES["id"].to_numpy(str)[rows],
    )
    ours = trials["accuracy"].to_numpy().reshape(-1, 3).mean(axis=1)
    np.testing.assert_allclose(ours, 100 * theirs.cv_results_["mean_test_score"])
    assert np.ptp(ours) > 5
    np.testing.assert_allclose(
        model.predict_proba(X[outer.test]), theirs.predict_proba(X[outer.test]), atol=1e-4
    )


METHODS = [
    kind(MaxEnt())
    for kind in (
        ArtOnly,
        Union,
        ArtSub,
        NatW,
        AddPred,
        AddProb,
        ArtInit,
        ArtPrior,
        LinInt,
        FeatureAugmentation,
    )
]
FILTERS = [
    ImportanceWeights(ArtOnly(MaxEnt())),
    OmissibleConnectives(ArtOnly(MaxEnt())),
    LabelShiftFilter(ArtOnly(MaxEnt())),
    LabelShiftFilter(ArtOnly(MaxEnt()), judge="natural"),
]


@pytest.mark.parametrize(
    "system", [*METHODS, *map(ConfidenceSelection, METHODS), *FILTERS, *map(RandomControl, FILTERS)], ids=repr
)
def test_nothing_held_out_reaches_the_choice_or_the_model(system):
    splitter = NaturalFolds(n_folds=2)
    first, last = splitter.split(EXAMPLES)
    fixed = SimpleNamespace(split=lambda _: [first, last], inner=splitter.inner)

    def fitted(spoilt):
        features, examples = np.hstack([X, np.zeros((len(X), 1))]), EXAMPLES.copy()
        features[spoilt], examples.loc[spoilt, "relation"] = 3, "a"
        # The other fold trains on the held-out rows, and must leave no trace in what is shared.
        trials = evaluate({"": system}, features, examples, fixed, {"": grid_of(system)}).trials
        _, model = fit_folds(winner(system, trials, last), features, examples, fixed)
        own_trials = [trial for trial in trials.to_dict("records") if trial["fold"] == last.fold]
        return model.predict_proba(np.hstack([X, np.ones((len(X), 1))])).tolist(), own_trials

    assert fitted([]) == fitted(last.test[::2]) != fitted(range(100, 120))


@pytest.mark.parametrize("grouped", [False, True])
def test_inner_folds_partition_the_outer_training_rows(grouped):
    splitter = NaturalFolds(repeats=2, grouped=grouped)
    for outer in splitter.split(EXAMPLES):
        natural = natural_rows(outer)
        inner = inner_folds(outer, natural, EXAMPLES, splitter.inner)
        assert sorted(row for fold in inner for row in fold.test) == sorted(natural)
        for fold in inner:
            assert sorted(fold.rows) == sorted(natural)
            assert {*EXAMPLES["doc"][fold.train]}.isdisjoint(EXAMPLES["doc"][fold.test]) == grouped


def test_the_artificial_model_is_fitted_once_and_the_natural_one_once_for_each_training_set():
    sizes = Counter()

    class Counted(MaxEnt):
        def fit(self, X, y, sample_weight=None):
            sizes["artificial" if len(y) == 300 else "natural"] += 1
            return super().fit(X, y, sample_weight)

    search(LinInt(Counted()), {"alpha": [0.1, 0.5, 0.9]})
    assert sizes == {"artificial": 1, "natural": 30}


def test_a_search_that_stops_early_is_never_warm_started():
    def accuracies(weights):
        trials = search(NatW(MaxEnt(max_iter=2)), {"weight": weights}).trials
        return list(trials.query("weight == 5")["accuracy"])

    assert accuracies([100, 5]) == accuracies([5, 100])


def test_a_threshold_that_keeps_nothing_is_skipped_and_ties_go_to_the_first():
    system = ConfidenceSelection(ArtSub(MaxEnt()))
    outcome = search(system, {"threshold": [1, 0.5], "multiple": [500, 600]})
    assert chosen_settings(outcome)[["threshold", "multiple"]].to_numpy().tolist() == [[0.5, 500]] * 5
    with pytest.raises(DiscrelError, match="No threshold"):
        search(system, {"threshold": [1, 1]})


def test_systems_run_together_as_they_do_apart(monkeypatch):
    monkeypatch.setattr(cache, "load", lambda *_: None)
    folds = NaturalFolds(repeats=2)
    systems = {"AddPred": AddPred(MaxEnt()), "control": RandomControl(LabelShiftFilter(ArtOnly(MaxEnt())))}
    together = evaluate(systems, X, EXAMPLES, folds).predictions
    for name, system in systems.items():
        own = together[together["system"] == name].reset_index(drop=True)
        pd.testing.assert_frame_equal(own, evaluate({name: system}, X, EXAMPLES, folds).predictions)


def test_a_misspelt_parameter_is_refused():
    with pytest.raises(ValueError, match="NatW has no parameter c"):
        search(NatW(MaxEnt()), {"c": [1, 2]})


def test_the_summaries_follow_from_the_trials():
    outcome = search(NatW(MaxEnt()), {"weight": [0.5, 5, 100]})
    means = outcome.trials.pivot_table(index="fold", columns="weight", values="accuracy")
    best = means.round(9).idxmax(axis="columns")
    rows = choices(outcome).set_index("metric")["value"]
    assert (rows["mean"], rows["std"]) == pytest.approx((best.mean(), best.std()))
    assert list(inner_curve(outcome, "NatW", "weight", "inner")["value"]) == pytest.approx(list(means.mean()))
    assert mixing_ratio(outcome, "NatW")["value"].item() == pytest.approx(best.median() * 64 / 300)


def test_the_grids_are_the_papers():
    grid = GRIDS["paper"]
    assert {name: (len(values), values[0], values[-1]) for name, values in grid.items()} == {
        "threshold": (10, 0.3, 0.85),
        "weight": (33, 0.5, 2000),
        "multiple": (30, 0.1, 600),
        "alpha": (9, 0.1, 0.9),
    }
    assert all({*values} <= {*grid[name]} for name, values in GRIDS["coarse"].items())


def test_the_cache_tells_runs_apart_and_the_baseline_is_never_tuned(monkeypatch):
    def run(system, grid):
        systems = {"NatOnly": NatOnly(MaxEnt()), "system": system}
        return evaluate(systems, X, EXAMPLES, NaturalFolds(), {"system": grid})

    for system, grid in [
        (LinInt(MaxEnt()), {"alpha": [0.1, 0.2]}),
        (LinInt(MaxEnt()), {"alpha": [0.8, 0.9]}),
        (LinInt(MaxEnt(), 0.1), {}),
        (LinInt(MaxEnt(100), 0.1), {}),
        (LinInt(MaxEnt(), 0.1), {"estimator__penalty": [100, 1000]}),
    ]:
        outcome = run(system, grid)
        with monkeypatch.context() as uncached:
            uncached.setattr(cache, "load", lambda *_: None)
            pd.testing.assert_frame_equal(outcome.predictions, run(system, grid).predictions)
        assert "NatOnly" not in {*outcome.trials["system"]}


def test_a_setting_given_by_hand_is_kept():
    systems = {
        "α = 0": LinInt(MaxEnt(), 0),
        "α = 1": LinInt(MaxEnt(), 1),
        "NatOnly": NatOnly(MaxEnt()),
        "ArtOnly": ArtOnly(MaxEnt()),
    }
    labels = (
        evaluate(systems, X, EXAMPLES, NaturalFolds()).predictions.groupby("system")["predicted"].agg(list)
    )
    assert labels["α = 0"] == labels["NatOnly"] != labels["ArtOnly"] == labels["α = 1"]
