"""Random example selection (Sporleder 2007, §4.1)."""

from numbers import Real

import numpy as np
import pandas as pd
from sklearn.utils import check_scalar

from discrel.adaptation.base import Combination
from discrel.adaptation.training_set import TrainingSet
from discrel.mining.quotas import share_out
from discrel.models.any_classifier import fit_copy
from discrel.models.matrices import Rows, take
from discrel.protocols import Classifier, Labels, Predictor


class RandomSelection(Combination):
    """A classifier of the natural rows and some random artificial ones, uniform over the relations.

    Parameters
    ----------
    estimator : classifier
        Any scikit-learn classifier or pipeline.
    rate : float
        The number of artificial rows for each natural one.
    seed : int
        The seed of the draw.

    Attributes
    ----------
    selected_ : ndarray
        The positions of the added rows.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = RandomSelection(MaxEnt(), rate=1.5).fit(X, y, origin)
    >>> len(model.selected_)
    6
    """

    def __init__(self, estimator: Classifier, rate: float = 1.0, seed: int = 0) -> None:
        self.estimator = estimator
        self.rate = rate
        self.seed = seed

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        check_scalar(self.rate, "rate", Real, min_val=0)
        added = self._choose(natural, artificial, round(self.rate * len(natural)))
        self.selected_ = artificial.rows[added]
        X = take(natural.X, np.concatenate([natural.rows, self.selected_]))
        y = np.concatenate([natural.y, artificial.y[added]])
        weights = np.concatenate([natural.weights, artificial.importance[added]])
        return fit_copy(self.estimator, X, y, weights)

    def _choose(self, natural: TrainingSet, artificial: TrainingSet, wanted: int) -> Rows:
        """Return the positions, within `artificial`, of the rows to add."""
        return take_uniform(artificial.shuffled([self.seed, "added"]), artificial.codes, wanted)


def take_uniform(rows: Rows, y: Labels, n: int) -> Rows:
    """Take the first of `rows` in each class, `n` in all. The others make up for a class that runs out."""
    codes, _ = pd.factorize(y[rows])
    supply = np.bincount(codes)
    quotas = share_out(n, supply, np.ones(len(supply)))
    rank_in_class = pd.Series(codes).groupby(codes).cumcount().to_numpy()
    return rows[rank_in_class < quotas[codes]]
