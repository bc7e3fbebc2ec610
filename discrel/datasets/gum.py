"""Which relations of GUM, and of its layer GDTB, are examples: pairs of the kind that Sporleder took."""

import re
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
    unambiguous = load_lexicon(corpus.language).by_form

    def is_wanted(link: Link) -> bool:
        is_unmarked = not any(marker in unambiguous for marker in link.markers)
        return {
            "annotated": True,
            "unmarked": is_unmarked,
            "causal-only": is_unmarked and link.label not in gum.NON_CAUSAL,
            "implicit": not link.markers,
            "gdtb": link.kind == "implicit",
        }[corpus.variant]

    source = "gdtb" if corpus.variant == "gdtb" else "gum"
    return examples_table(
        pair.example(source, relation, corpus.labels) for pair, relation in _pairs(corpus) if is_wanted(pair)
    )


@cache.stage("explicit")
def read_explicit(corpus: Corpus) -> pd.DataFrame:
    rows = []
    for pair, relation in _pairs(corpus):
        # Only GDTB says of what kind a relation is.
        if pair.marker_tokens and pair.kind in ("", "explicit"):
            left, right = (
                [at for at in unit if at not in pair.marker_tokens] for unit in (pair.left, pair.right)
            )
            row = replace(pair, left=left, right=right).example("gum", relation, corpus.labels)
            # "It is, however, late" leaves two commas.
            rows.append(
                row | {side: normalise_span(str(row[side]).replace(",,", "")) for side in ("left", "right")}
            )
    return examples_table(rows)


def training_documents(_: Corpus) -> set[str]:
    splits = (SOURCES["gum"].folder() / "splits.md").read_text(encoding="utf-8")
    return set(re.findall(r"GUM_\w+", splits.partition("## train")[2].partition("##")[0]))


def _pairs(corpus: Corpus) -> list[tuple[Link, str]]:
    is_gdtb = corpus.variant == "gdtb"
    links, relation_of = (
        (gdtb.gdtb_links(), gdtb.RELATION_OF) if is_gdtb else (gum.gum_links(), gum.RELATION_OF)
    )
    pairs = (gum.as_sporleder_pair(link) for link in links if link.label in relation_of)
    return [(pair, relation_of[pair.label]) for pair in pairs if pair]
