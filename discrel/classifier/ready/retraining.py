"""Make a model from the ready one: for some of its relations, a new language, or a user's annotations."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from discrel.classifier.annotations import Annotations
from discrel.classifier.calibration import best_temperature
from discrel.classifier.cross_validation import TRAINED, annotated_folds, held_out_probabilities, score_rows
from discrel.classifier.model import Model
from discrel.classifier.pair_vectors import PairVectors, Vectors
from discrel.classifier.provenance import provenance
from discrel.classifier.ready import RELATIONS, has_ready_model, ready_model, restricted
from discrel.classifier.ready.correction import CorrectedHead
from discrel.classifier.scorers import as_data
from discrel.classifier.unlabelled import apart_from, pairs_of_files, sample_of_pairs
from discrel.errors import DiscrelError
from discrel.evaluation import difference, fit_folds, predict_folds, result_rows
from discrel.languages import Language

# The ready model's name in the result rows.
READY = "the ready model"
SYSTEM = "the ready head, corrected"
PAPERS_RELATIONS = {"continuation", "contrast", "explanation", "result"}
# A mean vector needs no more pairs than this, and is too noisy with fewer than that.
MOST_FOR_A_CENTRE = 1_000
FEWEST_FOR_A_CENTRE = 30


def from_ready_model(
    language: Language,
    annotations: Annotations,
    relations: Collection[str] | None,
    files: Sequence[Path],
    seed: int,
) -> Model:
    """Start from the language's ready model. `files` hold unlabelled pairs, or raw text."""
    model = restricted(ready_model(language), relations or _relations_for(annotations.labels))
    if has_ready_model(language) and not annotations.labels:
        if files:
            # On GDTB, centring each genre on its own text cost three points of macro-F1.
            logging.getLogger("discrel").warning(
                f"The ready model is already fitted to {language.name}, and without annotated examples it "
                "has no use for your text. The system SelfTrainedPrior adapts to it."
            )
        return model

    tables = [annotations.blank, pairs_of_files(files, language, MOST_FOR_A_CENTRE)]
    pairs = sample_of_pairs([table for table in tables if len(table)], MOST_FOR_A_CENTRE)
    pairs = apart_from(pairs, annotations.examples)
    if not annotations.labels and len(pairs) < FEWEST_FOR_A_CENTRE:
        raise DiscrelError(
            f"A model for {language.name} needs {FEWEST_FOR_A_CENTRE} unlabelled pairs or more, and has "
            f"{len(pairs)}. Give some of your text as unlabelled."
        )

    features = model.features
    assert isinstance(features, PairVectors)
    vectors = features.vectors(pairs)
    if len(pairs):
        sources = [Path(annotations.source), *files] if len(annotations.blank) else files
        model = replace(model, training=model.training | {"unlabelled": provenance(pairs, sources)})
    if not has_ready_model(language) and len(pairs) >= FEWEST_FOR_A_CENTRE:
        features = replace(features, centre=vectors.mean(axis=0))
        model = replace(model, features=features)
    if not annotations.labels:
        return model
    return _corrected(model, annotations, features.from_vectors(vectors, pairs), seed)


def _relations_for(labels: set[str]) -> Collection[str]:
    """Take labels that go beyond the papers' four for the scheme of eight, though a sheet may lack some."""
    return labels if labels and labels <= PAPERS_RELATIONS else RELATIONS


def _corrected(ready: Model, annotations: Annotations, unlabelled: Vectors, seed: int) -> Model:
    """Correct the head, and compare it with the ready one on held-out annotations."""
    examples = annotations.examples
    # A file that marks no position must not teach the model that all its pairs lie within a sentence.
    sees_position = bool(examples["inter_sentential"].any())
    if not sees_position:
        examples = examples.assign(inter_sentential=True)
    X = ready.features.transform(examples, ready.language)
    head = CorrectedHead(ready.relations, ready.scorer["weights"], ready.scorer["offsets"], unlabelled)

    scores, temperature = result_rows([]), None
    folds = annotated_folds(examples, seed)
    if folds:
        by_fold = fit_folds(head, X, examples, folds)
        corrected = predict_folds(TRAINED, by_fold, X, examples, folds)
        uncorrected = predict_folds(READY, [head.ready_head()] * len(folds), X, examples, folds)
        scores = _comparison(pd.concat([corrected, uncorrected], ignore_index=True))
        scores.loc[scores["metric"] == "chance", "value"] = 100 / len(ready.relations)
        temperature = best_temperature(*held_out_probabilities(by_fold, X, examples, folds))

    return replace(
        ready,
        system=SYSTEM,
        scorer=as_data(head.fit(X, examples["relation"]).head_),
        sees_position=sees_position,
        temperature=temperature,
        training=ready.training | {"annotated": provenance(examples, [annotations.source]), "seed": seed},
        scores=scores,
    )


def _comparison(predictions: pd.DataFrame) -> pd.DataFrame:
    """Return both models' scores, and their paired differences."""
    rows = [score_rows(predictions)]
    for score in ("accuracy", "macro recall"):
        rows.append(difference(predictions, TRAINED, READY, score=score).assign(metric=f"{score} difference"))
    return pd.concat(rows, ignore_index=True)
