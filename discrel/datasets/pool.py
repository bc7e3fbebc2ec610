"""The artificial examples as a value: mined from the study's text or a user's, or read from their file."""

import logging
from collections.abc import Collection, Iterable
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
    shortlist: pd.DataFrame
    candidates: pd.DataFrame
    coverage: Coverage


@dataclass(frozen=True)
class Pool:
    """About `size` examples from the named `sources`, or from the user's `raw` text or `artificial` file.

    Its methods take the corpus that it goes with, whose labelling it follows and whose sentences it avoids.
    """

    language: Language
    size: int
    sources: tuple[str, ...] = ()
    raw: str = ""
    artificial: str = ""

    def examples(self, corpus: Corpus) -> pd.DataFrame:
        """They depend on no seed, and have the corpus's relations and no others."""
        self.require_relations(corpus)
        # One pool serves every file of a user's, and its parses with it.
        pool = self.whole(corpus.labels, () if corpus.path or self.artificial else corpus.sentences())
        if corpus.apart:
            pool = corpus.apart(corpus, pool)
        if corpus.path or not self.sources:
            pool = self._fitted_to(corpus, pool)
        return corpus.label_blind(pool) if corpus.variant == LABEL_BLIND else pool

    def whole(self, labels: str, held_out: Collection[str] = ()) -> pd.DataFrame:
        """All of them, with no corpus to fit. None is mined from a sentence whose letters are `held_out`."""
        if self.artificial:
            return own.read_artificial(self.artificial, labels)
        # Text order only renames some of the examples, so the text need not be mined again.
        as_mined = self.language.labels if labels == "text-order" else labels
        balanced = self.language.study["balanced_pool"]
        return relabelled(_draw(self._texts(as_mined), self.size, balanced, {*held_out}), labels)

    def candidates(self, corpus: Corpus) -> pd.DataFrame:
        """How many candidates all the raw text holds, by source, relation, connective and pattern."""
        if self.artificial:
            mined = own.read_artificial(self.artificial, corpus.labels)
            return mined.groupby(YIELD_KEYS).size().reset_index(name="candidates")
        return pd.concat([_scan(text).candidates for text in self._texts(corpus.labels)], ignore_index=True)

    def coverage(self, corpus: Corpus) -> Coverage:
        total = Coverage()
        for text in self._texts(corpus.labels):
            total.add(_scan(text).coverage)
        return total

    def lacks(self, corpus: Corpus) -> list[str]:
        """The relations of a user's natural examples that no artificial example can have."""
        if not corpus.path:
            return []
        relations: Iterable[str] = self.language.relations
        if self.artificial:
            relations = own.read_artificial(self.artificial, corpus.labels)["relation"]
        natural = own.read(corpus)["relation"]
        return list(natural[~natural.isin(relations)].unique())

    def require_text(self) -> None:
        if not (self.sources or self.raw or self.artificial):
            raise DiscrelError(
                f"The study has no raw text in {self.language.name}. Give your own as raw, or examples that "
                "are already mined as artificial."
            )

    def require_relations(self, corpus: Corpus) -> None:
        if missing := self.lacks(corpus):
            lack = f"no examples in {self.artificial}" if self.artificial else "no connectives"
            raise DiscrelError(
                f"{own.first_place(corpus, missing[0])}: the relation {missing[0]!r} has {lack}, and this "
                f"needs artificial examples of it. Map it to one of {', '.join(self.language.relations)} "
                "with -p mapping, or mine it with your own connectives and pass the result as -p artificial."
            )

    def _texts(self, labels: str) -> list[Text]:
        self.require_text()
        settings = self.language, load_lexicon(self.language), labels, self.size // 2
        return [Text(source, *settings) for source in self.sources or [Path(self.raw)]]

    def _fitted_to(self, corpus: Corpus, pool: pd.DataFrame) -> pd.DataFrame:
        coverage = self.coverage(corpus) if self.raw else None
        for warning in filter(None, [coverage.skipped, coverage.low_yield] if coverage else []):
            logging.getLogger("discrel").warning(f"{self.raw}: {warning}")
        natural = corpus.examples_to_avoid()
        relations = (corpus.examples() if corpus.path else natural)["relation"].unique()
        is_shared = shares_a_sentence(pool, corpus.sentences(), load_lexicon(self.language))
        pool = pool[pool["relation"].isin(relations) & ~is_shared & ~holds_a_span(pool, natural)].reset_index(
            drop=True
        )
        counts = pool["relation"].value_counts().reindex(relations, fill_value=0)
        if counts.min() < FEWEST_EXAMPLES:
            is_cut = self.raw and self.language.study["balanced_pool"]
            raise DiscrelError(
                f"{self.artificial or self.raw or 'The raw text'} gives {counts.min()} artificial examples "
                f"of {counts.idxmin()!r}, and each relation needs {FEWEST_EXAMPLES}."
                + (f" The {self.language.name} pool is cut to its rarest relation." if is_cut else "")
            )
        # A few long files cannot be split 80/10/10, so each of their examples then counts as a document.
        share = pool["doc"].value_counts(normalize=True).max()
        return pool.assign(doc=pool["id"]) if not self.sources and share > 1 / FEWEST_DOCUMENTS else pool


@cache.stage("scan")
def _scan(text: Text) -> Scan:
    source, language, lexicon, labels, keep = text
    passages = read_own(source, language) if isinstance(source, Path) else read_raw(source, language.code)
    coverage = Coverage()
    return Scan(*scan(passages, lexicon, labels, keep, coverage), coverage)


@cache.stage("pool")
def _draw(texts: list[Text], size: int, balanced: bool, held_out: set[str]) -> pd.DataFrame:
    shortlists = pd.concat(_scan(text).shortlist for text in texts)
    return draw_pool(shortlists, texts[0].lexicon, size, balanced=balanced, held_out=held_out)
