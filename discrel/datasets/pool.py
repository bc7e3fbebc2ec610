"""The artificial examples as a value: mined from the study's text or a user's, or read from their file."""

import logging
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from discrel import cache
from discrel.corpora.own_text import read_own
from discrel.corpora.raw_sources import read_raw
from discrel.datasets import own
from discrel.datasets.corpus import LABEL_BLIND, Corpus
from discrel.datasets.overlap import holds_a_span
from discrel.errors import DiscrelError
from discrel.examples import relabelled
from discrel.languages import Language
from discrel.mining.connectives import Lexicon, load_lexicon
from discrel.mining.coverage import Coverage
from discrel.mining.pool import YIELD_KEYS, draw_pool, scan, shares_a_sentence

# The artificial examples are split 80/10/10, by document.
FEWEST_EXAMPLES = 30
FEWEST_DOCUMENTS = 30


class Text(NamedTuple):
    """A source's name or a user's path, and how to scan it."""

    source: str | Path
    language: Language
    lexicon: Lexicon
    labels: str
    keep: int


class Scan(NamedTuple):
    """What one text yields: the examples that may enter a pool, the counts of all, and what was read."""

    shortlist: pd.DataFrame
    candidates: pd.DataFrame
    coverage: Coverage


@dataclass(frozen=True)
class Pool:
    """The artificial examples of one language.

    Its methods take the corpus that it goes with, whose labelling it follows and whose sentences it avoids.

    Parameters
    ----------
    language : Language
        The language whose connectives are mined.
    size : int
        About how many examples to draw.
    sources : tuple of str
        The names of the study's texts to mine.
    raw : str, optional
        The path of a user's text, to mine in place of those.
    artificial : str, optional
        The path of examples that are already mined, in place of any text.

    Examples
    --------
    >>> from discrel.datasets import choose_data
    >>> corpus, pool = choose_data("fr", "sample")
    >>> sorted(set(pool.examples(corpus)["relation"]))
    ['continuation', 'contrast', 'explanation', 'result']
    """

    language: Language
    size: int
    sources: tuple[str, ...] = ()
    raw: str | None = None
    artificial: str | None = None

    def examples(self, corpus: Corpus) -> pd.DataFrame:
        """Return the examples for a corpus. They depend on no seed, and have its relations and no others."""
        self.require_relations(corpus)
        # For a user's files the overlap goes afterwards, so that one pool and its parses serve them all.
        held_out = () if corpus.path or self.artificial else corpus.sentences()
        mined = self.whole(corpus.labels, held_out)
        if corpus.apart:
            mined = corpus.apart(corpus, mined)
        if corpus.path or not self.sources:
            mined = self._fitted_to(corpus, mined)
        if corpus.variant == LABEL_BLIND:
            mined = corpus.label_blind(mined)
        return mined

    def whole(self, labels: str, held_out: Collection[str] = ()) -> pd.DataFrame:
        """Return the examples for no corpus. None is mined from a sentence whose letters are `held_out`."""
        if self.artificial:
            return own.read_artificial(self.artificial, labels)
        # Text order only renames some of the examples, so the text need not be mined again.
        labels_as_mined = self.language.labels if labels == "text-order" else labels
        balanced = self.language.study["balanced_pool"]
        return relabelled(_draw(self._texts(labels_as_mined), self.size, balanced, set(held_out)), labels)

    def candidates(self, corpus: Corpus) -> pd.DataFrame:
        """Count the candidates in all the raw text, by source, relation, connective and pattern."""
        if self.artificial:
            mined = own.read_artificial(self.artificial, corpus.labels)
            return mined.groupby(YIELD_KEYS).size().reset_index(name="candidates")
        return pd.concat([_scan(text).candidates for text in self._texts(corpus.labels)], ignore_index=True)

    def coverage(self, corpus: Corpus) -> Coverage:
        """Return how much of the raw text the miner read, and how much it skipped."""
        total = Coverage()
        for text in self._texts(corpus.labels):
            total.add(_scan(text).coverage)
        return total

    def lacks(self, corpus: Corpus) -> list[str]:
        """Return the relations of a user's natural examples that no artificial example can have."""
        if not corpus.path:
            return []
        if self.artificial:
            available = set(own.read_artificial(self.artificial, corpus.labels)["relation"])
        else:
            available = set(self.language.relations)
        return [relation for relation in own.read(corpus)["relation"].unique() if relation not in available]

    def require_text(self) -> None:
        """Refuse a pool that has neither text to mine nor mined examples."""
        if not (self.sources or self.raw or self.artificial):
            raise DiscrelError(
                f"The study has no raw text in {self.language.name}. Give your own as raw, or examples that "
                "are already mined as artificial."
            )

    def require_relations(self, corpus: Corpus) -> None:
        """Refuse a corpus with a relation that the pool `lacks`."""
        missing = self.lacks(corpus)
        if missing:
            lack = f"no examples in {self.artificial}" if self.artificial else "no connectives"
            raise DiscrelError(
                f"{own.first_place(corpus, missing[0])}: the relation {missing[0]!r} has {lack}, and this "
                f"needs artificial examples of it. Map it to one of {', '.join(self.language.relations)} "
                "with -p mapping, or mine it with your own connectives and pass the result as -p artificial."
            )

    def _texts(self, labels: str) -> list[Text]:
        self.require_text()
        sources: list[str | Path] = list(self.sources)
        if not sources and self.raw:
            sources = [Path(self.raw)]
        lexicon = load_lexicon(self.language)
        return [Text(source, self.language, lexicon, labels, keep=self.size // 2) for source in sources]

    def _fitted_to(self, corpus: Corpus, mined: pd.DataFrame) -> pd.DataFrame:
        """Cut a pool to the corpus's relations and to other text, where either of the two is a user's."""
        if self.raw:
            self._warn_of_coverage(corpus)
        avoided = corpus.examples_to_avoid()
        in_use = own.read(corpus) if corpus.path else avoided
        relations = list(in_use["relation"].unique())
        is_shared = shares_a_sentence(mined, corpus.sentences(), load_lexicon(self.language))
        is_kept = mined["relation"].isin(relations) & ~is_shared & ~holds_a_span(mined, avoided)
        mined = mined[is_kept].reset_index(drop=True)
        self._require_enough(mined, relations)

        # A few long files cannot be split 80/10/10, so each of their examples then counts as a document.
        largest_share = mined["doc"].value_counts(normalize=True).max()
        if not self.sources and largest_share > 1 / FEWEST_DOCUMENTS:
            return mined.assign(doc=mined["id"])
        return mined

    def _warn_of_coverage(self, corpus: Corpus) -> None:
        coverage = self.coverage(corpus)
        for warning in (coverage.skipped, coverage.low_yield):
            if warning:
                logging.getLogger("discrel").warning(f"{self.raw}: {warning}")

    def _require_enough(self, mined: pd.DataFrame, relations: list[str]) -> None:
        counts = mined["relation"].value_counts().reindex(relations, fill_value=0)
        if counts.min() < FEWEST_EXAMPLES:
            message = (
                f"{self.artificial or self.raw or 'The raw text'} gives {counts.min()} artificial examples "
                f"of {counts.idxmin()!r}, and each relation needs {FEWEST_EXAMPLES}."
            )
            if self.raw and self.language.study["balanced_pool"]:
                message += f" The {self.language.name} pool is cut to its rarest relation."
            raise DiscrelError(message)


@cache.stage("scan")
def _scan(text: Text) -> Scan:
    if isinstance(text.source, Path):
        passages = read_own(text.source, text.language)
    else:
        passages = read_raw(text.source, text.language.code)
    coverage = Coverage()
    shortlist, candidates = scan(passages, text.lexicon, text.labels, text.keep, coverage)
    return Scan(shortlist, candidates, coverage)


@cache.stage("pool")
def _draw(texts: list[Text], size: int, balanced: bool, held_out: set[str]) -> pd.DataFrame:
    shortlists = pd.concat(_scan(text).shortlist for text in texts)
    return draw_pool(shortlists, texts[0].lexicon, size, balanced=balanced, held_out=held_out)
