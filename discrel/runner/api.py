"""The API page, from the docstrings."""

import inspect
import re
from typing import Any

import discrel
from discrel import datasets, evaluation, features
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
    text = inspect.getdoc(member) or ""
    # Underlined sections are laid out in columns, which Markdown would run together.
    prose, *section = re.split(r"\n\n(?=\w+\n---)", text, maxsplit=1)
    blocks = [f"### `{member.__name__}`", f"```python\n{member.__name__}{bare}\n```", prose]
    return "\n\n".join([*blocks, *(f"```text\n{each}\n```" for each in section)])
