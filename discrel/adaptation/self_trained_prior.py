"""SelfTrainedPrior (this study): a classifier that needs no annotation, and that annotation then corrects."""

from collections.abc import Sequence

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
from discrel.models.linear import LinearScores, as_blocks
from discrel.models.matrices import Rows
from discrel.protocols import FeatureTable, Labels, Predictor

# The first three were chosen on GUM and GDTB.
# How sharply scores become soft labels.
SHARPNESS = 3
# How much each round keeps of the first guess.
ANCHOR = 0.3
# The ridge on the covariance, as a share of its trace.
SHRINKAGE = 1 / 300
# The trust that is set counts for about as much as a dozen natural rows.
FIRMNESS = 35
# The score that a natural row's own class should lead by, where the prior's scores have a deviation of one.
TARGET = 1 / 0.15


class SelfTrainedPrior(Combination):
    """A linear classifier: a first guess, refined on unlabelled rows and corrected on natural ones.

    1. The guess scores a row by its product with each class's mean artificial row, after both origins are
       centred. Each block of opinions adds its own scores.
    2. For some rounds, the guess labels the unlabelled rows softly, and a linear discriminant of those labels
       replaces it. The result is the prior.
    3. Ridge regression on any natural rows learns what the prior leaves unexplained, and how far to trust it.
       The classes weigh the same.

    X is a matrix, or a table of blocks: `features`, optionally `position`, and the opinions. Without
    `unlabelled` rows, all the given rows stand in for them.

    Parameters
    ----------
    opinions : sequence of str
        The names of the blocks of X that have a column for each class.
    mined : bool
        Whether to use the artificial rows.
    rounds : int
        The rounds of self-training.
    trust : float
        The prior's weight, before natural rows correct it.
    penalty : float
        The ridge penalty, as a multiple of the features' total variance.

    Examples
    --------
    >>> X, y = np.array([[-1, 0.1], [1, 0.2], [-0.8, 0.2], [0.8, 0.1]] * 5), ["result", "contrast"] * 10
    >>> model = SelfTrainedPrior().fit(X, y, origin=["artificial"] * 20)
    >>> model.predict(X[:2]).tolist()
    ['result', 'contrast']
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

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        classes = np.union1d(natural.classes, artificial.classes)
        if len(classes) < 2:
            raise SettingError("SelfTrainedPrior needs natural or artificial rows of two classes or more.")
        unlabelled = _unlabelled_rows(natural, artificial)
        space = unlabelled.derive("space", lambda: TargetSpace(as_blocks(unlabelled.features())))
        self.columns_ = space.columns
        prior = unlabelled.derive(
            ("prior", settings(self), artificial, *classes),
            lambda: self._prior(space, unlabelled, artificial, classes),
        )
        if not len(natural):
            return space.scorer(self.trust * prior, classes)
        return self._corrected(space, prior, natural, classes)

    def _features(self, X: FeatureTable) -> pd.DataFrame:
        blocks = as_blocks(X)
        if blocks.columns.equals(self.columns_):
            return blocks
        require_columns(self.columns_.difference(blocks.columns), given=())
        return blocks[self.columns_]

    def _prior(
        self, space: TargetSpace, unlabelled: TrainingSet, artificial: TrainingSet, classes: Labels
    ) -> Floats:
        """Return weights of the centred columns. A class that no mined row or opinion knows gets none."""
        uses_mined = self.mined and len(artificial.classes) > 1
        known = list(artificial.classes) if uses_mined else []
        require_columns(self.opinions, space.columns.unique(0))
        known += [relation for block, relation in space.columns if block in self.opinions]  # type: ignore[str-unpack,misc]
        is_known = np.isin(classes, known)
        weights = np.zeros((len(space.columns), len(classes)), np.float32)
        if is_known.sum() < 2:
            return weights

        rows = space.centred(as_blocks(unlabelled.features()))
        guess = weights[:, is_known]
        if uses_mined:
            guess = guess + self._guess_of_mined(space, rows, artificial, classes[is_known])  # type: ignore[assignment]
        if self.opinions:
            guess = guess + self._guess_of_opinions(space, rows, classes[is_known])  # type: ignore[assignment]
        scores = rows @ guess
        # Self-training gives any guess full strength, so a guess that was weak is made weak again.
        strength = min(scores.std(), 1)
        weights[:, is_known] = strength * self._self_trained(space, guess, scores)
        return weights

    def _guess_of_mined(
        self, space: TargetSpace, rows: Floats, artificial: TrainingSet, classes: Labels
    ) -> Floats:
        """Point each class's weights at its mean mined row, as strongly as those means are reliable."""
        mined = space.places_of_others(as_blocks(artificial.features()))
        means = pd.DataFrame(mined).groupby(artificial.y).mean()
        directions = (means - means.mean()).reindex(classes, fill_value=0).to_numpy(rows.dtype)
        return float(_reliability(mined, artificial.codes)) * _normalised(space.axes @ directions.T, rows)

    def _guess_of_opinions(self, space: TargetSpace, rows: Floats, classes: Labels) -> Floats:
        """Add up the opinions, so that each gives every class scores of the same spread."""
        evened = []
        for name in self.opinions:
            weights = _normalised(space.picking(name, classes), rows)
            evened.append(weights / ((rows @ weights).std(axis=0) + 1e-9))
        return _normalised(np.sum(evened, axis=0), rows)

    def _self_trained(self, space: TargetSpace, guess: Floats, scores: Floats) -> Floats:
        """Refine a guess that gives the unlabelled rows these scores, by linear discriminants of its labels.

        Every round mixes the guess with the main axes, so the rounds weigh those few columns alone.
        """
        n_axes, n_classes = len(space.variances), guess.shape[1]
        rows = np.hstack([space.places, scores])
        of_axes, of_guess = np.hsplit(np.eye(n_axes + n_classes, dtype=rows.dtype), [n_axes])
        shrunk_variances = space.variances + SHRINKAGE * space.total_variance
        anchor = _normalised(of_guess, rows)
        refined = anchor
        for _ in range(self.rounds):
            shares = self._soft_labels(SHARPNESS * (rows @ refined))
            means = shares.T @ space.places / (shares.sum(axis=0)[:, None] + 1e-9)
            discriminant = _normalised(of_axes @ (means / shrunk_variances).T, rows)
            refined = _normalised(ANCHOR * anchor + discriminant, rows)
        return np.hstack([space.axes, guess]) @ refined

    def _corrected(
        self, space: TargetSpace, prior: Floats, natural: TrainingSet, classes: Labels
    ) -> LinearScores:
        """Fit the natural rows by the prior, times a trust, plus a ridge regression on what that leaves."""
        X = as_blocks(natural.features())
        features = space.standardised(X)
        row_weights = compute_sample_weight("balanced", natural.y)
        one_hot = (natural.y[:, None] == classes).astype(float)
        targets = TARGET * (one_hot - 1 / len(classes))
        prior_scores = space.scorer(prior, classes).class_scores(X)

        # A ridge is linear in its targets, so one fit to both serves any trust.
        both = np.hstack([targets, prior_scores])
        ridge = Ridge(self.penalty * space.total_variance, fit_intercept=False).fit(
            features, both, row_weights
        )
        target_weights, prior_weights = np.hsplit(ridge.coef_.T, 2)
        residuals = row_weights[:, None] * (both - ridge.predict(features))
        target_residuals, prior_residuals = np.hsplit(residuals, 2)

        # The least-squares trust is agreement / size. It is pulled toward the trust that was set.
        agreement = (prior_scores * target_residuals).sum()
        size = (prior_scores * prior_residuals).sum()
        trust = max((FIRMNESS * self.trust + agreement) / (FIRMNESS + size), 0)
        return space.corrected(space.scorer(trust * prior, classes), target_weights - trust * prior_weights)

    def _soft_labels(self, scores: Floats) -> Floats:
        """Turn the unlabelled rows' scores into labels, with no regard to how common each class is."""
        return softmax(scores, axis=1)


def _unlabelled_rows(natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
    if natural.unlabelled is not None and len(natural.unlabelled):
        return natural.unlabelled
    return TrainingSet.without_labels(natural.X, np.concatenate([natural.rows, artificial.rows]))


def _normalised(weights: Floats, rows: Floats) -> Floats:
    """Scale weights so that each row's scores sum to zero, and all the scores have a deviation of one."""
    centred = (weights - weights.mean(axis=1, keepdims=True)).astype(rows.dtype)
    return centred / ((rows @ centred).std() or 1)


def _reliability(rows: Floats, codes: Rows) -> float:
    """Return the share of the class means' spread that is not luck. Meaningless labels give about none."""
    varied = rows[:, rows.std(axis=0) > 1e-6]
    if not varied.size:
        return 0
    f_ratios, _ = f_classif(varied, codes)
    return max(1 - 1 / np.nanmean(f_ratios), 0)
