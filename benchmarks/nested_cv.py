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

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning, FitFailedWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from threadpoolctl import threadpool_limits

from discrel import ConfidenceSelection, MaxEnt, NatW, evaluate
from discrel.adaptation import catalogue
from discrel.datasets import choose_data, experiment_examples
from discrel.evaluation import NaturalFolds, rows_of
from discrel.evaluation.grids import candidate
from discrel.evaluation.splits import inner_folds
from discrel.features import braud_denis_features
from discrel.models import indicator_matrix
from discrel.profiles import PROFILES
from discrel.protocols import Classifier, FeatureTable

FOLDS = NaturalFolds(70, grouped=False)


class Uncached(MaxEnt):
    """A class from outside the package, so that `evaluate` takes nothing from the cache."""


def time_everything(X: FeatureTable, examples: pd.DataFrame) -> None:
    systems = catalogue.systems(Uncached())
    started = time.perf_counter()
    outcome = evaluate(systems, X, examples, FOLDS, catalogue.grids_for(systems, catalogue.GRIDS["paper"]))
    trials = outcome.trials["accuracy"].count()
    print(f"All systems, complete grids: {time.perf_counter() - started:.0f} s for {trials:,} inner trials")


def compare_slice(X: FeatureTable, examples: pd.DataFrame, selecting: bool) -> None:
    def system(model: Classifier) -> Classifier:
        return ConfidenceSelection(NatW(model)) if selecting else NatW(model)

    weights = [10, 200, 1000]
    grid = {"threshold": [0.4, 0.7], "method__weight": weights} if selecting else {"weight": weights}
    outer, artificial = FOLDS.split(examples)[0], rows_of(examples, "train")
    started = time.process_time()
    ours = evaluate({"ours": system(Uncached())}, X, examples, [outer], {"ours": grid})
    seconds = time.process_time() - started
    inner = ours.trials.groupby(sorted(grid))["accuracy"].mean().to_numpy()
    name = "NatW+selec" if selecting else "NatW"
    print(f"{name}, {len(inner)} settings: {seconds:.1f} s of CPU")

    position, rows = pd.Series(range(len(outer.train)), outer.train), examples.iloc[outer.train]
    folds = inner_folds(outer, np.setdiff1d(outer.train, artificial), examples, None)
    cv = [(position[[*fold.train, *artificial]], position[fold.test]) for fold in folds]
    for solver, tol in {"newton-cholesky": 1e-6, "lbfgs": 1e-4}.items():
        started = time.process_time()
        rival = candidate(system(LogisticRegression(solver=solver, tol=tol)), {}, outer.repeat)
        search = GridSearchCV(rival, grid, cv=cv)
        search.fit(
            X[outer.train],
            rows["relation"].to_numpy(),
            origin=rows["origin"].to_numpy(),
            ids=rows["id"].to_numpy(),
        )
        taken = time.process_time() - started
        same = (search.predict(X[outer.test]) == ours.predictions["predicted"]).sum()
        inner_gap = np.nanmax(np.abs(100 * search.cv_results_["mean_test_score"] - inner))
        print(
            f"  {solver}: {taken:.0f} s, {taken / seconds:.0f} times ours. The same label for {same} of "
            f"{len(outer.test)}; inner accuracies within {inner_gap:.2f} points",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--profile", choices=PROFILES, default="full")
    parser.add_argument("--slice-only", action="store_true")
    args = parser.parse_args()
    examples = experiment_examples(*choose_data("fr", args.profile))
    X, _ = indicator_matrix(braud_denis_features(examples, "fr"))
    MaxEnt().fit([[0], [1]], ["compile", "first"])
    warnings.simplefilter("ignore", ConvergenceWarning)
    # An unfinished artificial model may be too unsure to pass a threshold. Both searches then skip it.
    warnings.simplefilter("ignore", FitFailedWarning)
    warnings.filterwarnings("ignore", "One or more of the test scores are non-finite")
    with threadpool_limits(1):
        if not args.slice_only:
            time_everything(X, examples)
        for selecting in (False, True):
            compare_slice(X, examples, selecting)


if __name__ == "__main__":
    main()
