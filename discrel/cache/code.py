"""A digest of the code that a name can reach: parsed, so that comments and docstrings count for nothing."""

import ast
import hashlib
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import metadata
from pathlib import Path

import yaml

from discrel import HOMES

PACKAGE = Path(__file__).parents[1]
# The libraries whose version can move a result, by the name that imports them.
_NUMBERS = "numpy scipy pandas pyarrow numba statsmodels matplotlib seaborn torch transformers"
_TEXT = "spacy snowballstemmer lxml conllu openpyxl"
LIBRARIES = {name: name for name in f"{_NUMBERS} {_TEXT}".split()} | {"sklearn": "scikit-learn"}
# These decide no result.
_PLUMBING = ("discrel.cache", "discrel.parallel", "discrel.errors", "discrel.drafts")
_AT_IMPORT = {path: path.stat().st_mtime_ns for path in PACKAGE.rglob("*.py")}


class UnknownCodeError(Exception):
    """No digest can vouch for this code: it is a user's own, or was edited after it was imported."""


def code_digest(*names: str) -> str:
    """Of the definitions with these dotted names, all that they use, and their libraries' versions."""
    for name in names:
        if name.partition(".")[0] not in ("discrel", *LIBRARIES, *sys.stdlib_module_names):
            raise UnknownCodeError(name)
    digest, files = _reach(names)
    if any(not path.exists() or path.stat().st_mtime_ns != _AT_IMPORT.get(path) for path in files):
        raise UnknownCodeError(*names)
    return digest


def bound_names(node: ast.AST) -> set[str]:
    """Those that a statement binds in its own scope."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {*imports(node)}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    children = () if isinstance(node, ast.comprehension) else ast.iter_child_nodes(node)
    return {name for child in children for name in bound_names(child)}


def imports(statement: ast.stmt) -> dict[str, str]:
    """The dotted name behind each name that is imported anywhere in a statement."""
    found: dict[str, str] = {}
    for node in ast.walk(statement):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            found |= {each.asname or each.name: prefix + each.name for each in node.names}
    return found


def used_names(node: ast.AST) -> Iterator[str]:
    """`gum.RELATION_OF` counts as that one name, and not as the whole module."""
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        yield f"{node.value.id}.{node.attr}"
    elif isinstance(node, ast.Name):
        yield node.id
    else:
        for child in ast.iter_child_nodes(node):
            yield from used_names(child)


def without_docstrings(statement: ast.stmt) -> str:
    def is_code(node: ast.stmt) -> bool:
        return not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))

    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.body = [*filter(is_code, node.body)]
    return ast.dump(statement) if is_code(statement) else ""


@cache
def _reach(names: tuple[str, ...]) -> tuple[str, set[Path]]:
    texts, files, seen, waiting = set(), set(), set(), [*names]
    while waiting:
        if (name := waiting.pop()) in seen or name.startswith(_PLUMBING):
            continue
        seen.add(name)
        if (library := name.partition(".")[0]) != "discrel":
            texts.add(_version(library))
            continue
        if (member := name.removeprefix("discrel.")).partition(".")[0] in HOMES:
            name = f"{HOMES[member.partition('.')[0]]}.{member}"
        path, module, member = _locate(name)
        text, used = _definition(path, module, member)
        texts.add(text)
        files.add(path)
        waiting += used
    return hashlib.sha256(repr(sorted(texts - {""})).encode()).hexdigest(), files


@cache
def _locate(name: str) -> tuple[Path, str, str]:
    """The file and name of the longest module that starts a dotted name, and the rest of that name."""
    parts = name.split(".")
    for length in range(len(parts), 0, -1):
        stem = PACKAGE.parent.joinpath(*parts[:length])
        for path in (stem / "__init__.py", stem.with_suffix(".py")):
            if path in _AT_IMPORT:
                return path, ".".join(parts[:length]), ".".join(parts[length:])
    raise UnknownCodeError(name)


@cache
def _definition(path: Path, module: str, member: str) -> tuple[str, list[str]]:
    """The text of a module's member, or of all the module, and the dotted names that it uses."""
    name, dot, attribute = member.partition(".")
    statements = _statements(path)
    if not name:
        return "", [f"{module}.{each}" for each in statements if each]
    if name not in statements:
        return "", []
    texts, used = [], []
    for statement in statements[name]:
        if isinstance(statement, ast.Import | ast.ImportFrom | ast.If) and name in imports(statement):
            return "", [imports(statement)[name] + dot + attribute]
    for statement in [*statements[name], *statements[""]]:
        names = {*used_names(statement)}
        texts += [without_docstrings(statement), *(_data(path, statement) if "__file__" in names else ())]
        used += [*imports(statement).values(), *(f"{module}.{each}" for each in names)]
    return "".join(texts), used


@cache
def _statements(path: Path) -> dict[str, list[ast.stmt]]:
    """By the name that they bind. Those that bind none may affect any, and go under the empty name."""
    found: dict[str, list[ast.stmt]] = {"": []}
    for statement in ast.parse(path.read_bytes()).body:
        for name in bound_names(statement) or [""]:
            found.setdefault(name, []).append(statement)
    return found


def _data(module: Path, statement: ast.stmt) -> Iterable[str]:
    """The files beside a module that a statement names or, if it names none, all the data files there."""
    named = {node.value for node in ast.walk(statement) if isinstance(node, ast.Constant)}
    beside = sorted(path for path in module.parent.iterdir() if path.suffix != ".py")
    for path in [each for each in beside if each.name in named] or filter(Path.is_file, beside):
        for file in sorted(filter(Path.is_file, path.rglob("*"))) or [path]:
            content = file.read_bytes()
            yield repr(yaml.safe_load(content) if file.suffix == ".yml" else content)


@cache
def _version(library: str) -> str:
    try:
        return f"{library} {metadata.version(LIBRARIES[library])}"
    except (KeyError, metadata.PackageNotFoundError):
        return ""
