"""SelfTrainedPrior (this study): a classifier that needs no annotation, and that annotation then corrects."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.feature_selection import f_classif
from sklearn.linear_model import Ridge
from sklearn.utils.class_weight import compute_sample_weight

from discrel.adaptation.base import Combination
from discrel.adaptation.target_space import Floats, TargetSpace
from discrel.adaptation.training_set import TrainingSet, settings
from discrel.errors import SettingError
from discrel.models.checks import require_columns
from discrel.models.linear import as_blocks

# These were chosen on GUM and GDTB. The first is how sharply scores become soft labels, the second how much
# each round keeps of the first guess, and the third the ridge on the covariance, as a share of its trace.
SHARPNESS, ANCHOR, SHRINKAGE = 3, 0.3, 1 / 300
# The trust that is set counts for about as much as a dozen natural rows.
FIRMNESS = 35
# The score that a natural row's own class should lead by, where the prior's scores have a deviation of one.
TARGET = 1 / 0.15


class SelfTrainedPrior(Combination):
    """Make a first guess, refine it on unlabelled rows, and let any natural rows correct it.

    1. The guess scores a row by its product with each class's mean artificial row, after both origins are
       centred. Each block of `opinions`, which has a column for each class, adds its own scores.
    2. For some `rounds`, the guess labels the unlabelled rows softly, and a linear discriminant of those
       labels replaces it.
    3. Ridge regression on the natural rows learns what that prior leaves unexplained, and how far to
       `trust` it. The classes weigh the same.

    X is a matrix, or a table of blocks: `features`, optionally `position`, and the `opinions`. With
    `mined=False` the artificial rows are not used.
    Without `unlabelled` rows, all the given rows stand in for them. The result is linear in X.
    """

    def __init__(
        self,
        opinions: Sequence[str] = (),
        mined: bool = True,
        rounds: int = 10,
        trust: float = 1.0,
        penalty: float = 2.0,
    ) -> None:
        self.opinions = opinions
        self.mined = mined
        self.rounds = rounds
        self.trust = trust
        self.penalty = penalty

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Any:
        classes = np.union1d(natural.classes, artificial.classes)
        if len(classes) < 2:
            raise SettingError("SelfTrainedPrior needs natural or artificial rows of two classes or more.")
        unlabelled = natural.unlabelled or TrainingSet.without_labels(
            natural.X, [*natural.rows, *artificial.rows]
        )
        space = unlabelled.derive(
            "space",
            lambda: TargetSpace(as_blocks(unlabelled.features())),
        )
        self.columns_ = space.columns
        weights = unlabelled.derive(
            ("prior", settings(self), artificial, *classes),
            lambda: self._prior(space, as_blocks(unlabelled.features()), artificial, classes),
        )
        if not len(natural):
            return space.scorer(self.trust * weights, classes)
        X, balanced = as_blocks(natural.features()), compute_sample_weight("balanced", natural.y)
        truth = TARGET * ((natural.y[:, None] == classes) - 1 / len(classes))
        prior, features = space.scorer(weights, classes).class_scores(X), space.standardised(X)
        # A ridge is linear in its targets, so one fit to both serves any trust.
        both = np.hstack([truth, prior])
        ridge = Ridge(self.penalty * space.total_variance, fit_intercept=False).fit(features, both, balanced)
        left_over = np.hsplit(balanced[:, None] * (both - ridge.predict(features)), 2)
        agreement, size = ((prior * each).sum() for each in left_over)
        trust = max((FIRMNESS * self.trust + agreement) / (FIRMNESS + size), 0)
        of_truth, of_prior = np.hsplit(ridge.coef_.T, 2)
        return space.corrected(space.scorer(trust * weights, classes), of_truth - trust * of_prior)

    def _features(self, X: Any) -> pd.DataFrame:
        if (X := as_blocks(X)).columns.equals(self.columns_):
            return X
        require_columns(self.columns_.difference(X.columns), ())
        return X[self.columns_]

    def _prior(self, space: TargetSpace, X: pd.DataFrame, artificial: TrainingSet, classes: Any) -> Floats:
        """Weights of the centred columns. A class that neither mined rows nor opinions know gets none."""
        rows = space.centred(X)

        def scaled(weights: Floats) -> Floats:
            weights = (weights - weights.mean(axis=1, keepdims=True)).astype(rows.dtype)
            return weights / ((rows @ weights).std() or 1)

        uses_mined = self.mined and len(artificial.classes) > 1
        known = [*(artificial.classes if uses_mined else ()), *(c for name in self.opinions for c in X[name])]
        is_known, weights = np.isin(classes, known), np.zeros((rows.shape[1], len(classes)), rows.dtype)
        if is_known.sum() < 2:
            return weights
        places, guess = rows @ space.axes, weights[:, is_known]
        if uses_mined:
            mined, codes = self._mined_rows(space, places, artificial)
            means = pd.DataFrame(mined).groupby(artificial.classes[codes]).mean()
            means = (means - means.mean()).reindex(classes[is_known], fill_value=0).to_numpy(rows.dtype)
            guess = guess + float(_reliability(mined, codes)) * scaled(space.axes @ means.T)
        if self.opinions:
            each = (scaled(space.picking(name, classes[is_known])) for name in self.opinions)
            guess = guess + scaled(sum(own / ((rows @ own).std(axis=0) + 1e-9) for own in each))
        strength, ridge = min((rows @ guess).std(), 1), SHRINKAGE * space.total_variance
        guess = refined = scaled(guess)
        for _ in range(self.rounds):
            shares = self._soft_labels(SHARPNESS * (rows @ refined))
            means = shares.T @ places / (shares.sum(axis=0)[:, None] + 1e-9)
            refined = scaled(ANCHOR * guess + scaled(space.axes @ (means / (space.variances + ridge)).T))
        weights[:, is_known] = strength * refined
        return weights

    def _mined_rows(self, space: TargetSpace, target: Floats, artificial: TrainingSet) -> tuple[Floats, Any]:
        """Their places along the target's axes, and their classes' numbers."""
        return space.places_of_others(as_blocks(artificial.features())), artificial.codes

    def _soft_labels(self, scores: Floats) -> Floats:
        return softmax(scores, axis=1)


def _reliability(rows: Floats, codes: Any) -> float:
    """The share of the class means' spread that is not luck. Meaningless labels give about none."""
    varied = rows[:, rows.std(axis=0) > 1e-6]
    return max(1 - 1 / np.nanmean(f_classif(varied, codes)[0]), 0) if varied.size else 0
