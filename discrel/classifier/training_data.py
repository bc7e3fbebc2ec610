"""The examples that `train` learns from: annotated, mined and unlabelled."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from discrel.classifier.pairs import as_examples, is_masked, read_pairs
from discrel.datasets import Pool, choose_data
from discrel.datasets.overlap import holds_a_span
from discrel.datasets.pool import FEWEST_EXAMPLES
from discrel.datasets.study import level_paragraphs
from discrel.errors import DiscrelError
from discrel.examples import examples_table, mined_id
from discrel.languages import Language
from discrel.profiles import PROFILES
from discrel.studies.short_examples import MOST_FOR_MEANS, short_mined

MOST_UNLABELLED = 2_000
# Each kind of example, and its `part` in the table.
PARTS = {"annotated": "natural", "mined": "train", "unlabelled": "unlabelled"}


class TrainingData:
    """The examples of each kind, with the names of their sources."""

    def __init__(self, annotated: pd.DataFrame, path: str) -> None:
        self.annotated = annotated
        self._tables, self._sources = {"annotated": annotated}, {"annotated": [path]}

    def add_mined(self, pool: Pool, *, partial: bool = False) -> None:
        self._tables["mined"] = _mined_examples(pool, self.annotated, partial=partial)
        self._sources["mined"] = [*pool.sources] or [pool.artificial or pool.raw]

    def add_for_prior(self, pool: Pool, files: Sequence[str], profile: str) -> None:
        """What `SelfTrainedPrior` takes: some short mined examples, and unlabelled pairs."""
        pool.require_text()
        pairs, sources = _unlabelled_pairs(files, pool, profile)
        self.add_mined(pool, partial=True)
        self._tables["mined"] = short_mined(
            self._tables["mined"], min(PROFILES[profile].encoded, MOST_FOR_MEANS)
        )
        # Or a fold would meet its own test examples among them.
        is_annotated = pairs["id"].isin([*map(mined_id, self.annotated["left"], self.annotated["right"])])
        self._tables["unlabelled"], self._sources["unlabelled"] = pairs[~is_annotated], sources

    @property
    def sees_position(self) -> bool:
        """A file that marks no position must not teach the model that all its pairs lie within a sentence."""
        return bool(self._tables["annotated" if len(self.annotated) else "mined"]["inter_sentential"].any())

    def examples(self) -> pd.DataFrame:
        table = pd.concat(
            [own.assign(part=PARTS[kind]) for kind, own in self._tables.items()], ignore_index=True
        )
        table["inter_sentential"] |= not self.sees_position
        return level_paragraphs(table)

    def description(self) -> dict[str, Any]:
        """It holds no text, and no folder of the user's."""
        return {
            kind: {
                "source": ", ".join(Path(each).name for each in self._sources[kind]),
                "examples": len(own),
                "by relation": own["relation"][own["relation"] != ""].value_counts().sort_index().to_dict(),
            }
            for kind, own in self._tables.items()
            if len(own)
        }


def annotated_examples(language: Language, path: str, mapping: str, variant: str) -> pd.DataFrame:
    if not path:
        return examples_table([])
    examples = choose_data(language, "quick", variant, natural=path, mapping=mapping)[0].examples()
    if (relations := examples["relation"].nunique()) < 2:
        raise DiscrelError(f"{path} needs examples of two relations or more, and has {relations}.")
    return examples


def _mined_examples(pool: Pool, annotated: pd.DataFrame, *, partial: bool) -> pd.DataFrame:
    """Of the annotated relations, if there are any. Unless `partial`, none of those may be left without."""
    mined = pool.whole(pool.language.labels)
    counts = mined["relation"].value_counts()
    # The book measures its method without the rare summaries.
    wanted = {*annotated["relation"]} or {*counts.index} - ({"summary"} if pool.sources else set())
    enough = {*counts.index[counts >= FEWEST_EXAMPLES]} & wanted
    if (lacking := wanted - enough) and not (partial and len(annotated)):
        raise DiscrelError(
            f"{pool.artificial or pool.raw or 'The raw text'} gives {counts.get(min(lacking), 0)} mined "
            f"examples of {min(lacking)!r}, and each relation needs {FEWEST_EXAMPLES}."
        )
    if len(wanted) < 2:
        raise DiscrelError(
            f"{pool.artificial or pool.raw} must give mined examples of two relations or more."
        )
    return mined[mined["relation"].isin(enough) & ~holds_a_span(mined, annotated)].reset_index(drop=True)


def _unlabelled_pairs(files: Sequence[str], pool: Pool, profile: str) -> tuple[pd.DataFrame, list[str]]:
    """A sample of the files' pairs, or else of the raw text's or the study's corpus's, and its source."""
    language = pool.language
    if files := files or [pool.raw] * bool(pool.raw):
        batches = (batch for name in files for batch in read_pairs(Path(name), language))
        return _sample(as_examples(each[~is_masked(each)]) for each in batches), [*files]
    if not language.study["corpus"]:
        return examples_table([]), []
    corpus, _ = choose_data(language, profile)
    examples = corpus.choose(
        corpus.variants[0] if language.study["label_blind"] else corpus.strictest
    ).examples()
    return _sample([examples.assign(relation="")]), ["sample" if profile == "sample" else corpus.name]


def _sample(batches: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Those with the lowest digests, which needs neither a seed nor all of them in memory."""
    kept = examples_table([])
    for batch in batches:
        ids = [*map(mined_id, batch["left"], batch["right"])]
        kept = (
            pd.concat([kept, batch.assign(id=ids)]).drop_duplicates("id").sort_values("id")[:MOST_UNLABELLED]
        )
    return examples_table(kept.assign(doc=kept["id"]))
