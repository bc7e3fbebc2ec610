"""A chapter's tables as LaTeX and its figures as PDF, for a paper of the user's.

A figure is named after its description, and a table after its section and its columns.
"""

import re
import shutil
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

import pandas as pd
from lxml import html
from nbformat import NotebookNode

from discrel.report import latex
from discrel.report.figures import pdf_name
from discrel.runner.destination import EXPORTS_INDEX

# In characters, of the words in a file's name.
_LONGEST_NAME = 72
# These columns name a table's lines. The others say what it shows.
_NAMING_COLUMNS = ("experiment", "language", "system", "relation", "setting")
_LOOSE_END = re.compile(r"( (a|an|and|for|in|of|on|the|to|with))+$")
_HEADING = re.compile(r"^#{2,} (.*)", re.MULTILINE)
_STATED_CLAIM = re.compile(r"\*\*(\w+)\. ")


class _Table(NamedTuple):
    """A table of the page, and a few words that say which one it is."""

    cells: pd.DataFrame
    description: str


def write_exports(notebook: NotebookNode, drawn: Path, origin: str, folder: Path) -> None:
    """Write the tables and figures of an executed notebook to `folder`, with an index of them.

    `drawn` is the folder that the notebook wrote to, and `origin` says which run that was.
    """
    index = [origin, "The tables need the LaTeX package booktabs.", ""]
    for number, table in enumerate(_tables(notebook), start=1):
        name = _file_name("table", number, table.description) + ".tex"
        text = latex.comment(origin) + latex.comment(table.description) + latex.tabular(table.cells)
        (folder / name).write_text(text, encoding="utf-8")
        index.append(f"{name}: {table.description}")
    for number, (pdf, description) in enumerate(_figures(notebook, drawn), start=1):
        name = _file_name("figure", number, description) + ".pdf"
        shutil.copyfile(pdf, folder / name)
        index.append(f"{name}: {description}")
    (folder / EXPORTS_INDEX).write_text("\n".join(index) + "\n", encoding="utf-8")


def _outputs(notebook: NotebookNode) -> Iterator[tuple[str, NotebookNode, dict[str, str]]]:
    """Yield each output by its media types, after the heading of its section and its cell."""
    section = ""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            section = [section, *_HEADING.findall(cell.source)][-1]
        for output in cell.get("outputs", ()):
            yield section, cell, output.get("data", {})


def _figures(notebook: NotebookNode, drawn: Path) -> Iterator[tuple[Path, str]]:
    """Yield each figure's PDF and its description. A drawing that `plots` did not make has no PDF."""
    for section, cell, by_type in _outputs(notebook):
        pdf = drawn / pdf_name(by_type.get("image/svg+xml", ""))
        if pdf.exists():
            yield pdf, cell.metadata.get("mystnb", {}).get("image", {}).get("alt", section)


def _tables(notebook: NotebookNode) -> Iterator[_Table]:
    """Yield the tables as the page shows them. One that follows a stated claim is that claim's evidence."""
    claim = None
    for section, _, by_type in _outputs(notebook):
        if "<table" in by_type.get("text/html", ""):
            for element in html.fromstring(by_type["text/html"]).find_class("results"):
                cells = _cells(element)
                shown = "; ".join(name for name in cells.columns if name not in _NAMING_COLUMNS)
                parts = [f"The evidence for claim {claim[1]}"] if claim else [section, shown]
                yield _Table(cells, ": ".join(part for part in parts if part))
        claim = _STATED_CLAIM.match(by_type.get("text/markdown", ""))


def _cells(table: html.HtmlElement) -> pd.DataFrame:
    """Read a table's texts. A figure and the notes below it go on one line."""
    header, *lines = ([" ".join(map(str, cell.itertext())) for cell in line] for line in table.iter("tr"))
    return pd.DataFrame(lines, columns=header)


def _file_name(kind: str, number: int, description: str) -> str:
    """Make a name that any file system and any LaTeX command takes. A description may hold a user's text."""
    without_accents = unicodedata.normalize("NFKD", description).encode("ascii", "ignore").decode()
    words = " ".join(re.findall(r"[a-z0-9]+", without_accents.lower().replace("'", "")))
    shortened = _LOOSE_END.sub("", shorten(words, _LONGEST_NAME, placeholder=""))
    return "-".join([kind, f"{number:02}", *shortened.split()])
