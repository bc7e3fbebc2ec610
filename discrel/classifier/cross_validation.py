"""Score a system on a user's annotated examples, however few or uneven they are."""

import logging
import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold

from discrel.evaluation import Fold, macro_recall, rows_of, scores
from discrel.evaluation.splits import pair_groups
from discrel.models.any_classifier import probabilities
from discrel.models.matrices import take
from discrel.protocols import FeatureTable, Predictor

MOST_FOLDS = 5
# The trained system's name in the result rows.
TRAINED = "this model"


def annotated_folds(examples: pd.DataFrame, seed: int) -> list[Fold]:
    """Cut the annotated rows into folds that keep each document, and all copies of a pair, together.

    There are fewer folds if there are few documents, and none if no honest score can be had. Every fold
    also trains on the mined rows.
    """
    annotated = rows_of(examples, "natural")
    if len(annotated) == 0:
        return []
    relations = examples["relation"].iloc[annotated]
    groups = pair_groups(examples.iloc[annotated])

    # A rare relation does not stop the others from being scored, so the second commonest decides.
    counts = relations.value_counts()
    n_folds = min(MOST_FOLDS, len(set(groups)), counts.iloc[:2].min())
    if len(set(groups)) == 1:
        _explain("they all come from one document, and a score within a document would be flattered")
        return []
    if n_folds < 2:
        _explain("there are too few of each relation")
        return []

    splitter = StratifiedGroupKFold(int(n_folds), shuffle=True, random_state=seed % 2**32)
    with warnings.catch_warnings():
        # Rare relations were named when the examples were read.
        warnings.filterwarnings("ignore", "The least populated class")
        splits = [(train, test) for train, test in splitter.split(annotated, relations, groups) if len(test)]
    if any(relations.iloc[train].nunique() < min(len(counts), 2) for train, _ in splits):
        _explain("some documents hold all the examples of every relation but one")
        return []

    mined = rows_of(examples, "train")
    return [
        Fold(0, number, np.concatenate([annotated[train], mined]), annotated[test])
        for number, (train, test) in enumerate(splits)
    ]


def score_rows(predictions: pd.DataFrame) -> pd.DataFrame:
    """Return accuracy, macro recall and each relation's F1, beside chance and the majority class."""
    rows = pd.concat([scores(predictions), macro_recall(predictions)])
    return rows.drop_duplicates(["system", "metric", "relation"]).reset_index(drop=True)


def held_out_probabilities(
    by_fold: Sequence[Predictor], X: FeatureTable, examples: pd.DataFrame, folds: Sequence[Fold]
) -> tuple[pd.DataFrame, pd.Series]:
    """Return each fold's probabilities for its test examples, and those examples' relations."""
    held_out = pd.concat(
        pd.DataFrame(probabilities(model, take(X, fold.test)), fold.test, model.classes_)
        for model, fold in zip(by_fold, folds, strict=True)
    )
    # A fold may have trained on no example of a rare relation.
    return held_out.fillna(0), examples["relation"].iloc[held_out.index]


def _explain(cause: str) -> None:
    logging.getLogger("discrel").warning(f"The annotated examples cannot be cross-validated: {cause}.")
