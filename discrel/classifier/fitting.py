"""Fit one system on all the examples, after cross-validating it on the annotated ones."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from discrel.adaptation.parameters import Grid, parameter_paths
from discrel.classifier.calibration import best_temperature
from discrel.classifier.cross_validation import annotated_folds, score_rows
from discrel.evaluation import Fold, evaluate, fit_folds, predict_folds, result_rows, rows_of
from discrel.models.matrices import take
from discrel.protocols import Classifier, FeatureTable, Predictor

# The system's name in the result rows.
TRAINED = "this model"


class Fitted(NamedTuple):
    """A system that was fitted on everything, with its cross-validated scores and its temperature."""

    classifier: Predictor
    scores: pd.DataFrame
    temperature: float | None


def fit_and_score(
    system: Classifier, grid: Grid, X: FeatureTable, examples: pd.DataFrame, seed: int
) -> Fitted:
    """Choose the system's settings from `grid`, fit it, and score it on held-out annotated examples."""
    folds = annotated_folds(examples, seed)
    mined = rows_of(examples, "train")

    everything = Fold(0, 0, np.concatenate([rows_of(examples, "natural"), mined]), test=mined[:0])

    predictions = None
    if grid and folds:
        nested = evaluate({TRAINED: system}, X, examples, folds, {TRAINED: grid})
        predictions = nested.predictions
        final_search = evaluate({TRAINED: system}, X, examples, [everything], {TRAINED: grid})
        chosen = final_search.trials.query("chosen").iloc[0]
        paths = parameter_paths(system)
        system = system.set_params(**{paths[name]: chosen[name] for name in grid})

    (classifier,) = fit_folds(system, X, examples, [everything])
    if not folds:
        return Fitted(classifier, result_rows([]), None)

    by_fold = fit_folds(system, X, examples, folds)
    if predictions is None:
        predictions = predict_folds(TRAINED, by_fold, X, examples, folds)
    held_out = pd.concat(
        pd.DataFrame(model.predict_proba(take(X, fold.test)), fold.test, model.classes_)
        for model, fold in zip(by_fold, folds, strict=True)
    )
    temperature = best_temperature(held_out.fillna(0), examples["relation"].iloc[held_out.index])
    return Fitted(classifier, score_rows(predictions), temperature)
