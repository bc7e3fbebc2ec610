"""The experiments of Sporleder (2007): her features and pool, her learning curves, and our checks."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from discrel.adaptation.random_selection import take_uniform
from discrel.datasets import Corpus
from discrel.evaluation import Curve, Fold, fit_folds, rows_of
from discrel.evaluation.engine import prediction_rows
from discrel.evaluation.splits import as_folds
from discrel.features.sporleder import sporleder_features
from discrel.languages import Language
from discrel.models.boostexter import EncodedTable, encode
from discrel.models.matrices import take
from discrel.studies.sampling import shuffled_rows

# Stricter variants to check on, by the corpus's name.
STRICTER = {"gum": ("implicit", "causal-only")}


def encoded_features(examples: pd.DataFrame, language: Language, ngram: int) -> EncodedTable:
    """Her features, encoded once for all fits. One that this data never gives a value is left out."""
    return encode(sporleder_features(examples, language).dropna(axis="columns", how="all"), ngram)


def whole_pool(examples: pd.DataFrame) -> pd.DataFrame:
    """Every artificial example as a training row, for tests on natural examples alone."""
    return examples.assign(part=examples["part"].where(examples["origin"] == "natural", "train"))


def checks(examples: pd.DataFrame, corpus: Corpus, seed: int) -> dict[str, tuple[pd.DataFrame, Any]]:
    """Other data for the same experiment, with the sample to draw from each. Rows only change their part."""
    whole = {f"all of {'your examples' if corpus.path else corpus.name.upper()}": (examples, None)}
    if corpus.name not in STRICTER:
        return dict(whole)

    def only(part: str, kept: Any) -> tuple[pd.DataFrame, Any]:
        parts = examples["part"].mask((examples["part"] == part) & ~kept, "spare")
        return examples.assign(part=parts), corpus.language.study["draw"]

    pool = shuffled_rows(examples, rows_of(examples, "train"), seed)
    sizes = examples["relation"].iloc[pool].value_counts()
    uniform = take_uniform(pool, examples["relation"].to_numpy(), len(sizes) * sizes.min())
    variants = {
        f"{name} variant": only("natural", examples["id"].isin(corpus.choose(name).examples()["id"]))
        for name in STRICTER[corpus.name]
    }
    return {**whole, "uniform pool": only("train", np.isin(np.arange(len(examples)), uniform)), **variants}


def predict_by_rounds(
    systems: Mapping[str, Any],
    X: Any,
    examples: pd.DataFrame,
    folds: Any,
    rounds: Collection[int],
    curve: Curve,
) -> pd.DataFrame:
    """Each boosted system's predictions after each of `rounds`, from one fit for each fold."""
    folds = as_folds(folds, examples)
    return pd.concat(
        prediction_rows(curve.point(name, number), [fold], examples, [predicted])
        for name, system in systems.items()
        for fold, model in zip(folds, fit_folds(system, X, examples, folds), strict=True)
        for number, predicted in enumerate(model.estimator_.staged_predict(take(X, fold.test)), start=1)
        if number in rounds
    ).reset_index(drop=True)


def simplest_within_one_error(accuracies: pd.DataFrame) -> pd.Series:
    """Of the rows within one standard error of the best, the one with the lowest setting; then the first."""
    best = accuracies.iloc[accuracies["value"].argmax()]
    error = (best["high"] - best["low"]) / (2 * 1.96)
    close = accuracies[accuracies["value"] >= best["value"] - error]
    return close.iloc[close["x"].argmin()]


def with_fewer_natural(folds: Sequence[Fold], examples: pd.DataFrame, size: int, seed: int) -> list[Fold]:
    """The same tests after training on `size` natural rows. A smaller size takes a subset of a larger."""
    is_natural = (examples["part"] == "natural").to_numpy()
    smaller = []
    for fold in folds:
        natural = shuffled_rows(examples, fold.train[is_natural[fold.train]], seed, fold.repeat, fold.fold)
        smaller.append(fold._replace(train=natural[:size]))
    return smaller
