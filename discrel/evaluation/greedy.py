"""The feature selection experiment of Sporleder (2007), §5."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.frozen import FrozenEstimator

from discrel.adaptation import GreedySelection, SubsetModels
from discrel.adaptation.rows import take
from discrel.evaluation.predictions import cross_fit, cross_predict
from discrel.evaluation.scores import difference, drop, result_rows, scores
from discrel.evaluation.significance import significance
from discrel.evaluation.splits import DevelopmentSplits, rows_of

SELECTED, ALL_FEATURES, DEVELOPMENT = "selected", "all features", "selected, on development"


@dataclass(frozen=True)
class Outcome:
    """Each run's fitted selector, with the predictions on its development and test examples."""

    selectors: list[GreedySelection]
    on_development: pd.DataFrame
    on_test: pd.DataFrame

    def scores(self) -> pd.DataFrame:
        return scores(pd.concat([self.on_development.assign(system=DEVELOPMENT), self.on_test]), [])

    def gain(self) -> pd.DataFrame:
        return difference(self.on_test, SELECTED, ALL_FEATURES)

    def overfit(self) -> pd.DataFrame:
        fall = drop(scores(self.on_development, []), scores(self.on_test, []), SELECTED)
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
            rows += [
                {"system": f"run {run + 1}", "metric": name, "value": value} for name, value in values.items()
            ]
        return result_rows(rows)


class GreedyExperiment:
    """Selections that all train on the artificial training rows of `examples`, and so share their fits."""

    def __init__(self, estimator: Any, X: Any, examples: pd.DataFrame) -> None:
        rows = rows_of(examples, "train")
        self.X = X
        self.models = SubsetModels(estimator, take(X, rows), examples["relation"].iloc[rows])

    def run(self, examples: pd.DataFrame, splits: DevelopmentSplits) -> Outcome:
        folds = splits.split(examples)
        selectors = cross_fit(GreedySelection(self.models), self.X, examples, folds)
        everything = FrozenEstimator(self.models[self.X.columns])
        natural = rows_of(examples, "natural")
        development = [fold._replace(test=np.intersect1d(fold.train, natural)) for fold in folds]
        return Outcome(
            selectors,
            cross_predict({SELECTED: selectors}, self.X, examples, development),
            cross_predict({SELECTED: selectors, ALL_FEATURES: everything}, self.X, examples, folds),
        )


def automatic_development(examples: pd.DataFrame) -> pd.DataFrame:
    """For her control: the artificial development examples take the place of the natural ones."""
    part = examples["part"].replace({"natural": "spare", "dev": "natural"})
    return examples.assign(part=part, origin=np.where(part == "natural", "natural", "artificial"))
