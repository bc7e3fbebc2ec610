"""A Sphinx extension that links each term of the glossary at its first use on a page."""

import re
from functools import cache
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

GLOSSARY = "guide/glossary"
_NO_LINK_INSIDE = (
    nodes.reference,
    nodes.literal,
    nodes.math,
    nodes.citation,
    addnodes.pending_xref,
    addnodes.desc,
)


class Glossary:
    """The terms that the glossary's page defines.

    Attributes
    ----------
    entry_of
        The number of each term's entry. An entry may define several terms, which then get one link in all.
    pattern
        It matches any term, also in the plural or with a small first letter.
    """

    def __init__(self, page: str) -> None:
        body = page.partition(":sorted:")[2].partition("```")[0]
        self.entry_of: dict[str, int] = {}
        for number, entry in enumerate(body.split("\n\n")):
            # An entry's terms stand at the start of their lines, and its definition is indented.
            for term in re.findall(r"^\S.*", entry, re.MULTILINE):
                self.entry_of[term] = number
        # The longest first, so that "cloze control" is not taken for "control".
        self._terms = sorted(self.entry_of, key=len, reverse=True)
        groups = [f"([{term[0]}{term[0].lower()}]{re.escape(term[1:])}s?)" for term in self._terms]
        self.pattern = re.compile(rf"(?<![\w+-])(?:{'|'.join(groups)})(?![\w+-])")

    def term_of(self, found: re.Match[str]) -> str:
        """Return the term that `pattern` has found, as the glossary spells it."""
        return self._terms[found.groups().index(found[0])]


def setup(app: Sphinx) -> None:
    """Register the extension."""
    app.connect("doctree-read", link_terms)


def link_terms(app: Sphinx, document: nodes.document) -> None:
    """Link the first use of each entry in the prose of a page that Sphinx has just read."""
    page = app.env.docname
    if page == GLOSSARY:
        return
    glossary = _parsed(Path(app.srcdir, f"{GLOSSARY}.md").read_text(encoding="utf-8"))
    linked_entries: set[int] = set()
    prose = [text for text in document.findall(nodes.Text) if _is_prose(text)]
    for text in prose:
        pieces: list[nodes.Node] = []
        position = 0
        for found in glossary.pattern.finditer(text):
            term = glossary.term_of(found)
            if glossary.entry_of[term] in linked_entries:
                continue
            linked_entries.add(glossary.entry_of[term])
            pieces += [nodes.Text(text[position : found.start()]), _link(found[0], term, page)]
            position = found.end()
        if pieces:
            text.parent.replace(text, [*pieces, nodes.Text(text[position:])])


@cache
def _parsed(page: str) -> Glossary:
    return Glossary(page)


def _link(words: str, term: str, page: str) -> addnodes.pending_xref:
    shown = nodes.inline("", words, classes=["term"])
    return addnodes.pending_xref("", shown, refdomain="std", reftype="term", reftarget=term, refdoc=page)


def _is_prose(text: nodes.Text) -> bool:
    """Tell whether a text is in a paragraph, and in nothing that a link would spoil."""
    is_in_paragraph = False
    ancestor = text.parent
    while ancestor is not None:
        if isinstance(ancestor, _NO_LINK_INSIDE):
            return False
        if isinstance(ancestor, nodes.paragraph):
            is_in_paragraph = True
        ancestor = ancestor.parent
    return is_in_paragraph
