"""From examples to predictions, and from predictions to figures with their intervals."""

from discrel.evaluation.nested import NestedCV, nested_cv
from discrel.evaluation.predictions import cross_fit, cross_predict, fit_once
from discrel.evaluation.scores import above_chance, confusion, difference, drop, pooled, scores
from discrel.evaluation.significance import significance
from discrel.evaluation.splits import DevelopmentSplits, Fold, NaturalFolds, artificial_test, rows_of

__all__ = [
    "DevelopmentSplits",
    "Fold",
    "NaturalFolds",
    "NestedCV",
    "above_chance",
    "artificial_test",
    "confusion",
    "cross_fit",
    "cross_predict",
    "difference",
    "drop",
    "fit_once",
    "nested_cv",
    "pooled",
    "rows_of",
    "scores",
    "significance",
]
