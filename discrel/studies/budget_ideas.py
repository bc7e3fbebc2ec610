"""The ideas that were tried for `SelfTrainedPrior`, each as one change to it. They run with no annotation."""

import numpy as np
import pandas as pd
from scipy import linalg
from scipy.special import softmax
from sklearn.metrics.pairwise import cosine_similarity

from discrel.adaptation import SelfTrainedPrior
from discrel.adaptation.self_trained_prior import SHRINKAGE
from discrel.adaptation.target_space import Floats, TargetSpace
from discrel.adaptation.training_set import TrainingSet
from discrel.encoders.tuning import tune
from discrel.encoders.tuning_task import TuningTask
from discrel.models.linear import FEATURES, POSITION, block_table, opinions_in
from discrel.models.matrices import Rows
from discrel.studies.budget import BudgetStudy

TUNING_RATE = 1e-4
NEIGHBOURS = 5
# The steps of expectation and maximisation that estimate the relations' shares.
SHARE_STEPS = 20


class Coral(SelfTrainedPrior):
    """The method with CORAL, which gives the mined rows the target's covariance."""

    def _mined_rows(self, space: TargetSpace, target: Floats, artificial: TrainingSet) -> tuple[Floats, Rows]:
        mined, codes = super()._mined_rows(space, target, artificial)
        ridge = SHRINKAGE * space.total_variance / 2
        variances, axes = linalg.eigh(np.cov(mined.T) + ridge * np.eye(mined.shape[1]))
        whitened = mined @ (axes / np.sqrt(variances)) @ axes.T
        return whitened * np.sqrt(space.variances + ridge), codes


class NearTheTarget(SelfTrainedPrior):
    """The method with the half of the mined rows that lie closest to their nearest rows of the target."""

    def _mined_rows(self, space: TargetSpace, target: Floats, artificial: TrainingSet) -> tuple[Floats, Rows]:
        mined, codes = super()._mined_rows(space, target, artificial)
        nearest = np.partition(cosine_similarity(mined, target), -NEIGHBOURS)[:, -NEIGHBOURS:]
        closeness = nearest.mean(axis=1)
        is_near = closeness > np.median(closeness)
        return mined[is_near], codes[is_near]


class SurvivingDeletion(SelfTrainedPrior):
    """The method with the mined rows that still look like their own relation without the connective."""

    def _mined_rows(self, space: TargetSpace, target: Floats, artificial: TrainingSet) -> tuple[Floats, Rows]:
        mined, codes = super()._mined_rows(space, target, artificial)
        class_means = pd.DataFrame(mined).groupby(codes).mean().to_numpy()
        survives = (mined @ class_means.T).argmax(axis=1) == codes
        return mined[survives], codes[survives]


class EstimatedShares(SelfTrainedPrior):
    """The method with soft labels that follow the relations' estimated shares among the unlabelled rows."""

    def _soft_labels(self, scores: Floats) -> Floats:
        labels = softmax(scores, axis=1)
        for _ in range(SHARE_STEPS):
            shares = labels.mean(axis=0)
            labels = softmax(scores + np.log(shares + 1e-9), axis=1)
        return labels


def ideas(study: BudgetStudy, seed: int) -> dict[str, tuple[SelfTrainedPrior, pd.DataFrame]]:
    """Return each system with its features. The first three build the method up, and the others change it."""
    X = study.blocks
    opinions = opinions_in(X)
    method = SelfTrainedPrior(opinions)
    return {
        "centred class means": (SelfTrainedPrior(rounds=0), X),
        "the same, with the cloze": (SelfTrainedPrior(opinions, rounds=0), X),
        "the method: both, self-trained": (method, X),
        "without the cloze": (SelfTrainedPrior(), X),
        "one centre for both positions": (method, X.drop(columns=POSITION, level=0)),
        "aligned by CORAL": (Coral(opinions), X),
        "resampled toward the target": (NearTheTarget(opinions), X),
        "examples that survive deletion": (SurvivingDeletion(opinions), X),
        "class shares estimated": (EstimatedShares(opinions), X),
        "tuned to predict connectives": (method, _tuned_blocks(study, seed)),
    }


def _tuned_blocks(study: BudgetStudy, seed: int) -> pd.DataFrame:
    """Return the study's blocks, with the vectors of an encoder that has learnt the mined connectives."""
    task = TuningTask.of(study.examples.query("origin == 'artificial'"), "connective")
    mined_states = study.states[-len(task.rows) :]
    tuned = tune(study.encoder, task, mined_states, study.states, TUNING_RATE, seed)
    blocks = {name: study.blocks[name] for name in study.blocks.columns.unique(0)}
    return block_table({**blocks, FEATURES: tuned.vectors})
