"""Filtered example selection (Sporleder 2007, §4.2): prefer the artificial examples that look natural."""

from math import ceil
from numbers import Real

import numpy as np
from sklearn.utils import check_scalar

from discrel.adaptation.random_selection import RandomSelection, take_uniform
from discrel.adaptation.training_set import TrainingSet
from discrel.models.any_classifier import fit_copy, probabilities
from discrel.models.matrices import Rows, take
from discrel.protocols import Classifier, Floats


class FilteredSelection(RandomSelection):
    """A classifier of the natural rows and some artificial ones, drawn from those that look most natural.

    The draw is uniform over the relations. A relation with too few rows in the top fraction takes its next
    most natural ones.

    Parameters
    ----------
    estimator : classifier
        Any scikit-learn classifier or pipeline.
    rate : float
        The number of artificial rows for each natural one.
    top_fraction : float
        The share of the artificial rows to draw from.
    judge : classifier, optional
        What learns to tell the natural rows from as many random artificial ones. By default, `estimator`.
    seed : int
        The seed of the draw.

    Attributes
    ----------
    judge_ : classifier
        The fitted classifier of origins.
    selected_ : ndarray
        The positions of the added rows.
    below_top_ : ndarray
        The relations of those among them that lie outside the top fraction.
    called_natural_ : float
        The share of all artificial rows that the judge calls natural.

    Examples
    --------
    >>> from discrel import MaxEnt
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = FilteredSelection(MaxEnt(), rate=1.5, top_fraction=0.5).fit(X, y, origin)
    >>> len(model.selected_)
    6
    """

    def __init__(
        self,
        estimator: Classifier,
        rate: float = 1.0,
        top_fraction: float = 0.1,
        judge: Classifier | None = None,
        seed: int = 0,
    ) -> None:
        self.estimator = estimator
        self.rate = rate
        self.top_fraction = top_fraction
        self.judge = judge
        self.seed = seed

    def _choose(self, natural: TrainingSet, artificial: TrainingSet, wanted: int) -> Rows:
        check_scalar(self.top_fraction, "top_fraction", Real, min_val=0, max_val=1)
        self.judge_ = self._fit_judge(natural, artificial)
        # The chance of being natural rounds to 1 for much of the top. Its complement still ranks them.
        column = list(self.judge_.classes_).index("artificial")
        doubts = probabilities(self.judge_, artificial.features())[:, column]
        self.called_natural_ = float(np.mean(doubts < 0.5))

        ranked = self._most_natural_first(artificial, doubts)
        top, rest = np.split(ranked, [ceil(self.top_fraction * len(ranked))])
        shuffled = artificial.shuffled([self.seed, "top"])
        shuffled_top = shuffled[np.isin(shuffled, top)]
        added = take_uniform(np.concatenate([shuffled_top, rest]), artificial.codes, wanted)
        self.below_top_ = artificial.y[np.setdiff1d(added, top)]
        return added

    def _fit_judge(self, natural: TrainingSet, artificial: TrainingSet) -> Classifier:
        drawn = take_uniform(artificial.shuffled([self.seed, "judge"]), artificial.codes, len(natural))
        X = take(natural.X, np.concatenate([natural.rows, artificial.rows[drawn]]))
        origin = np.repeat(["natural", "artificial"], [len(natural), len(drawn)])
        return fit_copy(self.estimator if self.judge is None else self.judge, X, origin)

    def _most_natural_first(self, artificial: TrainingSet, doubts: Floats) -> Rows:
        """Rank the rows. Chance breaks the ties, and never the table's order or a doubt's last bits."""
        shuffled = artificial.shuffled([self.seed, "ties"])
        log_doubts = np.log(doubts[shuffled] + 1e-300).round(6)
        return shuffled[np.argsort(log_doubts, kind="stable")]
