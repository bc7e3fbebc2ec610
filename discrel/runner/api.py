"""The API page, from the docstrings."""

import inspect
import re
from importlib import import_module
from typing import Any

from sklearn.base import BaseEstimator

import discrel
from discrel import adaptation, datasets, evaluation, features
from discrel.profiles import get_profile


def api_page() -> str:
    sections = {
        module.__name__: [getattr(module, name) for name in module.__all__]
        for module in (discrel, datasets, features, evaluation)
    } | {"discrel.profiles": [get_profile]}
    return "\n\n".join(
        text
        for name, members in sections.items()
        for text in (f"## `{name}`", *(_entry(member) for member in members if callable(member)))
    )


def _entry(member: Any) -> str:
    is_error = inspect.isclass(member) and issubclass(member, Exception)
    parameters = [] if is_error else inspect.signature(member).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    name = member.__name__
    blocks = [f"### `{name}`", f"```python\n{name}{bare}\n```", _source(member), _described(member)]
    return "\n\n".join(filter(None, blocks))


def _source(member: Any) -> str:
    """A method has a module to itself, whose docstring names its paper."""
    module = import_module(member.__module__)
    is_method = module.__package__ == adaptation.__name__ and issubclass(member, BaseEstimator)
    return (module.__doc__ or "") if is_method else ""


def _described(member: Any) -> str:
    """The docstring in Markdown, with its underlined sections as lists."""
    text = inspect.getdoc(member) or ""
    # A named tuple without a docstring gets its signature for one.
    if text.startswith(f"{member.__name__}("):
        return ""
    text = re.sub(r"^(\w+)\n-{3,}$", r"**\1**\n", text, flags=re.M)
    return re.sub(r"^(\w+) : ", r"- `\1`: ", text, flags=re.M)
