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
    """Return every relation of the genres that the study uses. `secondary` adds the edges across a tree."""
    trees = SOURCES["gum"].folder() / "rst" / "dependencies"
    links = []
    for document in _documents():
        links += read_rsd(trees / f"{document.name}.rsd", document, secondary=secondary)
    return links


@cache.stage("documents")
def _documents() -> list[Document]:
    documents = []
    for path in SOURCES["gum"].glob("*.conllu"):
        genre = path.stem.split("_")[1]
        if genre not in LEFT_OUT_GENRES:
            documents.append(read_conllu(path)[path.stem])
    return documents


def as_sporleder_pair(link: Link) -> Link | None:
    """Widen a link to two clauses of a sentence, or to two adjacent sentences.

    Return None if its units are further apart, or if one has no verb.
    """
    if link.sentence_gap == 0 and link.has_verbs:
        left, right = link.whole_units or (link.left, link.right)
        return replace(link, left=left, right=right)
    if link.sentence_gap == 1:
        document = link.document
        widened = replace(
            link,
            left=document.sentences[document.sentence_of[link.left[0]]],
            right=document.sentences[document.sentence_of[link.right[0]]],
        )
        return widened if widened.has_verbs else None
    return None
