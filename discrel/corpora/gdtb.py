"""GDTB: a layer over GUM in the Penn Discourse Treebank's style, mapped to Sporleder's five relations."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from discrel.corpora.annotated import Link
from discrel.corpora.disrpt import read_rels
from discrel.corpora.gum import gum_links
from discrel.corpora.sources import SOURCES

RELATION_OF = {
    "comparison.contrast": "contrast",
    "comparison.concession": "contrast",
    "cmparison.concession": "contrast",
    "contingency.cause.reason": "explanation",
    "contingency.cause.result": "result",
    "expansion.conjunction": "continuation",
    "expansion.equivalence": "summary",
}


def gdtb_links() -> Iterator[Link]:
    """Yield the relations whose sense is in `RELATION_OF`, with that sense as their label."""
    folder = SOURCES["gum"].folder() / "rst" / "gdtb" / "disrpt"
    for name, group in groupby(gum_links(secondary=True), lambda link: link.document.name):
        erst_links = list(group)
        for link in read_rels(folder / f"{name}.rels", {name: erst_links[0].document}):
            senses = [sense for sense in RELATION_OF if link.label.startswith(sense)]
            if senses:
                yield _with_connectives(replace(link, label=senses[0]), erst_links)


def _with_connectives(link: Link, erst_links: Sequence[Link]) -> Link:
    """Lend a link the connectives that eRST has between its arguments, since GDTB locates none."""
    markers: list[str] = []
    tokens: set[int] = set()
    for other in erst_links:
        if other.markers and other.left[0] in link.left and other.right[0] in link.right:
            markers += other.markers
            tokens |= other.marker_tokens
    # The arrow is the same in every row. Only the connective tells "Because A, B" from the rest.
    is_preposed = link.kind == "explicit" and bool(tokens) and tokens.issubset(link.left)
    direction = "backward" if is_preposed and link.label.endswith("reason") else "forward"
    return replace(link, direction=direction, markers=tuple(markers), marker_tokens=frozenset(tokens))
