"""Filtered example selection (Sporleder 2007, §4.2): prefer the artificial examples that look natural."""

from math import ceil
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_scalar

from discrel.adaptation.base import Adaptation
from discrel.adaptation.random_selection import rows_to_add, take_uniform
from discrel.adaptation.rows import Rows, fit_rows, take


class FilteredSelection(Adaptation):
    """Add `rate` artificial rows for each natural one, drawn from the `top_fraction` that look most natural.

    `judge`, by default the base estimator, learns to tell the natural rows from as many random artificial
    ones. The draw is uniform over the relations. A relation with too few rows in the top fraction takes
    its next most natural ones.

    Attributes
    ----------
    judge_ : the fitted classifier of origins.
    selected_ : the positions of the added rows.
    below_top_ : the relations of those among them that lie outside the top fraction.
    called_natural_ : the share of all artificial rows that the judge calls natural.
    """

    def __init__(
        self, estimator: Any, rate: float = 1.0, top_fraction: float = 0.1, judge: Any = None, seed: int = 0
    ) -> None:
        self.estimator = estimator
        self.rate = rate
        self.top_fraction = top_fraction
        self.judge = judge
        self.seed = seed

    def _fit(self, X: Any, y: NDArray[Any], natural: Rows, artificial: Rows) -> Any:
        check_scalar(self.top_fraction, "top_fraction", Real, min_val=0, max_val=1)
        wanted = rows_to_add(self.rate, natural)
        rng = np.random.default_rng(self.seed)
        # Shuffled, so that the order of the table never breaks a tie.
        pool = rng.permutation(artificial)
        origin = np.full(len(y), "artificial")
        origin[natural] = "natural"
        examples = np.concatenate([natural, take_uniform(rng.permutation(pool), y, len(natural))])
        self.judge_ = fit_rows(self.estimator if self.judge is None else self.judge, X, origin, examples)
        # The chance of being natural rounds to 1 for much of the top. Its complement still ranks them.
        column = list(self.judge_.classes_).index("artificial")
        doubt = self.judge_.predict_proba(take(X, pool))[:, column]
        self.called_natural_ = float(np.mean(doubt < 0.5))
        ranked = pool[np.argsort(np.log(doubt + 1e-300).round(6), kind="stable")]
        top, rest = np.split(ranked, [ceil(self.top_fraction * len(ranked))])
        self.selected_ = take_uniform(np.concatenate([rng.permutation(top), rest]), y, wanted)
        self.below_top_ = y[np.setdiff1d(self.selected_, top)]
        return fit_rows(self.estimator, X, y, np.concatenate([natural, self.selected_]))
