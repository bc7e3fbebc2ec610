"""The protocol of Sporleder (2007): her sample of manual examples, her splits, and our checks on them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from discrel.adaptation.random_selection import take_uniform
from discrel.datasets import natural_examples
from discrel.evaluation.splits import Fold, NaturalFolds, rows_of
from discrel.examples import RELATIONS
from discrel.features import sporleder_features
from discrel.models.boostexter import EncodedTable, encode
from discrel.profiles import ProfileLike, get_profile

# She gives the total and the summaries, and says that the rest are roughly even.
MANUAL_SAMPLE = {"contrast": 252, "result": 252, "explanation": 252, "continuation": 251, "summary": 44}
# ANNODIS is too small for that, so French takes the draw of Braud and Denis.
MANUAL_SAMPLES = {"en": MANUAL_SAMPLE, "fr": dict.fromkeys(RELATIONS["fr"], 70)}


def encoded_features(
    examples: pd.DataFrame, profile: ProfileLike, ngram: int, language: str = "en"
) -> EncodedTable:
    """Her features, encoded once for all fits. One that this data never gives a value is left out."""
    return encode(sporleder_features(examples, language, profile).dropna(axis="columns", how="all"), ngram)


def whole_pool(examples: pd.DataFrame) -> pd.DataFrame:
    """Every artificial example as a training row, for tests on natural examples alone."""
    return examples.assign(part=examples["part"].where(examples["origin"] == "natural", "train"))


def halves(examples: pd.DataFrame, seed: int, times: int = 1, sample: Any = MANUAL_SAMPLE) -> list[Fold]:
    """Her protocol: one sample of manual examples, cut in two `times` times, each half tested in turn."""
    return NaturalFolds(sample, 2, times, redraw=False, seed=seed).split(examples)


def repeated_halves(
    examples: pd.DataFrame, profile: ProfileLike, seed: int, sample: Any = MANUAL_SAMPLE
) -> list[Fold]:
    """The sturdier protocol: a new sample each time, cut in two between documents."""
    return NaturalFolds(sample, 2, get_profile(profile).repeats, grouped=True, seed=seed).split(examples)


def checks(
    examples: pd.DataFrame, profile: ProfileLike, seed: int, language: str = "en"
) -> dict[str, tuple[pd.DataFrame, Any]]:
    """Other data for the same experiment, with the sample to draw from each. Rows only change their part."""
    if get_profile(profile).own.natural:
        return {"all of your examples": (examples, None)}
    if language == "fr":
        return {"all of ANNODIS": (examples, None)}

    def only(part: str, kept: Any) -> pd.DataFrame:
        return examples.assign(part=examples["part"].mask((examples["part"] == part) & ~kept, "spare"))

    pool = np.random.default_rng(seed).permutation(rows_of(examples, "train"))
    sizes = examples["relation"].iloc[pool].value_counts()
    uniform = take_uniform(pool, examples["relation"].to_numpy(), len(sizes) * sizes.min())
    variants = {
        f"{name} variant": only("natural", examples["id"].isin(natural_examples("en", profile, name)["id"]))
        for name in ("implicit", "causal-only")
    }
    return {
        "all of GUM": (examples, None),
        "uniform pool": (only("train", np.isin(np.arange(len(examples)), uniform)), MANUAL_SAMPLE),
        **{name: (table, MANUAL_SAMPLE) for name, table in variants.items()},
    }


def with_fewer_natural(folds: Sequence[Fold], examples: pd.DataFrame, size: int, seed: int) -> list[Fold]:
    """The same tests after training on `size` natural rows. A smaller size takes a subset of a larger."""
    is_natural = (examples["part"] == "natural").to_numpy()
    rng = np.random.default_rng(seed)
    return [fold._replace(train=rng.permutation(fold.train[is_natural[fold.train]])[:size]) for fold in folds]


def origin_folds(folds: Sequence[Fold], examples: pd.DataFrame, seed: int) -> list[Fold]:
    """For her Table 1: each half of the manual examples, with as many automatic ones, uniform over relations.

    The automatic test examples come from documents that supply no training example.
    """
    rng = np.random.default_rng(seed)
    is_natural = (examples["part"] == "natural").to_numpy()
    relations = examples["relation"].to_numpy()

    def mixed(rows: Any, *parts: str) -> Any:
        natural, pool = rows[is_natural[rows]], np.flatnonzero(examples["part"].isin(parts))
        return np.concatenate([natural, take_uniform(rng.permutation(pool), relations, len(natural))])

    return [
        fold._replace(train=mixed(fold.train, "train"), test=mixed(fold.test, "dev", "test"))
        for fold in folds
    ]
