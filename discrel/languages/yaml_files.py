"""YAML as people type it."""

from typing import Any

import yaml

from discrel.errors import DiscrelError


def parsed_yaml(content: bytes) -> Any:
    _refuse_repeated_keys(yaml.compose(content, yaml.SafeLoader))
    return yaml.safe_load(content)


def _refuse_repeated_keys(node: yaml.Node | None) -> None:
    """PyYAML would keep the last one, without a word."""
    seen = set()
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        if str(key.value) in seen:
            raise DiscrelError(
                f"the key {key.value!r} is repeated on line {key.start_mark.line + 1}. Merge the two."
            )
        seen.add(str(key.value))
        _refuse_repeated_keys(value)
