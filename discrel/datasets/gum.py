"""Which relations of GUM, and of its layer GDTB, are examples: pairs of the kind that Sporleder took."""

import re
from collections.abc import Container, Iterable
from dataclasses import replace

import pandas as pd

from discrel import cache
from discrel.corpora import gdtb, gum
from discrel.corpora.annotated import Link
from discrel.corpora.sources import SOURCES
from discrel.datasets.corpus import Corpus
from discrel.examples import examples_table
from discrel.mining.connectives import load_lexicon
from discrel.text.normalise import normalise_span


@cache.stage("natural")
def read(corpus: Corpus) -> pd.DataFrame:
    """Return the examples of the corpus's variant."""
    mined_connectives = load_lexicon(corpus.language).by_form
    source = "gdtb" if corpus.variant == "gdtb" else "gum"
    return examples_table(
        pair.example(source, relation, corpus.labels)
        for pair, relation in _pairs(corpus)
        if _is_in_variant(pair, corpus.variant, mined_connectives)
    )


def _is_in_variant(link: Link, variant: str, mined_connectives: Container[str]) -> bool:
    is_unmarked = not any(marker in mined_connectives for marker in link.markers)
    by_variant = {
        "annotated": True,
        "unmarked": is_unmarked,
        "causal-only": is_unmarked and link.label not in gum.NON_CAUSAL,
        "implicit": not link.markers,
        "gdtb": link.kind == "implicit",
    }
    return by_variant[variant]


@cache.stage("explicit")
def read_explicit(corpus: Corpus) -> pd.DataFrame:
    """Return the relations that have a connective, with that connective removed."""
    rows = []
    for pair, relation in _pairs(corpus):
        # Only GDTB says of what kind a relation is.
        is_explicit = not pair.kind or pair.kind == "explicit"
        if not (is_explicit and pair.marker_tokens):
            continue
        left = [token for token in pair.left if token not in pair.marker_tokens]
        right = [token for token in pair.right if token not in pair.marker_tokens]
        row = replace(pair, left=left, right=right).example("gum", relation, corpus.labels)
        for side in ("left", "right"):
            # "It is, however, late" leaves two commas.
            row[side] = normalise_span(str(row[side]).replace(",,", ""))
        rows.append(row)
    return examples_table(rows)


def training_documents(_: Corpus) -> set[str]:
    """Return the documents of GUM's own training split."""
    return {name for name, split in document_splits().items() if split == "train"}


def document_splits() -> dict[str, str]:
    """Return each document's split, from GUM's list with a heading for each."""
    listing = (SOURCES["gum"].folder() / "splits.md").read_text(encoding="utf-8")
    splits: dict[str, str] = {}
    for section in listing.split("## ")[1:]:
        splits |= dict.fromkeys(re.findall(r"GUM_\w+", section), section.split()[0])
    return splits


def _pairs(corpus: Corpus) -> list[tuple[Link, str]]:
    """Return the links that have one of our relations and make a pair of her kind, each with its relation."""
    links: Iterable[Link]
    if corpus.variant == "gdtb":
        links, relation_of = gdtb.gdtb_links(), gdtb.RELATION_OF
    else:
        links, relation_of = gum.gum_links(), gum.RELATION_OF
    pairs = []
    for link in links:
        pair = gum.as_sporleder_pair(link) if link.label in relation_of else None
        if pair:
            pairs.append((pair, relation_of[pair.label]))
    return pairs
