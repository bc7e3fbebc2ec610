"""What a parsed statement binds, imports and uses, and its text without all that cannot change a result."""

import ast
from collections.abc import Iterator

# The fields that hold the types in a function's signature.
_SIGNATURE_TYPES = {(ast.arg, "annotation"), (ast.FunctionDef, "returns")}


def bound_names(node: ast.AST) -> set[str]:
    """Return the names that a statement binds in its own scope."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return set(imports(node))
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    if isinstance(node, ast.comprehension):
        return set()
    names: set[str] = set()
    for child in ast.iter_child_nodes(node):
        names |= bound_names(child)
    return names


def imports(statement: ast.stmt) -> dict[str, str]:
    """Return the dotted name behind each name that is imported anywhere in a statement."""
    targets = {}
    for node in ast.walk(statement):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                targets[alias.asname or alias.name] = f"{node.module}.{alias.name}"
            elif alias.asname:
                targets[alias.asname] = alias.name
            else:
                # `import scipy.sparse` binds the name `scipy`.
                package = alias.name.partition(".")[0]
                targets[package] = package
    return targets


def used_names(node: ast.AST) -> Iterator[str]:
    """Yield the names in a statement. `gum.RELATION_OF` counts as one name, and not as the whole module."""
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        yield f"{node.value.id}.{node.attr}"
    elif isinstance(node, ast.Name):
        yield node.id
    else:
        for child in ast.iter_child_nodes(node):
            yield from used_names(child)


def without_docstrings(statement: ast.stmt) -> str:
    """Write out a statement without its comments, its docstrings and the types in its signatures.

    Unlike that of `ast.dump`, the text is the same under every version of Python.
    """
    return "" if _is_docstring(statement) else _dump(statement)


def _dump(value: object) -> str:
    if isinstance(value, list):
        return ",".join(_dump(item) for item in value if not _is_docstring(item))
    if isinstance(value, ast.Constant):
        return ascii(value.value)
    if not isinstance(value, ast.AST):
        return ascii(value)
    fields = []
    for name, field in ast.iter_fields(value):
        # Newer versions of Python add fields, which are empty in code that older ones can read.
        is_empty = field is None or field == []
        if not is_empty and (type(value), name) not in _SIGNATURE_TYPES:
            fields.append(f"{name}=[{_dump(field)}]")
    return f"{type(value).__name__}({','.join(fields)})"


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
