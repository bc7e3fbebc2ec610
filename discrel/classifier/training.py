"""Train one system on all the examples, after cross-validating it on the annotated ones."""

from collections.abc import Sequence
from importlib import metadata
from os import PathLike, fspath
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar

from discrel.classifier.featurisers import SPORLEDER, Featuriser
from discrel.classifier.model import Model, tempered
from discrel.classifier.scorers import as_data
from discrel.classifier.systems import RECOMMENDED, Recipe, choose_recipe
from discrel.classifier.training_data import TrainingData, annotated_examples
from discrel.datasets.catalogue import choose_pool
from discrel.errors import DiscrelError
from discrel.evaluation import Fold, NaturalFolds, calibrated, evaluate, fit_folds, predict_folds
from discrel.evaluation.grids import parameter_paths
from discrel.evaluation.scores import macro_recall, result_rows, scores
from discrel.evaluation.splits import rows_of
from discrel.languages import Language, get_language
from discrel.models.boostexter import encode
from discrel.models.matrices import take

File = str | PathLike[str]
MOST_FOLDS = 5
# With fewer, the luck of the sample would decide the temperature.
FEWEST_TO_CALIBRATE = 20


def train(
    language: Language | File,
    natural: File = "",
    *,
    mapping: File = "",
    variant: str = "annotated",
    raw: File = "",
    artificial: File = "",
    unlabelled: File | Sequence[File] = (),
    system: str = RECOMMENDED,
    encoder: File = "default",
    profile: str = "quick",
    seed: int = 0,
) -> Model:
    """A classifier of implicit relations, from any number of annotated examples, or none.

    `natural` is a file of annotated examples, which `mapping` and `variant` read as `read_examples` does.
    The mined ones come from the `profile`'s text, from `raw` text, or from the file `artificial`.
    `unlabelled` names files like those that the model will label. `system` may name one of the papers'
    systems in place of the book's method. That method's `encoder` is a hub name, a folder, or "none".
    """
    language, natural, mapping = get_language(language), fspath(natural), fspath(mapping)
    files = [
        fspath(each) for each in ([unlabelled] if isinstance(unlabelled, str | PathLike) else unlabelled)
    ]
    pool = choose_pool(language, profile, fspath(raw), fspath(artificial))
    if not natural and (mapping or variant != "annotated"):
        raise DiscrelError("mapping and variant are for your own annotated examples. Give those as natural.")
    recipe = choose_recipe(system, fspath(encoder), language, profile, seed, has_annotated=bool(natural))
    if files and system != RECOMMENDED:
        raise DiscrelError(f"{system} makes no use of unlabelled pairs.")
    data = TrainingData(annotated_examples(language, natural, mapping, variant), natural)
    if system == RECOMMENDED:
        data.add_for_prior(pool, files, profile)
    elif recipe.uses_mined:
        data.add_mined(pool)
    examples = data.examples()
    features, X = recipe.features.learn(examples, language)
    fitted, rows, temperature = _fit(
        recipe.for_features(X), recipe, _for_fitting(X, features), examples, seed
    )
    training = data.description() | {"profile": profile, "seed": seed, "discrel": metadata.version("discrel")}
    return Model(language, system, features, as_data(fitted), data.sees_position, temperature, training, rows)


def _for_fitting(X: Any, features: Featuriser) -> Any:
    return encode(X.dropna(axis="columns", how="all"), ngram=1) if features.kind == SPORLEDER else X


def _fit(
    system: Any, recipe: Recipe, X: Any, examples: pd.DataFrame, seed: int
) -> tuple[Any, pd.DataFrame, Any]:
    """The system fitted on everything, its cross-validated scores, and its temperature."""
    annotated, mined = rows_of(examples, "natural"), rows_of(examples, "train")
    everything, folds = Fold(0, 0, np.r_[annotated, mined], mined[:1]), _folds(examples.iloc[annotated], seed)
    predictions = None
    if recipe.grid and folds:
        # The score is nested. The setting that is kept comes from one more search, on all the examples.
        predictions, trials = (
            evaluate({"": system}, X, examples, each, {"": recipe.grid}) for each in (folds, [everything])
        )
        predictions, chosen = predictions.predictions, trials.trials.query("chosen").iloc[0]
        system = system.set_params(**{parameter_paths(system)[name]: chosen[name] for name in recipe.grid})
    (fitted,) = fit_folds(system, X, examples, [everything])
    if not folds:
        return fitted, result_rows([]), None
    splits = folds.split(examples)
    models = fit_folds(system, X, examples, splits)
    predictions = predict_folds("", models, X, examples, splits) if predictions is None else predictions
    rows = pd.concat(
        [scores(predictions, [], interval=calibrated), macro_recall(predictions, interval=calibrated)]
    )
    rows = rows.drop_duplicates("metric").reset_index(drop=True)
    if len(annotated) < FEWEST_TO_CALIBRATE:
        return fitted, rows, None
    held_out = pd.concat(
        pd.DataFrame(model.predict_proba(take(X, fold.test)), fold.test, model.classes_)
        for model, fold in zip(models, splits, strict=True)
    ).fillna(0)
    return fitted, rows, _temperature(held_out, examples["relation"].iloc[held_out.index])


def _folds(annotated: pd.DataFrame, seed: int) -> NaturalFolds | None:
    """As many as the rarest relation allows, and grouped by document if there are enough of those."""
    if annotated.empty or (n_folds := min(annotated["relation"].value_counts().min(), MOST_FOLDS)) < 2:
        return None
    return NaturalFolds(None, int(n_folds), grouped=annotated["doc"].nunique() >= 2 * n_folds, seed=seed)


def _temperature(probabilities: pd.DataFrame, truth: pd.Series) -> float:
    """The one that gives the held-out labels the highest likelihood. It changes no prediction."""
    is_true = truth.to_numpy()[:, None] == probabilities.columns.to_numpy()

    def loss(log_temperature: float) -> float:
        return -np.log(tempered(probabilities.to_numpy(), np.exp(log_temperature))[is_true] + 1e-12).mean()

    return float(np.exp(minimize_scalar(loss, bounds=(-1.5, 7), method="bounded").x))
