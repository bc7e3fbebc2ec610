"""The feature selection experiment of Sporleder (2007), §5."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, combinations

import numpy as np
import pandas as pd

from discrel import cache
from discrel.adaptation import ArtOnly, GreedySelection
from discrel.evaluation import (
    Fold,
    SharedFits,
    evaluate,
    fit_folds,
    predict_folds,
    rows_of,
    significance,
)
from discrel.evaluation.intervals import Interval, planned
from discrel.evaluation.scores import ACCURACY, difference, drop, metric_rows, scores
from discrel.evaluation.splits import Folds, as_folds
from discrel.features import SPORLEDER_CLASSES
from discrel.protocols import Classifier, FeatureTable

SELECTED, ALL_FEATURES, DEVELOPMENT = "selected", "all features", "selected, on development"
# The features on which Sporleder expects natural and artificial examples to differ.
SHIFTING = {"inter_sentential", *SPORLEDER_CLASSES["length"], *SPORLEDER_CLASSES["part of speech"]}
# The metrics of `feature_summary`.
SIZE = "features selected"
OVERLAP = "Jaccard index between runs"
LEXICAL_RUNS = "runs with a lexical feature"
SHIFTING_PICKS = "picks that are length, part of speech or inter/intra"


@dataclass(frozen=True)
class SelectionRuns:
    """Each run's fitted selector, with the predictions on its development and test examples."""

    selectors: list[GreedySelection]
    on_development: pd.DataFrame
    on_test: pd.DataFrame

    @property
    def predictions(self) -> pd.DataFrame:
        """Return all the predictions, with those on development examples as a system of their own."""
        return pd.concat([self.on_development.assign(system=DEVELOPMENT), self.on_test])

    def scores(self) -> pd.DataFrame:
        """Return the accuracy of each system in `predictions`."""
        return scores(self.predictions, [], interval=planned)

    def gain(self, score: str = ACCURACY, interval: Interval = planned) -> pd.DataFrame:
        """Return the test score with the selected features, minus that with all of them."""
        return difference(self.on_test, SELECTED, ALL_FEATURES, score=score, interval=interval)

    def overfit(self, interval: Interval = planned) -> pd.DataFrame:
        """Return the selected features' accuracy on development examples, minus that on the test."""
        on_development = scores(self.on_development, [], interval=interval)
        on_test = scores(self.on_test, [], interval=interval)
        return drop(on_development, on_test, SELECTED).assign(system="development − test")

    def by_run(self) -> pd.DataFrame:
        """Return the rows of her Table 5, with the p-values of the χ² test and of McNemar's."""
        rows = []
        for number, selector in enumerate(self.selectors):
            predictions = self.on_test[self.on_test["repeat"] == number]
            is_right = predictions["relation"] == predictions["predicted"]
            accuracy = 100 * is_right.groupby(predictions["system"]).mean()
            tests = significance(predictions, SELECTED, ALL_FEATURES).set_index("metric")
            values = {
                "features": len(selector.features_),
                "development": 100 * selector.accuracies_[-1],
                "test": accuracy[SELECTED],
                "test, all features": accuracy[ALL_FEATURES],
                **tests["value"].drop("χ²").to_dict(),
            }
            rows.append(metric_rows(f"run {number + 1}", values))
        return pd.concat(rows, ignore_index=True)


def select_features(
    model: Classifier,
    X: FeatureTable,
    examples: pd.DataFrame,
    splits: Folds,
    shared: SharedFits | None = None,
) -> SelectionRuns:
    """Select features greedily in each run, and test the same model on all the features beside it.

    Calls with the same `shared` fit each set of features only once. The result is cached.
    """
    folds = as_folds(splits, examples)
    # The shared fits change no result, so they stay out of the key.
    key = cache.key(_run_selection, model, X, examples, folds)
    runs = cache.load("greedy", key)
    if not isinstance(runs, SelectionRuns):
        runs = _run_selection(model, X, examples, folds, shared)
        cache.store("greedy", key, runs)
    return runs


def _run_selection(
    model: Classifier, X: FeatureTable, examples: pd.DataFrame, folds: list[Fold], shared: SharedFits | None
) -> SelectionRuns:
    selectors = fit_folds(GreedySelection(model), X, examples, folds, shared=shared)
    # A run's natural training rows are its development set.
    natural = rows_of(examples, "natural")
    development = [fold._replace(test=np.intersect1d(fold.train, natural)) for fold in folds]
    on_development = predict_folds(SELECTED, selectors, X, examples, development)
    selected = predict_folds(SELECTED, selectors, X, examples, folds)
    unselected = evaluate({ALL_FEATURES: ArtOnly(model)}, X, examples, folds, shared=shared).predictions
    return SelectionRuns(selectors, on_development, pd.concat([selected, unselected], ignore_index=True))


def automatic_development(examples: pd.DataFrame) -> pd.DataFrame:
    """Put the artificial development examples in the place of the natural ones, for her control."""
    part = examples["part"].replace({"natural": "spare", "dev": "natural"})
    return examples.assign(part=part, origin=np.where(part == "natural", "natural", "artificial"))


def feature_summary(name: str, selectors: Sequence[GreedySelection]) -> pd.DataFrame:
    """Return how many features the runs pick, how much they agree, and of what kind their picks are."""
    runs = [set(selector.features_) for selector in selectors]
    picks = list(chain.from_iterable(runs))
    overlaps = [len(one & other) / len(one | other) for one, other in combinations(runs, 2)]
    has_lexical = [not run.isdisjoint(SPORLEDER_CLASSES["lexical"]) for run in runs]
    values = {
        SIZE: len(picks) / len(runs),
        OVERLAP: np.mean(overlaps),
        LEXICAL_RUNS: 100 * np.mean(has_lexical),
        SHIFTING_PICKS: 100 * np.mean([pick in SHIFTING for pick in picks]),
    }
    return metric_rows(name, values, n=len(runs))


def feature_picks(name: str, selectors: Sequence[GreedySelection]) -> pd.DataFrame:
    """Return the percentage of runs that pick each feature."""
    counts = Counter(chain.from_iterable(selector.features_ for selector in selectors))
    shares = {feature: 100 * count / len(selectors) for feature, count in counts.most_common()}
    return metric_rows(name, shares, n=len(selectors))
