"""A digest of all the code that a name can reach.

Starting from a dotted name, we find its definition in the package's source, then the definitions of the
names that it uses, and so on. Nothing is imported. The types in a signature are followed too, since they
lead to the methods that a function calls on its arguments.
"""

import ast
import hashlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from discrel.cache.libraries import is_dependency, library_version
from discrel.cache.syntax import bound_names, imports, used_names, without_docstrings

PACKAGE = Path(__file__).parents[1]
# These modules decide no result.
_PLUMBING = ("discrel.cache", "discrel.drafts", "discrel.errors", "discrel.parallel", "discrel.protocols")
_MODIFIED_AT_IMPORT = {path: path.stat().st_mtime_ns for path in PACKAGE.rglob("*.py")}


class UnknownCodeError(Exception):
    """No digest can vouch for this code: it is a user's own, or was edited after it was imported."""


class _Reach(NamedTuple):
    """All that some names depend on."""

    source_digest: str
    files: set[Path]
    libraries: set[str]


class _Definition(NamedTuple):
    """The text of a module's member, and the dotted names that it uses."""

    text: str
    uses: list[str]


def code_digest(*names: str) -> str:
    """Digest the definitions with these dotted names, all that they use, and their libraries' versions."""
    reach = _checked_reach(names)
    versions = [library_version(library) for library in reach.libraries]
    return _digest([reach.source_digest, *versions])


def source_digest(*names: str) -> str:
    """Digest the same code and data files as `code_digest`, but no version. Every machine gets the same."""
    return _checked_reach(names).source_digest


def _digest(texts: Iterable[str]) -> str:
    distinct = {text for text in texts if text}
    return hashlib.sha256(ascii(sorted(distinct)).encode()).hexdigest()


def _checked_reach(names: tuple[str, ...]) -> _Reach:
    """Refuse a user's own code, and a file of ours that may differ from what this process runs."""
    for name in names:
        library = name.partition(".")[0]
        if library != "discrel" and not is_dependency(library):
            raise UnknownCodeError(name)
    reach = _reach(names)
    for path in reach.files:
        if not path.exists() or path.stat().st_mtime_ns != _MODIFIED_AT_IMPORT[path]:
            raise UnknownCodeError(*names)
    return reach


@cache
def _reach(names: tuple[str, ...]) -> _Reach:
    texts, files, libraries = set(), set(), set()
    waiting, seen = list(names), set()
    while waiting:
        name = waiting.pop()
        if name in seen or name.startswith(_PLUMBING):
            continue
        seen.add(name)
        library = name.partition(".")[0]
        if library != "discrel":
            libraries.add(library)
            continue
        path, module, member = _locate(name)
        definition = _definition(path, module, member)
        texts.add(definition.text)
        files.add(path)
        waiting += definition.uses
    return _Reach(_digest(texts), files, libraries)


@cache
def _locate(name: str) -> tuple[Path, str, str]:
    """Return the file and name of the longest module that starts a dotted name, and the rest of that name."""
    parts = name.split(".")
    for length in range(len(parts), 0, -1):
        stem = PACKAGE.parent.joinpath(*parts[:length])
        for path in (stem / "__init__.py", stem.with_suffix(".py")):
            if path in _MODIFIED_AT_IMPORT:
                return path, ".".join(parts[:length]), ".".join(parts[length:])
    raise UnknownCodeError(name)


@cache
def _definition(path: Path, module: str, member: str) -> _Definition:
    """Find a member in a module's source. An empty `member` stands for the whole module."""
    statements = _statements(path)
    if not member:
        return _Definition("", [f"{module}.{name}" for name in statements if name])
    name, dot, attribute = member.partition(".")
    if name not in statements:
        # It is a builtin, or a function's own variable.
        return _Definition("", [])
    for statement in statements[name]:
        # An `if` may hold the imports for type checkers, which also say where a lazy name is defined.
        if isinstance(statement, ast.Import | ast.ImportFrom | ast.If) and name in imports(statement):
            return _Definition("", [imports(statement)[name] + dot + attribute])

    text = ""
    uses: list[str] = []
    for statement in statements[name] + statements.get(None, []):
        names = set(used_names(statement))
        text += without_docstrings(statement)
        if "__file__" in names:
            text += "".join(map(_content, _data_files(path, statement)))
        uses += imports(statement).values()
        uses += [f"{module}.{used}" for used in names]
    return _Definition(text, uses)


@cache
def _statements(path: Path) -> dict[str | None, list[ast.stmt]]:
    """Group a module's statements by the names that they bind. Those under None bind none, and affect all."""
    by_name: dict[str | None, list[ast.stmt]] = defaultdict(list)
    for statement in ast.parse(path.read_bytes()).body:
        names = bound_names(statement)
        for name in names:
            by_name[name].append(statement)
        if not names:
            by_name[None].append(statement)
    return dict(by_name)


def _data_files(module: Path, statement: ast.stmt) -> list[Path]:
    """Return the files beside a module that a statement names or, if it names none, all the data files."""
    constants = {node.value for node in ast.walk(statement) if isinstance(node, ast.Constant)}
    beside = sorted(path for path in module.parent.iterdir() if path.suffix != ".py")
    named = [path for path in beside if path.name in constants]
    if not named:
        return [path for path in beside if path.is_file()]
    files = []
    for path in named:
        files += sorted(path.rglob("*")) if path.is_dir() else [path]
    return [path for path in files if path.is_file()]


def _content(path: Path) -> str:
    """Read a data file. A YAML file's comments count for nothing."""
    content = path.read_bytes()
    return ascii(yaml.safe_load(content) if path.suffix == ".yml" else content)
