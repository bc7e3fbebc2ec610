"""From examples to predictions, and from predictions to figures with their intervals."""

from discrel.evaluation.curves import Curve, break_even
from discrel.evaluation.engine import evaluate, fit_folds, predict_folds
from discrel.evaluation.intervals import calibrated, planned
from discrel.evaluation.leaks import without_leaks
from discrel.evaluation.mistakes import disagreements, scores_by
from discrel.evaluation.outcome import Outcome
from discrel.evaluation.pairs import pair_groups
from discrel.evaluation.rows import Fold, rows_of
from discrel.evaluation.scores import (
    above_chance,
    confusion,
    difference,
    drop,
    macro_recall,
    pooled,
    result_rows,
    scores,
)
from discrel.evaluation.shared_fits import SharedFits
from discrel.evaluation.significance import significance
from discrel.evaluation.splits import Folds, Splitter, artificial_test, sklearn_cv
from discrel.evaluation.splitters import BudgetFolds, DevelopmentSplits, HeldOutSplit, NaturalFolds

__all__ = [
    "BudgetFolds",
    "Curve",
    "DevelopmentSplits",
    "Fold",
    "Folds",
    "HeldOutSplit",
    "NaturalFolds",
    "Outcome",
    "SharedFits",
    "Splitter",
    "above_chance",
    "artificial_test",
    "break_even",
    "calibrated",
    "confusion",
    "difference",
    "disagreements",
    "drop",
    "evaluate",
    "fit_folds",
    "macro_recall",
    "pair_groups",
    "planned",
    "pooled",
    "predict_folds",
    "result_rows",
    "rows_of",
    "scores",
    "scores_by",
    "significance",
    "sklearn_cv",
    "without_leaks",
]
