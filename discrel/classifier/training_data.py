"""The examples that a system of the study learns from: annotated, mined and unlabelled."""

from collections.abc import Collection, Sequence
from pathlib import Path

import pandas as pd

from discrel.classifier.annotations import Annotations
from discrel.classifier.provenance import provenance
from discrel.classifier.unlabelled import apart_from, pairs_of_files, sample_of_pairs
from discrel.datasets import Pool, choose_data
from discrel.datasets.overlap import holds_a_span
from discrel.datasets.pool import FEWEST_EXAMPLES
from discrel.datasets.short_examples import short_mined
from discrel.datasets.study import level_paragraphs
from discrel.errors import DiscrelError
from discrel.languages import Language
from discrel.profiles import PROFILES

MOST_UNLABELLED = 2_000
# Each kind of example, and its `part` in the table that the engine takes.
PARTS = {"annotated": "natural", "mined": "train", "unlabelled": "unlabelled"}


class TrainingData:
    """The examples of each kind, gathered step by step.

    Attributes
    ----------
    description : dict
        The sources and counts of each kind of which there are examples.
    """

    def __init__(self, annotations: Annotations, relations: Collection[str] | None) -> None:
        self._annotations = annotations
        self._relations = set(relations or annotations.labels)
        self._tables: dict[str, pd.DataFrame] = {}
        self.description: dict[str, object] = {}
        self._add("annotated", annotations.examples, [annotations.source])

    def add_mined(self, pool: Pool) -> None:
        """Add the whole pool, which must have every relation."""
        self._add("mined", self._mined(pool, may_lack=set()), _sources(pool))

    def add_short_mined(self, pool: Pool, size: int, seed: int, *, keeps_position: bool = False) -> None:
        """Add a sample of short mined examples. A relation that is annotated need not have any.

        Whether each joins two sentences is drawn anew, unless it `keeps_position`.
        """
        mined = self._mined(pool, may_lack=self._annotations.labels)
        drawn = short_mined(mined, size, seed)
        if keeps_position:
            drawn["inter_sentential"] = drawn["id"].map(mined.set_index("id")["inter_sentential"])
        self._add("mined", drawn, _sources(pool))

    def add_unlabelled(self, files: Sequence[Path], language: Language, profile: str) -> None:
        """Add the user's blank rows and the files' pairs or, without any, those of the study's corpus."""
        tables, sources = [], []
        if len(self._annotations.blank):
            tables.append(self._annotations.blank)
            sources.append(self._annotations.source)
        if files:
            tables.append(pairs_of_files(files, language, MOST_UNLABELLED))
            sources += map(str, files)
        if not tables and language.study["corpus"]:
            corpus, _ = choose_data(language, profile)
            # Where the strictest variant deletes words, it is unlike the text to be labelled.
            variant = corpus.variants[0] if language.study["label_blind"] else corpus.strictest
            tables.append(corpus.choose(variant).examples())
            sources.append("sample" if PROFILES[profile].is_sample else corpus.name)
        pairs = sample_of_pairs(tables, MOST_UNLABELLED)
        self._add("unlabelled", apart_from(pairs, self._annotations.examples), sources)

    @property
    def sees_position(self) -> bool:
        """False for a file that marks no position, whose pairs would all seem to lie within a sentence."""
        examples = self._tables["annotated" if self._annotations.labels else "mined"]
        return bool(examples["inter_sentential"].any())

    def examples(self) -> pd.DataFrame:
        """Return all the examples in one table."""
        parts = [examples.assign(part=PARTS[kind]) for kind, examples in self._tables.items()]
        table = pd.concat(parts, ignore_index=True)
        if not self.sees_position:
            table["inter_sentential"] = True
        return level_paragraphs(table)

    def _add(self, kind: str, examples: pd.DataFrame, sources: Sequence[str]) -> None:
        self._tables[kind] = examples
        if len(examples):
            self.description[kind] = provenance(examples, sources)

    def _mined(self, pool: Pool, may_lack: set[str]) -> pd.DataFrame:
        """Return the pool's examples of the wanted relations, apart from the annotated ones' sentences."""
        mined = pool.whole(pool.language.labels)
        name = pool.artificial or pool.raw or "The raw text"
        counts = mined["relation"].value_counts()
        wanted = self._relations or set(counts.index)
        if not self._relations and pool.sources:
            # The book measures its methods without the rare summaries.
            wanted.discard("summary")
        if len(wanted) < 2:
            raise DiscrelError(f"{name} must give mined examples of two relations or more.")

        lacking = {relation for relation in wanted if counts.get(relation, 0) < FEWEST_EXAMPLES}
        if lacking - may_lack:
            relation = min(lacking - may_lack)
            raise DiscrelError(
                f"{name} gives {counts.get(relation, 0)} mined examples of {relation!r}, "
                f"and each relation needs {FEWEST_EXAMPLES}."
            )
        is_kept = mined["relation"].isin(wanted - lacking) & ~holds_a_span(mined, self._annotations.examples)
        return mined[is_kept].reset_index(drop=True)


def _sources(pool: Pool) -> Sequence[str]:
    return pool.sources or [str(pool.artificial or pool.raw)]
