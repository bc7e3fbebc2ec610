"""A Sphinx extension that puts the right page first for searches that the full text answers badly.

Sphinx's search drops numbers, as in "Table 5", and ranks all pages that hold a word alike. But it ranks a
main entry of the index above them all, so this adds such entries.
"""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

_NUMBERED = re.compile(r"\b(?P<kind>Table|Figure)s? (?P<numbers>\d+(?:(?:, | and )\d+)*)")


def setup(app: Sphinx) -> None:
    """Register the extension, and its setting: for each page, the words that should find it."""
    app.add_config_value("search_words", {}, "env")
    app.connect("doctree-read", add_entries)


def add_entries(app: Sphinx, document: nodes.document) -> None:
    """Enter a page under its search words, and each section under the papers' tables that it answers."""
    for word in app.config.search_words.get(app.env.docname, ()):
        _add_entry(document, word, anchor="")
    for section in list(document.findall(nodes.section)):
        for name in numbered_names(" / ".join(_labels(section))):
            _add_entry(document, name, anchor=section["ids"][0])


def numbered_names(text: str) -> list[str]:
    """List the tables and figures that a text names.

    Examples
    --------
    >>> numbered_names("Our five runs, for her Tables 5 and 6")
    ['Table 5', 'Table 6']
    """
    names = []
    for found in _NUMBERED.finditer(text):
        names += [f"{found['kind']} {number}" for number in re.findall(r"\d+", found["numbers"])]
    return names


def _labels(section: nodes.section) -> list[str]:
    """Return a section's heading, and the first cell of each line of its own tables."""
    labels = [section[0].astext()]
    for child in section.children:
        if isinstance(child, nodes.table):
            labels += [line[0].astext() for line in child.findall(nodes.row)]
    return labels


def _add_entry(document: nodes.document, words: str, anchor: str) -> None:
    document.append(addnodes.index(entries=[("single", words, anchor, "main", None)]))
