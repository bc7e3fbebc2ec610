"""`train`: choose a model's start from a user's options."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import metadata
from os import PathLike, fspath
from pathlib import Path

import pandas as pd

from discrel.classifier.annotations import Annotations, read_annotations
from discrel.classifier.fitting import fitted_model
from discrel.classifier.model import Model
from discrel.classifier.ready import RELATIONS
from discrel.classifier.ready.retraining import from_ready_model
from discrel.classifier.systems import (
    DISCRIMINANT,
    OUR_SYSTEMS,
    SELF_TRAINED,
    Recipe,
    discriminant_recipe,
    papers_recipe,
    self_trained_recipe,
)
from discrel.classifier.training_data import TrainingData
from discrel.datasets.catalogue import choose_pool
from discrel.datasets.short_examples import MOST_FOR_MEANS
from discrel.errors import DiscrelError, require_choice
from discrel.languages import Language, get_language
from discrel.mining.own_connectives import with_connectives
from discrel.profiles import PROFILES

File = str | PathLike[str]


def train(
    language: Language | File,
    natural: File | pd.DataFrame | None = None,
    *,
    relations: str | Sequence[str] | None = None,
    connectives: File | None = None,
    mapping: File | None = None,
    variant: str | None = None,
    raw: File | None = None,
    artificial: File | None = None,
    unlabelled: File | Sequence[File] = (),
    system: str | None = None,
    encoder: File | None = None,
    profile: str = "quick",
    seed: int = 0,
) -> Model:
    """Train a classifier of relations, from any number of annotated examples, or none.

    It starts from the ready model if all the relations are among that one's eight, and if no
    `connectives`, `artificial`, `system` or `encoder` is given. Otherwise it learns from mined examples.

    Parameters
    ----------
    language : str or path
        A language's code or file.
    natural : path or pandas.DataFrame, optional
        Annotated examples. Rows whose relation is blank serve as unlabelled pairs.
    relations : str or list of str, optional
        The relations to choose among, as a list or with commas between them.
    connectives : path, optional
        A file that lists relations of your own, each with its connectives.
    mapping : str or path, optional
        What renames the labels of `natural`.
    variant : {"implicit", "annotated"}, optional
        "annotated" keeps the explicit examples, which are otherwise left out.
    raw : path, optional
        Raw text to mine, in place of the profile's. It also stands in for `unlabelled`.
    artificial : path, optional
        Examples that are already mined.
    unlabelled : path or list of paths
        Pairs or raw text like those that the model will label.
    system : str, optional
        "ConnectiveDiscriminant", "SelfTrainedPrior", or one of the papers' systems. The first is the default
        with `connectives` or `artificial`, if there is an encoder and no annotated example.
    encoder : str or path, optional
        The encoder of those two: a name on the hub, a folder, or "none".
    profile : {"sample", "quick", "full"}
        How much text to mine.
    seed : int
        For the folds, and for the draw of mined examples.

    Returns
    -------
    Model
        Its `scores` are cross-validated on the annotated examples, if there are enough.

    Examples
    --------
    >>> train("en", relations=["contrast", "result", "sequence"]).relations
    ['contrast', 'result', 'sequence']
    """
    require_choice("profile", profile, PROFILES)
    if relations is not None and connectives:
        raise DiscrelError("A file of connectives names its own relations. Give either that or relations.")
    study_language = get_language(language)
    language = with_connectives(study_language, connectives) if connectives else study_language
    wanted = list(language.relations) if connectives else _relation_names(relations)
    annotations = _annotations(natural, study_language, mapping, variant, wanted)
    if not artificial:
        # A misspelt relation is refused before any text is mined.
        known = dict.fromkeys([*RELATIONS, *language.relations, *annotations.labels])
        for name in wanted or ():
            require_choice("relation", name, known)
    files = _paths(unlabelled) or _paths(raw or ())
    encoder = None if encoder == "default" else encoder

    has_ready_relations = set(wanted or annotations.labels) <= set(RELATIONS)
    if has_ready_relations and not (connectives or artificial or system or encoder):
        model = from_ready_model(language, annotations, wanted, files, seed)
        return replace(model, training=model.training | {"discrel": metadata.version("discrel")})

    has_only_own_mined = bool(connectives or artificial) and not annotations.labels
    system = system or (DISCRIMINANT if has_only_own_mined and encoder != "none" else SELF_TRAINED)
    recipe = _recipe(system, encoder, language, profile, seed, annotations)
    pool = choose_pool(language, profile, _name(raw), _name(artificial))
    data = TrainingData(annotations, wanted)
    if system in OUR_SYSTEMS:
        pool.require_text()
        data.add_unlabelled(files, study_language, profile)
        size = min(PROFILES[profile].encoded, MOST_FOR_MEANS)
        data.add_short_mined(pool, size, seed, keeps_position=system == DISCRIMINANT and bool(artificial))
    elif unlabelled:
        raise DiscrelError(f"{system} makes no use of unlabelled pairs.")
    elif recipe.uses_mined:
        data.add_mined(pool)
    model = fitted_model(system, recipe, data, language, seed)
    settings = {"profile": profile, "seed": seed, "discrel": metadata.version("discrel")}
    return replace(model, training=model.training | settings)


def _relation_names(relations: str | Sequence[str] | None) -> list[str] | None:
    if relations is None:
        return None
    listed = relations.split(",") if isinstance(relations, str) else relations
    names = {" ".join(name.lower().split()) for name in listed} - {""}
    if len(names) < 2:
        raise DiscrelError(f"Name two relations or more, such as some of: {', '.join(RELATIONS)}.")
    return sorted(names)


def _annotations(
    natural: File | pd.DataFrame | None,
    language: Language,
    mapping: File | None,
    variant: str | None,
    relations: Sequence[str] | None,
) -> Annotations:
    if isinstance(natural, pd.DataFrame) or natural:
        return read_annotations(natural, language, mapping, variant, relations)
    if mapping or variant == "implicit":
        raise DiscrelError("mapping and variant are for your own annotated examples. Give those as natural.")
    return Annotations.none()


def _name(file: File | None) -> str | None:
    return fspath(file) if file else None


def _paths(files: File | Sequence[File]) -> list[Path]:
    if isinstance(files, str | PathLike):
        return [Path(files)]
    return [Path(file) for file in files]


def _recipe(
    system: str, encoder: File | None, language: Language, profile: str, seed: int, annotations: Annotations
) -> Recipe:
    if system not in OUR_SYSTEMS:
        recipe = papers_recipe(system, profile, seed, has_annotated=bool(annotations.labels))
        if encoder not in (None, "none"):
            raise DiscrelError(f"{system} has its paper's features, and takes no encoder.")
        return recipe
    name = None if encoder == "none" else fspath(encoder or language.study["profiles"][profile]["encoder"])
    if system == DISCRIMINANT:
        return discriminant_recipe(name, has_annotated=bool(annotations.labels))
    return self_trained_recipe(name)
