"""GDTB: a layer over GUM in the Penn Discourse Treebank's style, mapped to Sporleder's five relations."""

from collections.abc import Iterator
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
    """The relations whose sense is in `RELATION_OF`. GDTB locates no connective, so eRST's are lent to it."""
    folder = SOURCES["gum"].folder() / "rst" / "gdtb" / "disrpt"
    for name, group in groupby(gum_links(secondary=True), lambda link: link.document.name):
        trees = list(group)
        for link in read_rels(folder / f"{name}.rels", {name: trees[0].document}):
            if sense := next(filter(link.label.startswith, RELATION_OF), None):
                across = (each for each in trees if each.left[0] in link.left and each.right[0] in link.right)
                marked = [each for each in across if each.markers]
                tokens = frozenset(token for each in marked for token in each.marker_tokens)
                # The arrow is the same in every row. Only the connective tells "Because A, B" from the rest.
                is_preposed = link.kind == "explicit" and bool(tokens) and tokens <= {*link.left}
                yield replace(
                    link,
                    label=sense,
                    direction="backward" if is_preposed and sense.endswith("reason") else "forward",
                    markers=tuple(marker for each in marked for marker in each.markers),
                    marker_tokens=tokens,
                )
