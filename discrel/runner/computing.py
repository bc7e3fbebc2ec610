"""The part of a notebook that computes. All the rest only displays what that part recorded."""

import ast
from collections.abc import Iterator
from copy import copy

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from discrel.cache.code import UnknownCodeError, code_digest, source_digest
from discrel.cache.syntax import bound_names, imports, used_names, without_docstrings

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
    """Digest the code that the computing calls, and its libraries' versions. None if any is a user's."""
    try:
        return code_digest(*_called_names(notebook))
    except UnknownCodeError:
        return None


def package_source_digest(notebook: NotebookNode) -> str | None:
    """Do as `package_digest`, but leave out the versions, so that every machine gives the same digest."""
    try:
        return source_digest(*_called_names(notebook))
    except UnknownCodeError:
        return None


def _called_names(notebook: NotebookNode) -> list[str]:
    """List the dotted names of the imported things that the computing uses."""
    statements = computing_statements(notebook)
    imported: dict[str, str] = {}
    for statement in statements:
        imported |= imports(statement)
    called = set()
    for statement in statements:
        for used in used_names(statement):
            name, dot, attribute = used.partition(".")
            if name in imported:
                called.add(imported[name] + dot + attribute)
    # Of the page, only its recording can change a result.
    called = {name for name in called if not name.startswith("discrel.runner.page")}
    return ["discrel.report.recorder", "discrel.profiles", *sorted(called)]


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
