"""English natural examples: GUM's eRST relations, mapped to Sporleder's five."""

from dataclasses import replace

from discrel import cache
from discrel.corpora.annotated import Document, Link, read_conllu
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


def gum_links(*, secondary: bool = False) -> list[Link]:
    """Every annotated relation of the genres that the study uses."""
    trees = SOURCES["gum"].folder() / "rst" / "dependencies"
    return [
        link
        for each in _documents()
        for link in read_rsd(trees / f"{each.name}.rsd", each, secondary=secondary)
    ]


@cache.stage("documents")
def _documents() -> list[Document]:
    paths = (
        path for path in SOURCES["gum"].glob("*.conllu") if path.stem.split("_")[1] not in LEFT_OUT_GENRES
    )
    return [read_conllu(path)[path.stem] for path in paths]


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
