"""A Sphinx extension that links each term of the glossary at its first use on a page."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes

GLOSSARY = "guide/glossary"
NO_LINK_INSIDE = (nodes.reference, nodes.literal, nodes.math, addnodes.pending_xref, addnodes.desc)


@cache
def entries(page: str) -> list[list[str]]:
    """For each entry of the glossary's source, the terms that it defines."""
    body = page.partition(":sorted:")[2].partition("```")[0]
    return [own for block in body.split("\n\n") if (own := re.findall(r"^\S.*", block, re.MULTILINE))]


def link_terms(app: Any, document: nodes.document) -> None:
    if app.env.docname == GLOSSARY:
        return
    waiting = entries(Path(app.srcdir, f"{GLOSSARY}.md").read_text(encoding="utf-8"))
    entry_of = {term: own for own in waiting for term in own}
    # The longest first, so that "cloze control" is not taken for "control".
    terms = sorted(entry_of, key=len, reverse=True)
    spelt = (f"([{term[0]}{term[0].lower()}]{re.escape(term[1:])}s?)" for term in terms)
    pattern, linked = re.compile(rf"(?<![\w+-])(?:{'|'.join(spelt)})(?![\w+-])"), []
    for text in [each for each in document.findall(nodes.Text) if _is_prose(each)]:
        pieces: list[nodes.Node] = []
        end = 0
        for found in pattern.finditer(text):
            if entry_of[term := terms[(found.lastindex or 1) - 1]] not in linked:
                linked.append(entry_of[term])
                target = {"refdomain": "std", "reftype": "term", "reftarget": term, "refdoc": app.env.docname}
                link = addnodes.pending_xref("", nodes.inline("", found[0], classes=["term"]), **target)
                pieces += [nodes.Text(text[end : found.start()]), link]
                end = found.end()
        if pieces:
            text.parent.replace(text, [*pieces, nodes.Text(text[end:])])


def _is_prose(node: nodes.Node) -> bool:
    around = []
    while node := node.parent:
        around.append(node)
    return any(isinstance(each, nodes.paragraph) for each in around) and not any(
        isinstance(each, (*NO_LINK_INSIDE, nodes.citation)) for each in around
    )


def setup(app: Any) -> None:
    app.connect("doctree-read", link_terms)
