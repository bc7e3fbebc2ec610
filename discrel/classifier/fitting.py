"""Fit one system on all the examples, after cross-validating it on the annotated ones."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from discrel.adaptation.parameters import Grid, parameter_paths
from discrel.classifier.calibration import best_temperature
from discrel.classifier.cross_validation import TRAINED, annotated_folds, held_out_probabilities, score_rows
from discrel.classifier.model import Model
from discrel.classifier.scorers import as_data
from discrel.classifier.signals import make_signals
from discrel.classifier.systems import Recipe
from discrel.classifier.training_data import TrainingData
from discrel.evaluation import Fold, evaluate, fit_folds, predict_folds, result_rows, rows_of
from discrel.languages import Language
from discrel.protocols import Classifier, FeatureTable, Predictor


class Fitted(NamedTuple):
    """A system that was fitted on everything, with its cross-validated scores and its temperature."""

    classifier: Predictor
    scores: pd.DataFrame
    temperature: float | None


def fitted_model(system: str, recipe: Recipe, data: TrainingData, language: Language, seed: int) -> Model:
    """Compute the examples' features, and make a model of the recipe's system."""
    examples = data.examples()
    features, X = recipe.features.learn(examples, language)
    fitted = fit_and_score(recipe.system_for(X), recipe.grid, X, examples, seed)
    return Model(
        language=language,
        system=system,
        features=features,
        scorer=as_data(fitted.classifier),
        sees_position=data.sees_position,
        temperature=fitted.temperature,
        training=data.description,
        scores=fitted.scores,
        signals=make_signals(
            language, fitted.classifier.classes_.tolist(), examples.query("part == 'train'")
        ),
    )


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
    temperature = best_temperature(*held_out_probabilities(by_fold, X, examples, folds))
    return Fitted(classifier, score_rows(predictions), temperature)
