"""The ideas that were tried for `SelfTrainedPrior`, each as one change to it. They run with no annotation."""

from typing import Any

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
from discrel.studies.budget import BudgetStudy

TUNING_RATE = 1e-4


class Coral(SelfTrainedPrior):
    """Give the mined rows the target's covariance."""

    def _mined_rows(self, space: TargetSpace, target: Floats, artificial: TrainingSet) -> tuple[Floats, Any]:
        mined, codes = super()._mined_rows(space, target, artificial)
        ridge = SHRINKAGE * space.total_variance / 2
        variances, axes = linalg.eigh(np.cov(mined.T) + ridge * np.eye(mined.shape[1]))
        return mined @ (axes / np.sqrt(variances)) @ axes.T * np.sqrt(space.variances + ridge), codes


class NearTheTarget(SelfTrainedPrior):
    """Keep the half of the mined rows that lie closest to their five nearest rows of the target."""

    def _mined_rows(self, space: TargetSpace, target: Floats, artificial: TrainingSet) -> tuple[Floats, Any]:
        mined, codes = super()._mined_rows(space, target, artificial)
        closeness = np.partition(cosine_similarity(mined, target), -5)[:, -5:].mean(axis=1)
        is_near = closeness > np.median(closeness)
        return mined[is_near], codes[is_near]


class SurvivingDeletion(SelfTrainedPrior):
    """Keep the mined rows that still look like their own relation without the connective."""

    def _mined_rows(self, space: TargetSpace, target: Floats, artificial: TrainingSet) -> tuple[Floats, Any]:
        mined, codes = super()._mined_rows(space, target, artificial)
        survives = (mined @ pd.DataFrame(mined).groupby(codes).mean().to_numpy().T).argmax(axis=1) == codes
        return mined[survives], codes[survives]


class EstimatedShares(SelfTrainedPrior):
    """Estimate the relations' shares among the unlabelled rows, and let the soft labels follow them."""

    def _soft_labels(self, scores: Floats) -> Floats:
        labels = softmax(scores, axis=1)
        for _ in range(20):
            labels = softmax(scores + np.log(labels.mean(axis=0) + 1e-9), axis=1)
        return labels


def ideas(study: BudgetStudy, seed: int) -> dict[str, tuple[Any, pd.DataFrame]]:
    """Each system with its features. The first three build the method up, and the others each change it."""
    X, opinions = study.blocks, opinions_in(study.blocks)
    method, unplaced = SelfTrainedPrior(opinions), X.drop(columns=POSITION, level=0)
    return {
        "centred class means": (SelfTrainedPrior(rounds=0), X),
        "the same, with the cloze": (SelfTrainedPrior(opinions, rounds=0), X),
        "the method: both, self-trained": (method, X),
        "without the cloze": (SelfTrainedPrior(), X),
        "one centre for both positions": (method, unplaced),
        "aligned by CORAL": (Coral(opinions), X),
        "resampled toward the target": (NearTheTarget(opinions), X),
        "examples that survive deletion": (SurvivingDeletion(opinions), X),
        "class shares estimated": (EstimatedShares(opinions), X),
        "tuned to predict connectives": (method, _tuned_blocks(study, seed)),
    }


def _tuned_blocks(study: BudgetStudy, seed: int) -> pd.DataFrame:
    task = TuningTask.of(study.examples.query("origin == 'artificial'"), "connective")
    taught = study.states[-len(task.rows) :]
    vectors = tune(study.encoder, task, taught, study.states, TUNING_RATE, seed).vectors
    return block_table(
        {name: study.blocks[name] for name in study.blocks.columns.unique(0)} | {FEATURES: vectors}
    )
