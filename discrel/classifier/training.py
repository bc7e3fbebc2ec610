"""`train`: choose a system and its examples from a user's options, and make a model of them."""

from collections.abc import Sequence
from importlib import metadata
from os import PathLike, fspath
from pathlib import Path

import pandas as pd

from discrel.classifier.annotations import read_annotations
from discrel.classifier.fitting import fit_and_score
from discrel.classifier.model import Model
from discrel.classifier.scorers import as_data
from discrel.classifier.systems import SELF_TRAINED, papers_recipe, self_trained_recipe
from discrel.classifier.training_data import Sourced, TrainingData
from discrel.datasets.catalogue import choose_pool
from discrel.errors import DiscrelError
from discrel.examples import examples_table
from discrel.languages import Language, get_language

File = str | PathLike[str]


def train(
    language: Language | File,
    natural: File | pd.DataFrame | None = None,
    *,
    mapping: File | None = None,
    variant: str | None = None,
    raw: File | None = None,
    artificial: File | None = None,
    unlabelled: File | Sequence[File] = (),
    system: str = SELF_TRAINED,
    encoder: File | None = None,
    profile: str = "quick",
    seed: int = 0,
) -> Model:
    """Train a classifier of implicit relations, from any number of annotated examples, or none."""
    language = get_language(language)
    has_annotated = isinstance(natural, pd.DataFrame) or bool(natural)
    files = [Path(unlabelled)] if isinstance(unlabelled, str | PathLike) else [*map(Path, unlabelled)]
    pool = choose_pool(language, profile, fspath(raw or ""), fspath(artificial or ""))
    if not has_annotated and (mapping or variant == "implicit"):
        raise DiscrelError("mapping and variant are for your own annotated examples. Give those as natural.")

    if system == SELF_TRAINED:
        recipe = self_trained_recipe(_encoder_name(encoder, language, profile))
    else:
        recipe = papers_recipe(system, profile, seed, has_annotated=has_annotated)
        if encoder not in (None, "default", "none"):
            raise DiscrelError(f"{system} has its paper's features, and takes no encoder.")
        if files:
            raise DiscrelError(f"{system} makes no use of unlabelled pairs.")

    annotated = Sourced(examples_table([]), [])
    if natural is not None and has_annotated:
        source = "a DataFrame" if isinstance(natural, pd.DataFrame) else fspath(natural)
        annotated = Sourced(read_annotations(natural, language, mapping, variant), [source])
    data = TrainingData(annotated)
    if system == SELF_TRAINED:
        data.add_for_prior(pool, files, profile, seed)
    elif recipe.uses_mined:
        data.add_mined(pool)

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
        training=data.description()
        | {"profile": profile, "seed": seed, "discrel": metadata.version("discrel")},
        scores=fitted.scores,
    )


def _encoder_name(encoder: File | None, language: Language, profile: str) -> str | None:
    if encoder is None or encoder == "default":
        return language.study["profiles"][profile]["encoder"]
    return None if encoder == "none" else fspath(encoder)
