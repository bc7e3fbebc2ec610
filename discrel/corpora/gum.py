"""English natural examples: GUM's eRST relations, mapped to Sporleder's five."""

import re
from collections.abc import Iterator
from dataclasses import replace

from discrel.corpora.annotated import Link, read_conllu
from discrel.corpora.rsd import read_rsd
from discrel.corpora.sources import SOURCES

# Reddit's text is masked, and the others are unscripted speech.
LEFT_OUT_GENRES = ("reddit", "conversation", "vlog", "podcast")
RELATION_OF = {
    "adversative-antithesis": "contrast",
    "adversative-concession": "contrast",
    "adversative-contrast": "contrast",
    "causal-cause": "explanation",
    "explanation-evidence": "explanation",
    "explanation-justify": "explanation",
    "causal-result": "result",
    "joint-list": "continuation",
    "joint-other": "continuation",
    "restatement-partial": "summary",
    "restatement-repetition": "summary",
}
NON_CAUSAL = ("explanation-evidence", "explanation-justify")


def gum_links(*, secondary: bool = False) -> Iterator[Link]:
    """Every annotated relation of the genres that the study uses."""
    source = SOURCES["gum"]
    for path in source.glob("*.rsd"):
        if path.stem.split("_")[1] not in LEFT_OUT_GENRES:
            document = read_conllu(source.folder() / "dep" / f"{path.stem}.conllu")[path.stem]
            yield from read_rsd(path, document, secondary=secondary)


def training_documents() -> set[str]:
    """The documents of GUM's own training split."""
    splits = (SOURCES["gum"].folder() / "splits.md").read_text(encoding="utf-8")
    return set(re.findall(r"GUM_\w+", splits.partition("## train")[2].partition("##")[0]))


def as_sporleder_pair(link: Link) -> Link | None:
    """Two clauses of a sentence or two adjacent whole sentences, each with a verb; or else None."""
    if link.sentence_gap == 0 and link.has_verbs:
        left, right = link.whole_units or (link.left, link.right)
        return replace(link, left=left, right=right)
    if link.sentence_gap == 1:
        sentences, sentence_of = link.document.sentences, link.document.sentence_of
        link = replace(
            link, left=sentences[sentence_of[link.left[0]]], right=sentences[sentence_of[link.right[0]]]
        )
        return link if link.has_verbs else None
    return None
