"""Filtered example selection (Sporleder 2007, §4.2): prefer the artificial examples that look natural."""

from math import ceil
from numbers import Real
from typing import Any

import numpy as np
from sklearn.utils import check_scalar

from discrel.adaptation.random_selection import RandomSelection, take_uniform
from discrel.adaptation.training_set import TrainingSet
from discrel.models.any_classifier import fit_copy, probabilities
from discrel.models.matrices import Rows, take


class FilteredSelection(RandomSelection):
    """Add `rate` artificial rows for each natural one, drawn from the `top_fraction` that look most natural.

    `judge`, by default the base estimator, learns to tell the natural rows from as many random artificial
    ones. The draw is uniform over the relations. A relation with too few rows in the top fraction takes
    its next most natural ones.

    Attributes:
        judge_: the fitted classifier of origins.
        selected_: the positions of the added rows.
        below_top_: the relations of those among them that lie outside the top fraction.
        called_natural_: the share of all artificial rows that the judge calls natural.
    """

    def __init__(
        self, estimator: Any, rate: float = 1.0, top_fraction: float = 0.1, judge: Any = None, seed: int = 0
    ) -> None:
        self.estimator = estimator
        self.rate = rate
        self.top_fraction = top_fraction
        self.judge = judge
        self.seed = seed

    def _choose(self, natural: TrainingSet, artificial: TrainingSet, wanted: int) -> Rows:
        check_scalar(self.top_fraction, "top_fraction", Real, min_val=0, max_val=1)
        # Shuffled, so that the order of the table never breaks a tie.
        pool = artificial.shuffled([self.seed, "ties"])
        others = artificial.rows[
            take_uniform(artificial.shuffled([self.seed, "judge"]), artificial.codes, len(natural))
        ]
        origin = np.repeat(["natural", "artificial"], [len(natural), len(others)])
        judge = self.estimator if self.judge is None else self.judge
        self.judge_ = fit_copy(judge, take(natural.X, np.concatenate([natural.rows, others])), origin)
        # The chance of being natural rounds to 1 for much of the top. Its complement still ranks them.
        column = list(self.judge_.classes_).index("artificial")
        doubt = probabilities(self.judge_, artificial.features())[pool, column]
        self.called_natural_ = float(np.mean(doubt < 0.5))
        ranked = pool[np.argsort(np.log(doubt + 1e-300).round(6), kind="stable")]
        top, rest = np.split(ranked, [ceil(self.top_fraction * len(ranked))])
        shuffled = artificial.shuffled([self.seed, "top"])
        added = take_uniform(
            np.concatenate([shuffled[np.isin(shuffled, top)], rest]), artificial.codes, wanted
        )
        self.below_top_ = artificial.y[np.setdiff1d(added, top)]
        return added
