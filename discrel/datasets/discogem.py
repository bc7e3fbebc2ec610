"""DiscoGeM's examples, and the mined ones that may train a model for them."""

import html
import re

import pandas as pd

from discrel import cache
from discrel.corpora.discogem import SITTING, discogem_examples, discogem_rows, documents
from discrel.corpora.sources import SOURCES
from discrel.datasets.corpus import Corpus
from discrel.datasets.overlap import holds_a_span
from discrel.mining.connectives import load_lexicon

WIKIPEDIA = "wikipedia-en"


@cache.stage("natural")
def read(corpus: Corpus) -> pd.DataFrame:
    """Return the examples of the corpus's one variant."""
    return discogem_examples(discogem_rows(), load_lexicon(corpus.language).split)


def apart(corpus: Corpus, mined: pd.DataFrame) -> pd.DataFrame:
    """Keep the mined examples of its relations that share no sitting, article or span with it."""
    natural = corpus.examples()
    names = set(documents(discogem_rows()))
    sittings = mined["doc"].str.extract(f"({SITTING})")[0]
    is_shared = sittings.isin(names)
    if (mined["source"] == WIKIPEDIA).any():
        is_shared |= mined["doc"].map(_article_titles()).isin(names)
    is_kept = mined["relation"].isin(natural["relation"]) & ~is_shared & ~holds_a_span(mined, natural)
    return mined[is_kept].reset_index(drop=True)


def shares_a_document(mined: pd.DataFrame) -> pd.Series:
    """Tell which mined examples come from one of DiscoGeM's sittings or articles."""
    names = mined["doc"].str.extract(f"({SITTING})")[0]
    if (mined["source"] == WIKIPEDIA).any():
        names = names.fillna(mined["doc"].map(_article_titles()))
    return names.isin(set(documents(discogem_rows())))


@cache.stage("titles")
def _article_titles() -> dict[str, str]:
    """Return the title of each Wikipedia article, by its `doc`."""
    titles = {}
    for path in SOURCES[WIKIPEDIA].glob("*"):
        text = path.read_text(encoding="utf-8")
        for number, title in re.findall(r'<doc id="(\d+)".* title="(.*)">', text):
            titles[f"{WIKIPEDIA}/{number}"] = html.unescape(title)
    return titles
