"""Time the nested cross-validation of Braud and Denis, and compare a slice of it with scikit-learn.

    python benchmarks/nested_cv.py [--profile full] [--slice-only]

The slice is NatW, with and without selection, on the first outer fold: five inner folds and the refit.
Scikit-learn runs it as `GridSearchCV` over the same method, with `LogisticRegression` below it. Its
"newton-cholesky" reaches the optimum, a little sooner than "newton-cg". Its default, "lbfgs",
stops at 100 iterations far from it. Both sides of the slice run on one thread.
"""

import argparse
import time
import warnings
from typing import Any

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning, FitFailedWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from threadpoolctl import threadpool_limits

from discrel import ConfidenceSelection, MaxEnt, NatW
from discrel.evaluation import NestedCV
from discrel.evaluation.braud_denis import GRIDS, Comparison
from discrel.evaluation.nested import settings_of
from discrel.profiles import PROFILES

SLICE = {"threshold": [0.4, 0.7], "weight": [10, 200, 1000]}


def time_everything(study: Comparison) -> None:
    started = time.perf_counter()
    cv = study.draws(1, grouped=False)
    outcomes = [cv.run(name, system, GRIDS["paper"]) for name, system in study.systems().items()]
    trials = sum(outcome.trials["accuracy"].count() for outcome in outcomes if not outcome.trials.empty)
    print(f"All systems, complete grids: {time.perf_counter() - started:.0f} s for {trials:,} inner trials")


def scikit_learn_search(cv: NestedCV, system: Any) -> GridSearchCV:
    outer, artificial = cv.folds[0], cv.artificial.rows
    rows = np.concatenate([outer.train, artificial])
    position = pd.Series(range(len(rows)), rows)
    inner = [(position[[*fold.train, *artificial]], position[fold.test]) for fold in cv.inner_folds(outer)]
    prefix = "method__" if isinstance(system, ConfidenceSelection) else ""
    grid = [
        {name.replace("weight", prefix + "weight"): [value] for name, value in setting.items()}
        for setting in settings_of(system, SLICE)
    ]
    labels = cv.relations.get_indexer(cv.examples["relation"])
    origin = np.where(np.arange(len(rows)) < len(outer.train), "natural", "artificial")
    return GridSearchCV(system, grid, cv=inner).fit(cv.X[rows], labels[rows], origin=origin)


def compare_slice(study: Comparison, selecting: bool) -> None:
    def system(model: Any, seed: int = 0) -> Any:
        return ConfidenceSelection(NatW(model), seed=seed) if selecting else NatW(model)

    cv = study.draws(1, grouped=False)
    started = time.process_time()
    settings = settings_of(system(MaxEnt()), SLICE)
    ours, trials = cv.tune(system(MaxEnt()), settings, cv.folds[0])
    seconds = time.process_time() - started
    inner = trials["accuracy"].to_numpy().reshape(len(settings), -1).mean(axis=1)
    test = cv.X[cv.folds[0].test]
    print(f"NatW{'+selec' * selecting}, {len(settings)} settings: {seconds:.1f} s of CPU")
    for solver, tol in {"newton-cholesky": 1e-6, "lbfgs": 1e-4}.items():
        started = time.process_time()
        rival = system(LogisticRegression(solver=solver, tol=tol), getattr(ours, "seed", 0))
        search = scikit_learn_search(cv, rival)
        taken = time.process_time() - started
        gap = np.abs(search.predict_proba(test) - ours.predict_proba(test)).max()
        same = (search.predict(test) == ours.predict(test)).sum()
        inner_gap = np.nanmax(np.abs(100 * search.cv_results_["mean_test_score"] - inner))
        print(
            f"  {solver}: {taken:.0f} s, {taken / seconds:.0f} times ours. The same label for {same} of "
            f"{test.shape[0]}; probabilities within {gap:.1g}; "
            f"inner accuracies within {inner_gap:.2f} points",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--profile", choices=PROFILES, default="full")
    parser.add_argument("--slice-only", action="store_true")
    args = parser.parse_args()
    study = Comparison(args.profile)
    MaxEnt().fit([[0], [1]], ["compile", "first"])
    warnings.simplefilter("ignore", ConvergenceWarning)
    # An unfinished artificial model may be too unsure to pass a threshold. Both searches then skip it.
    warnings.simplefilter("ignore", FitFailedWarning)
    warnings.filterwarnings("ignore", "One or more of the test scores are non-finite")
    with threadpool_limits(1):
        if not args.slice_only:
            time_everything(study)
        for selecting in (False, True):
            compare_slice(study, selecting)


if __name__ == "__main__":
    main()
