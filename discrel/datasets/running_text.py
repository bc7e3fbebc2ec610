"""GDTB's pairs as `predict` meets them in running text, under the eight relations."""

from collections.abc import Iterator

import pandas as pd

from discrel import cache
from discrel.corpora.annotated import Link, read_conllu
from discrel.corpora.pdtb import read_pdtb, relation_of
from discrel.corpora.sources import SOURCES
from discrel.datasets.gum import document_splits

# The relations with no connective that the Penn Discourse Treebank's own evaluations use.
IMPLICIT_KINDS = ("implicit", "entrel", "norel")


@cache.stage("running-text")
def gdtb_pairs() -> pd.DataFrame:
    """Return GDTB's relations between two adjacent sentences, which are given whole, or within one.

    The columns are `id`, `doc`, `split`, `left`, `right`, `inter_sentential`, `relation` and `rel_type`,
    which is GDTB's kind of relation in lower case. A pair with several senses has a row for each.
    """
    gum = SOURCES["gum"].folder()
    splits = document_splits()
    rows = []
    for path in SOURCES["gdtb"].glob("gold/00/GUM_*"):
        # The Reddit documents have underscores for text.
        if "_reddit_" in path.name:
            continue
        document = read_conllu(gum / "dep" / f"{path.name}.conllu")[path.name]
        for row in _pairs(read_pdtb(path, document)):
            rows.append({"doc": path.name, "split": splits[path.name], **row})
    return pd.DataFrame(rows)


def _pairs(links: Iterator[Link]) -> Iterator[dict[str, object]]:
    for link in links:
        document = link.document
        left_sentence = document.sentence_of[link.left[-1]]
        right_sentence = document.sentence_of[link.right[0]]
        if right_sentence == left_sentence + 1:
            left, right = (
                document.text(document.sentences[left_sentence]),
                document.text(document.sentences[right_sentence]),
            )
        elif right_sentence == left_sentence and link.left[-1] < link.right[0]:
            left, right = document.text(link.left), document.text(link.right)
        else:
            continue
        yield {
            "id": link.id,
            "left": left,
            "right": right,
            "inter_sentential": right_sentence != left_sentence,
            "relation": relation_of(link.label),
            "rel_type": link.kind,
        }
