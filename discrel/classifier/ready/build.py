"""Rebuild the ready models from GDTB and raw text: `python -m discrel.classifier.ready.build`.

With `--scores-only`, the shipped models keep their weights, and are only scored again.
"""

import argparse
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import yaml

from discrel.classifier.model import Model, open_model
from discrel.classifier.pair_vectors import PairVectors, cached_vectors
from discrel.classifier.pairs import BATCH, as_examples, sort_pairs
from discrel.classifier.provenance import provenance
from discrel.classifier.ready import FOLDER, RELATIONS, SYSTEM, ready_model
from discrel.classifier.ready.head import fit_head
from discrel.classifier.ready.measuring import TEST_SETS
from discrel.classifier.ready.retraining import MOST_FOR_A_CENTRE
from discrel.classifier.ready.stored_vectors import with_stored_vectors
from discrel.classifier.scorers import as_data
from discrel.classifier.sentence_pairs import sentence_pairs
from discrel.classifier.signals import make_signals
from discrel.classifier.unlabelled import sample_of_pairs
from discrel.corpora.raw_sources import read_raw
from discrel.datasets.running_text import gdtb_pairs
from discrel.evaluation import result_rows
from discrel.languages import get_language
from discrel.models.linear import LinearScores

CREDIT = "GDTB's training documents; Liu et al. 2024, CC BY 4.0"


@dataclass(frozen=True)
class HeadRecipe:
    """One entry of `recipe.yml`, which explains the fields."""

    encoder: str
    revision: str
    layers: list[int]
    outliers: list[int]
    within_sentences: float
    models: dict[str, dict[str, str]]
    tested_on: dict[str, list[str]]


def main() -> None:
    """Write every ready model into the package, and print its scores."""
    parser = argparse.ArgumentParser(description="Rebuild the ready models.")
    parser.add_argument("--scores-only", action="store_true", help="keep the weights, and score them again")
    scores_only = parser.parse_args().scores_only
    for entry in yaml.safe_load(Path(__file__).with_name("recipe.yml").read_bytes()):
        recipe = HeadRecipe(**entry)
        if not scores_only:
            _write_models(recipe)
        for name, test_sets in recipe.tested_on.items():
            _write_scores(name, test_sets)


def _write_models(recipe: HeadRecipe) -> None:
    """Fit one head, and write the models that share it."""
    examples = training_examples(with_intra_sentential=recipe.within_sentences > 0)
    features, head = _fit(recipe, examples)
    for name, settings in recipe.models.items():
        language = get_language(settings["language"])
        model = Model(
            language=language,
            system=SYSTEM,
            features=features,
            scorer=as_data(head),
            sees_position=True,
            # `fit_head` has set the sharpness, which is only known to suit GDTB's language.
            temperature=None if "text" in settings else 1.0,
            training={"ready": provenance(examples, [CREDIT]), "discrel": metadata.version("discrel")},
            scores=result_rows([]),
            signals=make_signals(language, RELATIONS),
        )
        if "text" in settings:
            pairs = _unlabelled_pairs(settings["text"], model)
            centred = replace(features, centre=cached_vectors(features, pairs).mean(axis=0))
            training = model.training | {"centre": provenance(pairs, [settings["text"]])}
            model = replace(model, features=centred, training=training)
        _save(model, FOLDER / f"{name}.model")
        print(f"Wrote {name}.model")


def _write_scores(code: str, test_sets: list[str]) -> None:
    """Score a language's model as `predict` loads it, and store the rows in its file."""
    model = with_stored_vectors(ready_model(get_language(code)))
    scores = pd.concat([TEST_SETS[name](model) for name in test_sets], ignore_index=True)
    print(scores.round(1).to_string(index=False))
    path = FOLDER / f"{code}.model"
    _save(replace(open_model(path), scores=scores), path)


def training_examples(*, with_intra_sentential: bool) -> pd.DataFrame:
    """Return the pairs of GDTB's training documents that no connective joins, each with its first sense."""
    pairs = gdtb_pairs().query("split == 'train'")
    # A pair that also has an explicit relation would show its connective to the model.
    is_explicit = (pairs["rel_type"] == "explicit").groupby([pairs["left"], pairs["right"]]).transform("any")
    pairs = pairs[~is_explicit].drop_duplicates(["left", "right"])
    is_wanted = pairs["inter_sentential"]
    if with_intra_sentential:
        is_wanted = is_wanted | (pairs["rel_type"] == "implicit")
    pairs = pairs[is_wanted].reset_index(drop=True)
    return as_examples(pairs).assign(doc=pairs["doc"], relation=pairs["relation"])


def _fit(recipe: HeadRecipe, examples: pd.DataFrame) -> tuple[PairVectors, LinearScores]:
    """Encode the examples, and return their centred features with the head that was fitted on those."""
    nothing = np.empty(0, np.float32)
    features = PairVectors(recipe.encoder, recipe.revision, recipe.layers, recipe.outliers, nothing, nothing)
    vectors = cached_vectors(features, examples)
    between_sentences = vectors[examples["inter_sentential"]]
    scale = between_sentences.std(axis=0) * np.float32(np.sqrt(vectors.shape[1]))
    features = replace(features, centre=between_sentences.mean(axis=0), scale=scale)

    importance = np.where(examples["inter_sentential"], 1.0, recipe.within_sentences)
    head = fit_head(features.from_vectors(vectors, examples), examples, importance)
    return features, head


def _unlabelled_pairs(source: str, model: Model) -> pd.DataFrame:
    """Draw implicit pairs of adjacent sentences from a source of raw text."""
    batches = []
    for pairs in sentence_pairs(read_raw(source, model.language.code), model.language, BATCH):
        sorted_pairs = sort_pairs(pairs, model.language, model.finder)
        batches.append(sorted_pairs.examples[sorted_pairs.is_implicit])
    return sample_of_pairs(batches, MOST_FOR_A_CENTRE)


def _save(model: Model, path: Path) -> None:
    """Replace a file of the package. `Model.save` would leave its record of written files there."""
    with TemporaryDirectory() as folder:
        model.save(Path(folder, path.name))
        path.write_bytes(Path(folder, path.name).read_bytes())


if __name__ == "__main__":
    main()
