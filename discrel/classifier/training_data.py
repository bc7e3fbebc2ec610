"""The examples that `train` learns from: annotated, mined and unlabelled."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from discrel.classifier.pair_reader import implicit_examples
from discrel.datasets import Pool, choose_data
from discrel.datasets.overlap import holds_a_span
from discrel.datasets.pool import FEWEST_EXAMPLES
from discrel.datasets.short_examples import MOST_FOR_MEANS, short_mined
from discrel.datasets.study import level_paragraphs
from discrel.errors import DiscrelError
from discrel.examples import examples_table, mined_id
from discrel.languages import Language
from discrel.profiles import PROFILES

MOST_UNLABELLED = 2_000
# Each kind of example, and its `part` in the table that the engine takes.
PARTS = {"annotated": "natural", "mined": "train", "unlabelled": "unlabelled"}


class Sourced(NamedTuple):
    """Examples of one kind, and the names of their sources."""

    examples: pd.DataFrame
    sources: Sequence[str]

    def description(self) -> dict[str, object]:
        """Return what a model's file says of them, which is no text and no folder of the user's."""
        relations = self.examples["relation"]
        return {
            "source": ", ".join(Path(source).name for source in self.sources),
            "examples": len(self.examples),
            "by relation": relations[relations != ""].value_counts().sort_index().to_dict(),
        }


class TrainingData:
    """The examples of each kind, gathered step by step."""

    def __init__(self, annotated: Sourced) -> None:
        self._annotated = annotated.examples
        self._kinds = {"annotated": annotated}

    def add_mined(self, pool: Pool) -> None:
        """Add the whole pool, which must have every annotated relation."""
        self._kinds["mined"] = _mined_examples(pool, self._annotated, every_relation=True)

    def add_for_prior(self, pool: Pool, files: Sequence[Path], profile: str, seed: int) -> None:
        """Add what `SelfTrainedPrior` takes: some short mined examples, and unlabelled pairs."""
        pool.require_text()
        pairs, sources = _unlabelled_pairs(files, pool, profile)
        # A fold must not meet its own test examples among the unlabelled ones.
        is_annotated = pairs["id"].isin(_pair_ids(self._annotated))

        mined = _mined_examples(pool, self._annotated, every_relation=self._annotated.empty)
        size = min(PROFILES[profile].encoded, MOST_FOR_MEANS)
        self._kinds["mined"] = Sourced(short_mined(mined.examples, size, seed), mined.sources)
        self._kinds["unlabelled"] = Sourced(pairs[~is_annotated], sources)

    @property
    def sees_position(self) -> bool:
        """False for a file that marks no position, whose pairs would all seem to lie within a sentence."""
        examples = self._kinds["mined"].examples if self._annotated.empty else self._annotated
        return bool(examples["inter_sentential"].any())

    def examples(self) -> pd.DataFrame:
        """Return all the examples in one table."""
        parts = [sourced.examples.assign(part=PARTS[kind]) for kind, sourced in self._kinds.items()]
        table = pd.concat(parts, ignore_index=True)
        if not self.sees_position:
            table["inter_sentential"] = True
        return level_paragraphs(table)

    def description(self) -> dict[str, object]:
        """Describe each kind of which there are examples."""
        return {kind: sourced.description() for kind, sourced in self._kinds.items() if len(sourced.examples)}


def sample_of_pairs(files: Iterable[Path], language: Language, size: int = MOST_UNLABELLED) -> pd.DataFrame:
    """Draw up to `size` distinct pairs from tables or raw text, as examples with no relation."""
    return _lowest_digests(implicit_examples(list(files), language), size)


def _mined_examples(pool: Pool, annotated: pd.DataFrame, *, every_relation: bool) -> Sourced:
    """Return the pool's examples of the annotated relations or, with no annotation, of its own."""
    mined = pool.whole(pool.language.labels)
    name = str(pool.artificial or pool.raw or "The raw text")
    counts = mined["relation"].value_counts()
    wanted = set(annotated["relation"])
    if not wanted:
        wanted = set(counts.index)
        if pool.sources:
            # The book measures its method without the rare summaries.
            wanted.discard("summary")
    if len(wanted) < 2:
        raise DiscrelError(f"{name} must give mined examples of two relations or more.")

    lacking = sorted(relation for relation in wanted if counts.get(relation, 0) < FEWEST_EXAMPLES)
    if lacking and every_relation:
        raise DiscrelError(
            f"{name} gives {counts.get(lacking[0], 0)} mined examples of {lacking[0]!r}, "
            f"and each relation needs {FEWEST_EXAMPLES}."
        )
    is_kept = mined["relation"].isin(wanted.difference(lacking)) & ~holds_a_span(mined, annotated)
    return Sourced(mined[is_kept].reset_index(drop=True), pool.sources or [name])


def _unlabelled_pairs(files: Sequence[Path], pool: Pool, profile: str) -> Sourced:
    """Sample the files' pairs, or else the raw text's, or else those of the study's annotated corpus."""
    language = pool.language
    if not files and pool.raw:
        files = [Path(pool.raw)]
    if files:
        return Sourced(sample_of_pairs(files, language), [str(path) for path in files])
    if not language.study["corpus"]:
        return Sourced(examples_table([]), [])

    corpus, _ = choose_data(language, profile)
    # Where the strictest variant only deletes words, it would be unlike the text to be labelled.
    variant = corpus.variants[0] if language.study["label_blind"] else corpus.strictest
    pairs = corpus.choose(variant).examples().assign(relation="")
    source = "sample" if PROFILES[profile].is_sample else corpus.name
    return Sourced(_lowest_digests([pairs], MOST_UNLABELLED), [source])


def _lowest_digests(batches: Iterable[pd.DataFrame], size: int) -> pd.DataFrame:
    """Keep the pairs with the lowest digests: a random sample that needs only one batch in memory."""
    kept = examples_table([])
    for batch in batches:
        candidates = pd.concat([kept, batch.assign(id=_pair_ids(batch))])
        kept = candidates.drop_duplicates("id").sort_values("id").head(size)
    return examples_table(kept.assign(doc=kept["id"]))


def _pair_ids(pairs: pd.DataFrame) -> list[str]:
    return [mined_id(left, right) for left, right in zip(pairs["left"], pairs["right"], strict=True)]
