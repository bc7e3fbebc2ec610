"""The experiments of Sporleder (2007): her features and pool, her learning curves, and our checks."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.adaptation.base import Combination
from discrel.adaptation.random_selection import take_uniform
from discrel.datasets import Corpus
from discrel.evaluation import Curve, Fold, fit_folds, rows_of
from discrel.evaluation.outcome import prediction_rows
from discrel.features.sporleder import sporleder_features
from discrel.languages import Language
from discrel.models.boostexter import BoosTexter, EncodedTable, encode
from discrel.models.matrices import take
from discrel.protocols import FeatureTable
from discrel.studies.sampling import shuffled_rows

# Stricter variants to check on, by the corpus's name.
STRICTER = {"gum": ("implicit", "causal-only")}


class Check(NamedTuple):
    """Other data for the same experiment."""

    examples: pd.DataFrame
    """The usual rows, so that the usual features fit them. Those that are left out are "spare"."""
    sample: Mapping[str, int] | None
    """How many natural examples of each relation to draw, or None for all."""


def encoded_features(examples: pd.DataFrame, language: Language, ngram: int) -> EncodedTable:
    """Return her features, encoded once for all fits. One that has no value in this data is left out."""
    return encode(sporleder_features(examples, language).dropna(axis="columns", how="all"), ngram)


def whole_pool(examples: pd.DataFrame) -> pd.DataFrame:
    """Make every artificial example a training row, for tests on natural examples alone."""
    return examples.assign(part=examples["part"].where(examples["origin"] == "natural", "train"))


def checks(examples: pd.DataFrame, corpus: Corpus, seed: int) -> dict[str, Check]:
    """Return the checks by name: all the natural examples and, on GUM, an even pool and stricter variants."""
    corpus_name = "your examples" if corpus.path else corpus.name.upper()
    named = {f"all of {corpus_name}": Check(examples, None)}
    if corpus.name not in STRICTER:
        return named

    sample = corpus.language.study["draw"]
    pool = shuffled_rows(examples, rows_of(examples, "train"), seed)
    sizes = examples["relation"].iloc[pool].value_counts()
    uniform = take_uniform(pool, examples["relation"].to_numpy(), len(sizes) * sizes.min())
    is_in_uniform = np.isin(np.arange(len(examples)), uniform)
    named["uniform pool"] = Check(_keep_only(examples, "train", is_in_uniform), sample)

    for variant in STRICTER[corpus.name]:
        is_in_variant = examples["id"].isin(corpus.choose(variant).examples()["id"]).to_numpy()
        named[f"{variant} variant"] = Check(_keep_only(examples, "natural", is_in_variant), sample)
    return named


def _keep_only(examples: pd.DataFrame, part: str, is_kept: NDArray[np.bool_]) -> pd.DataFrame:
    """Mark the other rows of one part as spare."""
    is_left_out = (examples["part"] == part) & ~is_kept
    return examples.assign(part=examples["part"].mask(is_left_out, "spare"))


def predict_by_rounds(
    systems: Mapping[str, Combination],
    X: FeatureTable,
    examples: pd.DataFrame,
    folds: Sequence[Fold],
    rounds: Collection[int],
    curve: Curve,
) -> pd.DataFrame:
    """Return each boosted system's predictions after each of `rounds`, from one fit for each fold."""
    predictions = []
    for name, system in systems.items():
        for fold, fitted in zip(folds, fit_folds(system, X, examples, folds), strict=True):
            if not isinstance(fitted.estimator_, BoosTexter):
                raise TypeError(f"{name} has no rounds, since its classifier is not BoosTexter.")
            stages = fitted.estimator_.staged_predict(take(X, fold.test))
            for number, predicted in enumerate(stages, start=1):
                if number in rounds:
                    point = curve.point(name, number)
                    predictions.append(prediction_rows(point, [fold], examples, [predicted]))
    return pd.concat(predictions, ignore_index=True)


def simplest_within_one_error(accuracies: pd.DataFrame) -> pd.Series:
    """Return the first row with the lowest setting, among those within one standard error of the best."""
    best = accuracies.iloc[accuracies["value"].argmax()]
    error = (best["high"] - best["low"]) / (2 * 1.96)
    close = accuracies[accuracies["value"] >= best["value"] - error]
    return close.iloc[close["x"].argmin()]


def with_fewer_natural(folds: Sequence[Fold], examples: pd.DataFrame, size: int, seed: int) -> list[Fold]:
    """Cut each fold's training set to `size` natural rows. A smaller size takes a subset of a larger."""
    is_natural = (examples["part"] == "natural").to_numpy()
    smaller = []
    for fold in folds:
        natural = shuffled_rows(examples, fold.train[is_natural[fold.train]], seed, fold.repeat, fold.fold)
        smaller.append(fold._replace(train=natural[:size]))
    return smaller
