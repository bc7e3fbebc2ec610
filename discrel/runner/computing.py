"""The part of a notebook that computes. All the rest only displays what that part recorded."""

import ast
from collections.abc import Iterable, Iterator
from copy import copy

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from discrel.cache.code import UnknownCodeError, code_digest, source_digest
from discrel.cache.syntax import bound_names, imports, used_names, without_docstrings

COMPUTE = "compute"


def has_tag(cell: NotebookNode, *tags: str) -> bool:
    """Tell whether a cell has any of these tags."""
    return any(tag in cell.metadata.get("tags", ()) for tag in tags)


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """List a notebook's cells of code."""
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def computing_statements(notebook: NotebookNode) -> list[ast.stmt]:
    """List the parameters, the cells tagged `compute`, and whatever else binds a name that those use.

    In a notebook with no such tag, everything counts as computing.
    """
    cells = [cell for cell in code_cells(notebook) if not has_tag(cell, "injected-parameters")]
    is_untagged = not any(has_tag(cell, COMPUTE) for cell in cells)
    statements: list[ast.stmt] = []
    computing: set[ast.stmt] = set()
    for cell in cells:
        in_cell = list(_statements(cell))
        statements += in_cell
        if is_untagged or has_tag(cell, COMPUTE, "parameters"):
            computing.update(in_cell)

    # A statement that the computing needs may need further ones.
    added = set(computing)
    while added:
        needed = _variables_used(added)
        others = [statement for statement in statements if statement not in computing]
        added = {statement for statement in others if bound_names(statement) & needed}
        computing |= added
    return [statement for statement in statements if statement in computing]


def computing_text(notebook: NotebookNode) -> str:
    """Return a text that is the same for two notebooks which differ only in prose, comments and display."""
    return "".join(without_docstrings(statement) for statement in computing_statements(notebook))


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


def _variables_used(statements: Iterable[ast.stmt]) -> set[str]:
    variables = set()
    for statement in statements:
        for dotted_name in used_names(statement):
            variables.add(dotted_name.partition(".")[0])
    return variables


def _statements(cell: NotebookNode) -> Iterator[ast.stmt]:
    """Parse a cell. An import of several names is split, since the computing may use only some of them."""
    python = TransformerManager().transform_cell(cell.source)
    for statement in ast.parse(python).body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for name in statement.names:
                single = copy(statement)
                single.names = [name]
                yield single
        else:
            yield statement
