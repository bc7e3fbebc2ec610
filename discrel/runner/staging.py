"""An executed notebook as a page of the book: its answer first, its code folded, and no prose twice."""

import json
import re
from collections.abc import Collection
from copy import deepcopy
from itertools import pairwise

import nbformat
from nbformat import NotebookNode

from discrel.runner.chapters import CHAPTERS, Chapter
from discrel.runner.computing import COMPUTE, has_tag
from discrel.runner.quotes import Quotes, unbroken

PROMPTS = {
    "parameters": {"code_prompt_show": "Show the parameters that made this page"},
    "hide-cell": {"code_prompt_show": "Show the numbers"},
    COMPUTE: {"code_prompt_show": "Show the experiment", "code_prompt_hide": "Hide it"},
}
_CHAPTER_LINK = re.compile(r"\[([^][]*)\]\(([\w-]+)\.ipynb(?:#[^)]*)?\)")


def as_page(notebook: NotebookNode, chapter: Chapter, quotes: Quotes, *, is_rerun: bool) -> NotebookNode:
    parameters = notebook.metadata.pop("discrel", {}).get("parameters", {})
    notebook.cells[0].source = f"# {chapter.title}"
    for cell in (each for each in notebook.cells if each.cell_type == "code"):
        if not has_tag(cell, "hide-input", "hide-cell", "remove-input", "remove-cell", "show-input"):
            cell.metadata.setdefault("tags", []).append("hide-input")
        for tag in filter(lambda tag: has_tag(cell, tag), PROMPTS):
            cell.metadata["mystnb"] = PROMPTS[tag]
        if has_tag(cell, "parameters"):
            cell.source = _with_values(cell.source, parameters)
        for data in (output.get("data", {}) for output in cell.outputs):
            for kind in data.keys() & {"text/html", "text/markdown"}:
                data[kind] = unbroken(_with_firmness(data[kind], quotes))
    if chapter.twin_of and not is_rerun:
        notebook.cells = _without_prose(notebook.cells, CHAPTERS[chapter.twin_of])
    notebook.cells = _answer_first(notebook.cells)
    if not is_rerun:
        notebook.cells = _settings_last(notebook.cells)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
    return notebook


def unlink_absent(notebook: NotebookNode, present: Collection[str]) -> None:
    """A rerun has only some chapters. A link to any other becomes its words."""
    for cell in (each for each in notebook.cells if each.cell_type == "markdown"):
        cell.source = _CHAPTER_LINK.sub(lambda link: link[0] if link[2] in present else link[1], cell.source)


def _with_values(source: str, parameters: dict[str, object]) -> str:
    """A parameters cell, with the run's values in place of the notebook's defaults."""

    def line(found: re.Match[str]) -> str:
        value = parameters.get(found[1])
        return (
            found[0]
            if value is None
            else f"{found[1]} = {json.dumps(value, ensure_ascii=False)}{found[2] or ''}"
        )

    return re.sub(r"^(\w+) = .*?(  # .*)?$", line, source, flags=re.MULTILINE)


def _with_firmness(text: str, quotes: Quotes) -> str:
    """A chapter knows its own verdicts, but not what the chapter on robustness makes of them."""
    stated = re.fullmatch(r"\*\*(\w+)\. .* Verdict: \*\*\w+\*\*\.", text)
    return f"{text} {quotes.firmness(stated[1])}".strip() if stated else text


def _answer_first(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The cells tagged `answer` must run after the computing, but are read before the first section."""
    answers, rest = (
        [cell for cell in cells if has_tag(cell, "answer") == wanted] for wanted in (True, False)
    )
    if not answers:
        return cells
    at = next(at for at, cell in enumerate(rest) if at and cell.cell_type == "markdown")
    question, heading, section = f"\n{rest[at].source}".partition("\n## ")
    before, after = (
        [nbformat.v4.new_markdown_cell(text)] * bool(text.strip()) for text in (question, heading + section)
    )
    return [*rest[:at], *before, *answers, *after, *rest[at + 1 :]]


def _settings_last(cells: list[NotebookNode]) -> list[NotebookNode]:
    """A published page opens with its question. The banner of a rerun is a warning, and stays on top."""
    at = next(at for at, cell in enumerate(cells) if at and cell.cell_type == "markdown")
    return [cells[0], *cells[at:], *cells[1:at]]


def _without_prose(cells: list[NotebookNode], main: Chapter) -> list[NotebookNode]:
    """Only the results stay, with their headings and the cells tagged `lead-in`."""
    first = next(at for at, cell in enumerate(cells) if at and cell.cell_type == "markdown")
    notice = (
        f"This appendix gives the results of {{doc}}`{main.name}` on other data. That chapter explains the "
        "question, the method and the limits."
    )
    kept = [*cells[:first], nbformat.v4.new_markdown_cell(notice)]
    for cell in map(deepcopy, cells[first:]):
        if cell.cell_type == "markdown" and not has_tag(cell, "lead-in"):
            headings = re.findall(r"^#+ (?!Limits$).*|^To rerun this chapter:$", cell.source, re.MULTILINE)
            cell.source = "\n\n".join(headings)
        kept += [cell] * bool(cell.source)
    shown = (cell for cell in kept if not has_tag(cell, COMPUTE, "answer"))
    empty = [cell for cell, later in pairwise(shown) if _is_heading(cell) and _is_heading(later)]
    return [cell for cell in kept if cell not in empty]


def _is_heading(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and cell.source.startswith("## ")
