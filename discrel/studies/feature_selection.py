"""The feature selection experiment of Sporleder (2007), §5."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from discrel import cache
from discrel.adaptation import ArtOnly, GreedySelection
from discrel.evaluation import evaluate, fit_folds, predict_folds, rows_of, significance
from discrel.evaluation.intervals import Interval, planned
from discrel.evaluation.scores import ACCURACY, difference, drop, metric_rows, scores
from discrel.evaluation.splits import as_folds
from discrel.features import SPORLEDER_CLASSES

SELECTED, ALL_FEATURES, DEVELOPMENT = "selected", "all features", "selected, on development"
# The features on which Sporleder expects natural and artificial examples to differ.
SHIFTING = {"inter_sentential", *SPORLEDER_CLASSES["length"], *SPORLEDER_CLASSES["part of speech"]}


@dataclass(frozen=True)
class SelectionRuns:
    """Each run's fitted selector, with the predictions on its development and test examples."""

    selectors: list[GreedySelection]
    on_development: pd.DataFrame
    on_test: pd.DataFrame

    @property
    def predictions(self) -> pd.DataFrame:
        return pd.concat([self.on_development.assign(system=DEVELOPMENT), self.on_test])

    def scores(self) -> pd.DataFrame:
        return scores(self.predictions, [], interval=planned)

    def gain(self, score: str = ACCURACY, interval: Interval = planned) -> pd.DataFrame:
        return difference(self.on_test, SELECTED, ALL_FEATURES, score=score, interval=interval)

    def overfit(self, interval: Interval = planned) -> pd.DataFrame:
        sides = (scores(made, [], interval=interval) for made in (self.on_development, self.on_test))
        fall = drop(next(sides), next(sides), SELECTED)
        return fall.assign(system="development − test")

    def by_run(self) -> pd.DataFrame:
        """Her Table 5, with the two tests' p-values."""
        rows = []
        for selector, (run, own) in zip(self.selectors, self.on_test.groupby("repeat"), strict=True):
            accuracy = 100 * (own["relation"] == own["predicted"]).groupby(own["system"]).mean()
            tests = significance(own, SELECTED, ALL_FEATURES).set_index("metric")
            values = {
                "features": len(selector.features_),
                "development": 100 * selector.accuracies_[-1],
                "test": accuracy[SELECTED],
                "test, all features": accuracy[ALL_FEATURES],
                **tests["value"].drop("χ²"),
            }
            rows.append(metric_rows(f"run {run + 1}", values))
        return pd.concat(rows, ignore_index=True)


@cache.stage("greedy")
def select_features(model: Any, X: Any, examples: pd.DataFrame, splits: Any) -> SelectionRuns:
    """Greedy selection in each run, and beside it the same model on all the features."""
    folds, natural = as_folds(splits, examples), rows_of(examples, "natural")
    selectors = fit_folds(GreedySelection(model), X, examples, folds)
    development = [fold._replace(test=np.intersect1d(fold.train, natural)) for fold in folds]
    on_development, on_test = (
        predict_folds(SELECTED, selectors, X, examples, each) for each in (development, folds)
    )
    unselected = evaluate({ALL_FEATURES: ArtOnly(model)}, X, examples, folds).predictions
    return SelectionRuns(selectors, on_development, pd.concat([on_test, unselected], ignore_index=True))


def automatic_development(examples: pd.DataFrame) -> pd.DataFrame:
    """For her control: the artificial development examples take the place of the natural ones."""
    part = examples["part"].replace({"natural": "spare", "dev": "natural"})
    return examples.assign(part=part, origin=np.where(part == "natural", "natural", "artificial"))


def feature_summary(name: str, selectors: Sequence[Any]) -> pd.DataFrame:
    """How many features fitted `GreedySelection`s pick, how much the runs agree, and of what kind."""
    runs = [{*each.features_} for each in selectors]
    picks = [feature for run in runs for feature in run]
    values = {
        "features selected": len(picks) / len(runs),
        "Jaccard index between runs": np.mean([len(a & b) / len(a | b) for a, b in combinations(runs, 2)]),
        "runs with a lexical feature": 100
        * np.mean([not run.isdisjoint(SPORLEDER_CLASSES["lexical"]) for run in runs]),
        "picks that are length, part of speech or inter/intra": 100
        * np.mean([pick in SHIFTING for pick in picks]),
    }
    return metric_rows(name, values, n=len(runs))


def feature_picks(name: str, selectors: Sequence[Any]) -> pd.DataFrame:
    """The percentage of runs that pick each feature."""
    counts = Counter(feature for each in selectors for feature in each.features_)
    shares = {feature: 100 * count / len(selectors) for feature, count in counts.most_common()}
    return metric_rows(name, shares, n=len(selectors))
