"""What a chapter says of its twins, which are the same notebook on other data."""

import re
from collections.abc import Sequence
from pathlib import Path

import nbformat

from discrel.runner.chapters import Chapter
from discrel.runner.computing import code_cells, has_tag
from discrel.runner.destination import NOTEBOOK, place_of
from discrel.runner.quotes import unbroken

# An answer opens with its conclusion in bold. Failing that, its first sentence is taken.
_CONCLUSION = re.compile(r"\*\*[^*]+\.\*\*|.+?\.(?=\s|$)")


def twins_answers(chapter: Chapter, chapters: Sequence[Chapter], folder: Path) -> list[nbformat.NotebookNode]:
    """Return a cell for each twin among a book's `chapters`, with a link and the conclusion in `folder`."""
    cells = []
    for twin in chapters:
        if twin.notebook != chapter.notebook or twin.name == chapter.name:
            continue
        conclusion = _conclusion(nbformat.read(folder / place_of(NOTEBOOK, twin), as_version=4))
        if conclusion:
            text = f"The same experiment in [{twin.data_name}]({twin.name}.ipynb): {unbroken(conclusion)}"
            # The first tag puts it after the chapter's own answer, and the second keeps it in an appendix.
            cells.append(nbformat.v4.new_markdown_cell(text, metadata={"tags": ["answer", "lead-in"]}))
    return cells


def _conclusion(notebook: nbformat.NotebookNode) -> str | None:
    """Return the opening of an executed notebook's answer, if it has one."""
    for cell in code_cells(notebook):
        if not has_tag(cell, "answer"):
            continue
        for output in cell.outputs:
            if opening := _CONCLUSION.match(output.get("data", {}).get("text/markdown", "")):
                return opening[0].replace("**", "")
    return None
