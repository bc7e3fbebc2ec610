"""The study with a pretrained encoder: its examples, its blocks of features, and its folds."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from discrel.adaptation import ArtOnly
from discrel.adaptation.rows import Rows
from discrel.adaptation.training_set import TrainingSet
from discrel.corpora.gum import training_documents
from discrel.datasets import natural_examples, short_examples
from discrel.encoders.encoder import Encoder, load_encoder
from discrel.encoders.features import (
    at_mask,
    block_table,
    connective_scores,
    principal_components,
    span_means,
)
from discrel.encoders.lessons import Lesson
from discrel.encoders.readings import Reading, read
from discrel.encoders.tuning import tune
from discrel.evaluation.filters import filters, with_controls
from discrel.evaluation.nested import NestedCV
from discrel.evaluation.scores import result_rows
from discrel.evaluation.splits import Fold, NaturalFolds, draw, rows_of
from discrel.evaluation.sporleder import MANUAL_SAMPLE
from discrel.models import MaxEnt
from discrel.parallel import spread
from discrel.profiles import ProfileLike, get_profile

FROZEN, SPANS, WORDS, LARGER = "frozen", "spans", "connective scores", "larger"
# Sporleder trains on half of her sample.
HALF_SAMPLE = {relation: count // 2 for relation, count in MANUAL_SAMPLE.items()}
# The sample has no split of its own, so every third of its documents stands in for GUM's held-out ones.
SAMPLE_STRIDE = 3


class Encoded:
    """Natural and mined examples as an encoder reads them. `blocks` has the natural examples' features.

    With `training_only`, GUM's dev and test documents are never read.
    """

    def __init__(
        self,
        profile: ProfileLike,
        seed: int,
        language: str,
        encoder: str = "default",
        encoded: int = 0,
        *,
        training_only: bool = False,
    ) -> None:
        profile = get_profile(profile)
        self.profile, self.seed, self.language = profile, seed, language
        self.encoder = load_encoder(profile.encoders[language] if encoder == "default" else encoder)
        variant = "label-blind" if language == "fr" else "default" if profile.own.natural else "implicit"
        natural = natural_examples(language, profile, variant).assign(part="natural")
        is_held_out = self._is_held_out(natural)
        sides = [natural[~is_held_out], natural[is_held_out][: 0 if training_only else None]]
        self.natural = pd.concat(sides, ignore_index=True)
        self.held_out = np.arange(len(sides[0]), len(self.natural))
        self.mined = short_examples(language, profile, encoded or profile.encoded, blind=language == "fr")
        self._natural = self._read_natural(self.encoder)
        self._mined = read(self.mined, self.encoder)
        self.blocks = {FROZEN: at_mask(self._natural, self.encoder.used), SPANS: span_means(self._natural)}
        if self.encoder.has_head:
            self.blocks[WORDS] = connective_scores(self._natural, self.encoder, language)

    def add_larger(self, name: str = "default") -> None:
        """Add the frozen vectors of a second encoder, unless it is "none" or the profile names none."""
        name = self.profile.larger_encoders.get(self.language, "none") if name == "default" else name
        if name != "none":
            larger = load_encoder(name)
            self.blocks[LARGER] = at_mask(self._read_natural(larger), larger.used)

    def tune(self, lessons: Mapping[str, tuple[Lesson, float]]) -> pd.DataFrame:
        """Add a block for each lesson and learning rate. Returns how well the lessons were learnt."""

        def tuned(name: str) -> Any:
            lesson, rate = lessons[name]
            return tune(self.encoder, lesson, self._mined, self._natural, rate, self.seed)

        rows = []
        for name, result in zip(lessons, spread(tuned, list(lessons), "Tuning", threads=True), strict=True):
            self.blocks[name] = result.vectors
            last = result.hits[-len(result.hits) // 5 :]
            rows += [
                {"system": name, "metric": "mined examples", "value": len(result.hits)},
                {"system": name, "metric": "right in the last fifth (%)", "value": 100 * last.mean()},
            ]
        return result_rows(rows)

    def components(self) -> tuple[Any, pd.DataFrame]:
        """The frozen vectors along the mined ones' main axes, with the examples of both kinds."""
        examples = pd.concat([self.natural, self.mined], ignore_index=True)
        vectors = np.vstack([self.blocks[FROZEN], at_mask(self._mined, self.encoder.used)])
        return principal_components(vectors, rows_of(examples, "train")), examples

    def filtered_lessons(self, column: str, known: Rows, size: int) -> dict[str, Lesson]:
        """What each filter, and its control, leaves of `size` mined rows. They see the natural `known`."""
        X, examples = self.components()
        y, mined = examples["relation"].to_numpy(str), rows_of(examples, "train")[:size]
        natural = TrainingSet(X, known, y[known])
        artificial = TrainingSet(
            X, mined, y[mined], balance=True, connectives=examples["connective"].to_numpy()
        )
        chosen = filters(ArtOnly(component_model()), self.seed)
        del chosen["confidence"]
        lessons = {}
        for name, each in with_controls(chosen, self.seed).items():
            kept = each.select(natural, artificial)
            lessons[name] = Lesson(kept.rows - mined[0], examples[column].to_numpy()[kept.rows], kept.weights)
        return lessons

    def protocol(self, X: Any, examples: pd.DataFrame, repeats: int | None = None) -> NestedCV:
        """The papers' amounts of natural data: French by cross-validation, English on held-out documents."""
        repeats = repeats or self.profile.repeats
        per_relation = 70 if self.language == "fr" else MANUAL_SAMPLE
        n_folds = 5 if self.language == "fr" or len(self.held_out) else 2
        splits = NaturalFolds(per_relation, n_folds, repeats, grouped=True, seed=self.seed)
        outer = [self._on_held_out(run) for run in range(repeats)] if len(self.held_out) else []
        return NestedCV(X, examples, splits, outer)

    def probe_protocol(self) -> NestedCV:
        return self.protocol(block_table(self.blocks), self.natural)

    def in_her_proportions(self, predictions: pd.DataFrame) -> pd.DataFrame:
        """Each run's largest random draw of held-out examples in the proportions of Sporleder's sample."""
        if not len(self.held_out):
            return predictions
        tested = self.natural.iloc[self.held_out]
        scale = (tested["relation"].value_counts() / pd.Series(MANUAL_SAMPLE)).min()
        counts = {relation: round(count * scale) for relation, count in MANUAL_SAMPLE.items()}
        drawn = (
            own[own["id"].isin(tested["id"].iloc[draw(tested, counts, [self.seed, run, 3])])]
            for run, own in predictions.groupby("repeat")
        )
        return pd.concat(drawn, ignore_index=True)

    def _read_natural(self, encoder: Encoder) -> list[Reading]:
        # Apart, so that the trials and the test share the readings of the training documents.
        sides = self.natural.drop(self.held_out), self.natural.iloc[self.held_out]
        return [reading for side in sides if len(side) for reading in read(side, encoder)]

    def _on_held_out(self, run: int) -> Fold:
        training = self.natural.drop(self.held_out)
        return Fold(run, 0, draw(training, HALF_SAMPLE, [self.seed, run]), self.held_out)

    def _is_held_out(self, natural: pd.DataFrame) -> pd.Series:
        if self.language == "fr" or self.profile.own.natural:
            return pd.Series(False, natural.index)
        if self.profile.is_sample:
            return natural["doc"].isin(sorted({*natural["doc"]})[::SAMPLE_STRIDE])
        return ~natural["doc"].isin(training_documents())


def component_model() -> MaxEnt:
    """The components' total variance is one, far less than that of counts, so the penalty is lighter."""
    return MaxEnt(0.3)
