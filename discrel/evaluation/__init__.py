"""From examples to predictions, and from predictions to figures with their intervals."""

from discrel.evaluation.predictions import cross_predict, fit_once
from discrel.evaluation.scores import confusion, difference, drop, scores
from discrel.evaluation.splits import Fold, NaturalFolds, artificial_test

__all__ = [
    "Fold",
    "NaturalFolds",
    "artificial_test",
    "confusion",
    "cross_predict",
    "difference",
    "drop",
    "fit_once",
    "scores",
]
