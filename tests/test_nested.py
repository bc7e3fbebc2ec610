"""Nested cross-validation, against scikit-learn's grid search, and for leaks."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from discrel.evaluation.braud_denis import GRIDS, REPEATED, Comparison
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
    NatW,
    OmissibleConnectives,
    RandomControl,
    Union,
)
from discrel.evaluation import NaturalFolds, NestedCV, nested_cv
from discrel.evaluation.choices import choices, chosen_settings, inner_curve, mixing_ratio
from discrel.evaluation.grids import settings_in
from discrel.studies.braud_denis import grids_for

X, EXAMPLES = shifted(natural=80, artificial=300, noise=0.3)
GRID = {"threshold": [0.3, 0.6], "weight": [0.5, 5, 100], "multiple": [0.5, 2], "alpha": [0.2, 0.8]}


def settings_of(system, grid):
    return settings_in(grids_for({"": system}, grid)[""], system)


@pytest.mark.parametrize("kind", [NatW, LinInt])
def test_the_search_equals_scikit_learns(kind):
    """Scikit-learn runs the same method over its own solver, and shares nothing between fits."""
    system = ConfidenceSelection(kind(MaxEnt(tol=1e-12)))
    plain = ConfidenceSelection(kind(LogisticRegression(solver="newton-cg", tol=1e-9)))
    cv = NestedCV(X, EXAMPLES, NaturalFolds(n_folds=3))
    outer, artificial = cv.folds[0], cv.artificial.rows
    model, trials = cv.tune(system, settings_of(system, GRID), outer)

    rows = np.concatenate([outer.train, artificial])
    position = pd.Series(range(len(rows)), rows)
    inner = [(position[[*fold.train, *artificial]], position[fold.test]) for fold in cv.inner_folds(outer)]
    grid = [
        {name if name == "threshold" else f"method__{name}": [value] for name, value in setting.items()}
        for setting in settings_of(system, GRID)
    ]
    search = GridSearchCV(plain.set_params(seed=model.seed), grid, cv=inner)
    search.fit(
        X[rows], EXAMPLES["relation"].to_numpy(str)[rows], origin=EXAMPLES["origin"].to_numpy(str)[rows]
    )
    ours = trials["accuracy"].to_numpy().reshape(-1, 3).mean(axis=1)
    np.testing.assert_allclose(ours, 100 * search.cv_results_["mean_test_score"])
    assert np.ptp(ours) > 5
    np.testing.assert_allclose(
        model.predict_proba(X[outer.test]), search.predict_proba(X[outer.test]), atol=1e-4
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
    splits = NaturalFolds(n_folds=2)
    first, last = NestedCV(X, EXAMPLES, splits).folds

    def fitted(spoilt):
        features, examples = np.hstack([X, np.zeros((len(X), 1))]), EXAMPLES.copy()
        features[spoilt], examples.loc[spoilt, "relation"] = 3, "a"
        cv = NestedCV(features, examples, splits)
        # The other fold trains on the held-out rows, and must leave no trace in what is shared.
        cv.tune(system, [{}], first)
        model, trials = cv.tune(system, settings_of(system, GRID), last)
        return model.predict_proba(np.hstack([X, np.ones((len(X), 1))])).tolist(), trials.to_dict()

    assert fitted([]) == fitted(last.test[::2]) != fitted(range(100, 120))


@pytest.mark.parametrize("grouped", [False, True])
def test_inner_folds_partition_the_outer_training_rows(grouped):
    cv = NestedCV(X, EXAMPLES, NaturalFolds(repeats=2, grouped=grouped))
    for outer in cv.folds:
        inner = cv.inner_folds(outer)
        assert sorted(row for fold in inner for row in fold.test) == sorted(outer.train)
        for fold in inner:
            assert sorted(fold.rows) == sorted(outer.train)
            assert {*EXAMPLES["doc"][fold.train]}.isdisjoint(EXAMPLES["doc"][fold.test]) == grouped


def test_the_artificial_model_is_fitted_once_and_the_natural_one_once_for_each_training_set():
    sizes = Counter()

    class Counted(MaxEnt):
        def fit(self, X, y, sample_weight=None):
            sizes["artificial" if len(y) == 300 else "natural"] += 1
            return super().fit(X, y, sample_weight)

    nested_cv(LinInt(Counted()), X, EXAMPLES, {"alpha": [0.1, 0.5, 0.9]})
    assert sizes == {"artificial": 1, "natural": 30}


def test_a_search_that_stops_early_is_never_warm_started():
    def accuracies(weights):
        trials = nested_cv(NatW(MaxEnt(max_iter=2)), X, EXAMPLES, {"weight": weights}).trials
        return list(trials.query("weight == 5")["accuracy"])

    assert accuracies([100, 5]) == accuracies([5, 100])


def test_a_threshold_that_keeps_nothing_is_skipped_and_ties_go_to_the_first():
    system = ConfidenceSelection(ArtSub(MaxEnt()))
    outcome = nested_cv(system, X, EXAMPLES, {"threshold": [1, 0.5], "multiple": [500, 600]})
    assert chosen_settings(outcome)[["threshold", "multiple"]].to_numpy().tolist() == [[0.5, 500]] * 5
    with pytest.raises(DiscrelError, match="No threshold"):
        nested_cv(system, X, EXAMPLES, {"threshold": [1, 1]})


def test_systems_run_together_as_they_do_apart():
    cv = NestedCV(X, EXAMPLES, NaturalFolds(repeats=2))
    systems = {"AddPred": AddPred(MaxEnt()), "control": RandomControl(LabelShiftFilter(ArtOnly(MaxEnt())))}
    together = cv.run_together(systems)
    for name, system in systems.items():
        own = together[together["system"] == name].reset_index(drop=True)
        pd.testing.assert_frame_equal(own, cv.run(name, system, {}).predictions)


def test_a_misspelt_parameter_is_refused():
    with pytest.raises(ValueError, match="NatW has no parameter c"):
        nested_cv(NatW(MaxEnt()), X, EXAMPLES, {"c": [1, 2]})


def test_the_summaries_follow_from_the_trials():
    outcome = nested_cv(NatW(MaxEnt()), X, EXAMPLES, {"weight": [0.5, 5, 100]})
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


def test_the_cache_tells_runs_apart_and_the_baseline_is_never_tuned():
    study = Comparison("sample", language="en")
    cv = study.protocols[REPEATED]
    for system, grid in [
        (LinInt(MaxEnt()), {"alpha": [0.1, 0.2]}),
        (LinInt(MaxEnt()), {"alpha": [0.8, 0.9]}),
        (LinInt(MaxEnt(), 0.1), {}),
        (LinInt(MaxEnt(100), 0.1), {}),
        (LinInt(MaxEnt(), 0.1), {"estimator__penalty": [100, 1000]}),
    ]:
        outcome = study.search({"system": system}, cv, grid)
        expected = cv.run("system", system, grid).predictions["predicted"]
        assert list(outcome.predictions.query("system == 'system'")["predicted"]) == list(expected)
        assert "NatOnly" not in {*outcome.trials["system"]}


def test_a_setting_given_by_hand_is_kept_or_refused_but_never_replaced():
    study = Comparison("sample")
    systems = {
        "α = 0": LinInt(study.model, 0),
        "α = 1": LinInt(study.model, 1),
        "ArtOnly": ArtOnly(study.model),
    }
    labels = study.run(systems, tune=False)[REPEATED].predictions.groupby("system")["predicted"].agg(list)
    assert labels["α = 0"] == labels["NatOnly"] != labels["ArtOnly"] == labels["α = 1"]
    with pytest.raises(DiscrelError, match="would replace the weight"):
        study.run({"system": ConfidenceSelection(NatW(study.model, 50))})
