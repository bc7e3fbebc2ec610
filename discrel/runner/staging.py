"""An executed notebook as a page of the book: its answer first, its code folded, and no prose twice."""

import ast
import re
from collections.abc import Collection, Mapping
from itertools import pairwise

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from discrel.report.verdicts import firmness_in_words
from discrel.runner.chapters import Chapter
from discrel.runner.computing import COMPUTE, code_cells, has_tag
from discrel.runner.defaults import used_values
from discrel.runner.notebooks import number_cells
from discrel.runner.parameters import Value, with_values
from discrel.runner.quotes import Quotes, unbroken

# The words on the button that unfolds a cell, by its tag.
PROMPTS = {
    "parameters": {"code_prompt_show": "Show the parameters that made this page"},
    "hide-cell": {"code_prompt_show": "Show the numbers"},
    COMPUTE: {"code_prompt_show": "Show the experiment", "code_prompt_hide": "Hide it"},
}
_FOLDING_TAGS = ("hide-input", "hide-cell", "remove-input", "remove-cell", "show-input")
_CHAPTER_LINK = re.compile(
    r"\[(?P<words>[^][]*)\]\((?:\.\./chapters/)?(?P<chapter>[\w-]+)\.ipynb(?:#[^)]*)?\)"
)
_FINDINGS_LINK = re.compile(r"\[(?P<words>[^][]*)\]\(\.\./findings/[^)]*\)")
_STATED_VERDICT = re.compile(r"\*\*(?P<claim>\w+)\. .* Verdict: \*\*\w+\*\*\.")
# What a twin keeps of its prose. The limits are all prose, so their heading goes too.
_KEPT_LINE = re.compile(r"^#+ (?!Limits$).*|^To rerun this chapter:$", re.MULTILINE)


def as_page(notebook: NotebookNode, chapter: Chapter, quotes: Quotes, *, is_rerun: bool) -> NotebookNode:
    """Rearrange an executed notebook for its readers, in place, and return it."""
    record = notebook.metadata.pop("discrel", {})
    notebook.cells[0].source = f"# {chapter.title}"
    for cell in code_cells(notebook):
        _fold(cell)
        _finish_outputs(cell, quotes)
        if has_tag(cell, "parameters"):
            cell.source = _with_used_values(cell.source, record.get("parameters", {}), chapter)
    if chapter.twin_of and not is_rerun:
        notebook.cells = _without_prose(notebook.cells, chapter.twin_of)
    notebook.cells = _answer_first(notebook.cells)
    # The banner of a rerun is a warning, and stays on top.
    if not is_rerun:
        notebook.cells = _settings_last(notebook.cells)
    number_cells(notebook)
    return notebook


def without_absent_links(markdown: str, present: Collection[str]) -> str:
    """Turn each link to a page that a rerun does not have into its words. `present` names its chapters."""

    def link_or_words(link: re.Match[str]) -> str:
        return link[0] if link["chapter"] in present else link["words"]

    return _FINDINGS_LINK.sub(r"\g<words>", _CHAPTER_LINK.sub(link_or_words, markdown))


def unlink_absent(notebook: NotebookNode, present: Collection[str]) -> None:
    """Apply `without_absent_links` to a notebook's prose, in place."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = without_absent_links(cell.source, present)


def _fold(cell: NotebookNode) -> None:
    """Hide a cell's code behind a button, unless its tags already say how to show it."""
    if not has_tag(cell, *_FOLDING_TAGS):
        cell.metadata.setdefault("tags", []).append("hide-input")
    for tag, prompts in PROMPTS.items():
        if has_tag(cell, tag):
            cell.metadata["mystnb"] = prompts


def _finish_outputs(cell: NotebookNode, quotes: Quotes) -> None:
    for output in cell.outputs:
        by_type = output.get("data", {})
        for media_type in ("text/html", "text/markdown"):
            if media_type in by_type:
                by_type[media_type] = unbroken(_with_firmness(by_type[media_type], quotes))


def _with_firmness(text: str, quotes: Quotes) -> str:
    """Add to a bare verdict what other chapters' choices make of it, which its own cannot know."""
    stated = _STATED_VERDICT.fullmatch(text)
    standing = quotes.standing(stated["claim"]) if stated else None
    return f"{text} {firmness_in_words(standing)}" if standing else text


def _with_used_values(source: str, given: Mapping[str, Value], chapter: Chapter) -> str:
    """Put the values that made the page into its parameters cell, whose defaults may not be today's."""
    declared = {
        ast.unparse(statement.targets[0]): ast.literal_eval(statement.value)
        for statement in ast.parse(source).body
        if isinstance(statement, ast.Assign)
    }
    used = used_values({**declared, **given}, chapter).settable
    return with_values(source, {name: value for name, value in used.items() if value != declared.get(name)})


def _start_of_prose(cells: list[NotebookNode]) -> int:
    """Return the position of the first prose after the title. The parameters and the banner lie between."""
    return next(position for position in range(1, len(cells)) if cells[position].cell_type == "markdown")


def _answer_first(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Move the cells tagged `answer`, which must run after the computing, to before the first section."""
    answers = [cell for cell in cells if has_tag(cell, "answer")]
    if not answers:
        return cells
    others = [cell for cell in cells if not has_tag(cell, "answer")]
    start = _start_of_prose(others)
    # The opening cell holds the question, and may run on into the first section.
    question, heading_mark, section = f"\n{others[start].source}".partition("\n## ")
    opening = list(answers)
    if question.strip():
        opening.insert(0, new_markdown_cell(question))
    if heading_mark:
        opening.append(new_markdown_cell(heading_mark + section))
    return others[:start] + opening + others[start + 1 :]


def _settings_last(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Move the parameters and the banner to the end, so that the page opens with its question."""
    start = _start_of_prose(cells)
    title, settings, body = cells[0], cells[1:start], cells[start:]
    return [title, *body, *settings]


def _without_prose(cells: list[NotebookNode], main_chapter: str) -> list[NotebookNode]:
    """Keep only a twin's results, with their headings and the cells tagged `lead-in`."""
    start = _start_of_prose(cells)
    notice = (
        f"This appendix gives the results of {{doc}}`{main_chapter}` on other data. That chapter explains "
        "the question, the method and the limits."
    )
    kept = [*cells[:start], new_markdown_cell(notice)]
    for cell in cells[start:]:
        if cell.cell_type == "markdown" and not has_tag(cell, "lead-in"):
            cell.source = "\n\n".join(_KEPT_LINE.findall(cell.source))
        if cell.source:
            kept.append(cell)
    return _without_empty_sections(kept)


def _without_empty_sections(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Drop each heading that has nothing to show before the next one."""
    shown = [cell for cell in cells if not has_tag(cell, COMPUTE, "answer")]
    empty = [cell for cell, following in pairwise(shown) if _is_heading(cell) and _is_heading(following)]
    return [cell for cell in cells if cell not in empty]


def _is_heading(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and cell.source.startswith("## ")
