"""The notebooks that a book's Download and launch buttons give, which run from top to bottom.

A page is no such notebook: its cells are rearranged, and may be older than the package. This module is also a
Sphinx extension, which points the launch buttons at the source notebooks.
"""

from collections.abc import Sequence
from pathlib import Path
from posixpath import basename
from typing import TYPE_CHECKING, Any

import nbformat

from discrel.runner.chapters import CHAPTERS, Chapter
from discrel.runner.computing import code_cells, has_tag
from discrel.runner.destination import NOTEBOOK, place_of
from discrel.runner.executions import read_record
from discrel.runner.parameters import with_values

if TYPE_CHECKING:
    from sphinx.application import Sphinx

_HOW_TO_RUN = (
    "Run the cells from top to bottom, in an environment that has discrel. The parameters are those of the "
    'page that you downloaded this from. With `profile = "sample"`, the notebook needs no corpus and runs '
    "quickly, but its numbers are not findings."
)
# The theme adds its buttons at 501.
_AFTER_THE_THEME = 502


def write_notebooks(chapters: Sequence[Chapter], source: Path, site: Path) -> None:
    """Replace the copies of the pages that Sphinx offers for download, in a site built from `source`."""
    for chapter in chapters:
        place = place_of(NOTEBOOK, chapter)
        as_it_ran = chapter.given(read_record(source / place)["parameters"])
        nbformat.write(runnable_notebook(as_it_ran), site / "_sources" / place)


def runnable_notebook(chapter: Chapter) -> nbformat.NotebookNode:
    """Return the chapter's present notebook, with its parameters filled in and with no outputs."""
    notebook = nbformat.read(chapter.notebook, as_version=4)
    notebook.cells[0].source = f"# {chapter.title}\n\n{_HOW_TO_RUN}"
    for cell in code_cells(notebook):
        # The stored outputs are the sample's.
        cell.outputs = []
        cell.execution_count = None
        if has_tag(cell, "parameters"):
            cell.source = with_values(cell.source, chapter.parameters)
    return notebook


def setup(app: "Sphinx") -> None:
    """Register the extension."""
    app.connect("html-page-context", launch_the_source, priority=_AFTER_THE_THEME)


def launch_the_source(
    _app: "Sphinx", page: str, _template: str, context: dict[str, Any], _tree: object
) -> None:
    """Have a chapter's launch buttons open its source notebook, which is set to the sample."""
    for group in context["header_buttons"]:
        if group["label"] != "launch-buttons":
            continue
        chapter = CHAPTERS[basename(page)]
        # Twins share a notebook, and an address cannot set its parameters.
        settings = ", ".join(f"{name} = {value}" for name, value in chapter.parameters.items())
        for button in group["buttons"]:
            button["url"] = button["url"].replace(f"book/{page}.ipynb", f"notebooks/{chapter.notebook.name}")
            button["tooltip"] += ", on the sample" + (f". For this page, set {settings}" if settings else "")
