"""The part of a notebook that computes. All the rest only displays what that part recorded."""

import ast
from collections.abc import Iterator
from copy import copy

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from discrel.cache.code import (
    UnknownCodeError,
    bound_names,
    code_digest,
    imports,
    used_names,
    without_docstrings,
)

COMPUTE = "compute"


def has_tag(cell: NotebookNode, *tags: str) -> bool:
    return not {*tags}.isdisjoint(cell.metadata.get("tags", ()))


def computing_statements(notebook: NotebookNode) -> list[ast.stmt]:
    """The parameters, the cells tagged `compute`, and whatever else binds a name that those use."""
    cells = [
        cell
        for cell in notebook.cells
        if cell.cell_type == "code" and not has_tag(cell, "injected-parameters")
    ]
    is_tagged = any(has_tag(cell, COMPUTE) for cell in cells)
    computes = {
        statement: has_tag(cell, COMPUTE, "parameters") or not is_tagged
        for cell in cells
        for statement in _statements(cell)
    }
    while True:
        used = {name.partition(".")[0] for each in computes if computes[each] for name in used_names(each)}
        if not (added := [each for each in computes if not computes[each] and bound_names(each) & used]):
            return [each for each in computes if computes[each]]
        computes |= dict.fromkeys(added, True)


def computing_text(notebook: NotebookNode) -> str:
    """The same for two notebooks that differ only in prose, comments and display."""
    return "".join(map(without_docstrings, computing_statements(notebook)))


def package_digest(notebook: NotebookNode) -> str | None:
    """Of the code that its computing calls. None if some of that is a user's own module."""
    statements = computing_statements(notebook)
    imported = {name: target for each in statements for name, target in imports(each).items()}
    parts = (name.partition(".") for each in statements for name in used_names(each))
    called = {imported[name] + dot + attribute for name, dot, attribute in parts if name in imported}
    # Of the page, only its recording can change a result.
    called = {name for name in called if not name.startswith("discrel.runner.page")}
    try:
        return code_digest("discrel.report.recorder", "discrel.profiles", *sorted(called))
    except UnknownCodeError:
        return None


def _statements(cell: NotebookNode) -> Iterator[ast.stmt]:
    """With an import statement for each imported name."""
    for statement in ast.parse(TransformerManager().transform_cell(cell.source)).body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for name in statement.names:
                single = copy(statement)
                single.names = [name]
                yield single
        else:
            yield statement
