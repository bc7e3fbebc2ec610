"""The installed libraries that code imports, and their versions."""

import re
import sys
from collections.abc import Mapping
from functools import cache
from importlib import metadata


@cache
def library_version(module: str) -> str:
    """Name the distributions that provide a top-level module, each with its version.

    The text is empty for a module of the standard library, and for one that is not installed.
    """
    providers = sorted(set(_distributions().get(module, ())))
    return ", ".join(f"{name} {metadata.version(name)}" for name in providers)


def is_dependency(module: str) -> bool:
    """Tell whether a top-level module is Python's own, or of a library that this package requires.

    Being installed is not enough: a user's own package may be, and its code changes under one version.
    """
    if module in sys.stdlib_module_names:
        return True
    return any(_canonical(name) in _requirements() for name in _distributions().get(module, ()))


@cache
def _distributions() -> Mapping[str, list[str]]:
    return metadata.packages_distributions()


@cache
def _requirements() -> set[str]:
    lines = metadata.requires("discrel") or ()
    return {_canonical(re.split(r"[^\w.-]", line)[0]) for line in lines}


def _canonical(distribution: str) -> str:
    return re.sub(r"[-_.]+", "-", distribution).lower()
