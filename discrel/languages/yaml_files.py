"""YAML as people type it."""

import yaml

from discrel.errors import DiscrelError

# A language's file needs five levels. PyYAML recurses, and fails at a few hundred.
DEEPEST_NESTING = 20


def parsed_yaml(content: bytes) -> object:
    """Return the content's data, unless a key is repeated or the nesting is too deep."""
    _refuse_deep_nesting(content)
    _refuse_repeated_keys(yaml.compose(content, yaml.SafeLoader), set())
    return yaml.safe_load(content)


def _refuse_deep_nesting(content: bytes) -> None:
    # The anchor of each list or mapping that is still open.
    enclosing: list[str | None] = []
    for event in yaml.parse(content, yaml.SafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            enclosing.append(event.anchor)
        elif isinstance(event, yaml.CollectionEndEvent):
            enclosing.pop()
        holds_itself = isinstance(event, yaml.AliasEvent) and event.anchor in enclosing
        if holds_itself or len(enclosing) > DEEPEST_NESTING:
            raise DiscrelError(
                f"line {event.start_mark.line + 1} is nested over {DEEPEST_NESTING} levels deep. "
                "Check its brackets and its indentation."
            )


def _refuse_repeated_keys(node: yaml.Node | None, visited: set[yaml.Node]) -> None:
    """Refuse a key that comes twice, of which PyYAML would keep the last without a word."""
    if not isinstance(node, yaml.MappingNode) or node in visited:
        return
    visited.add(node)
    keys = set()
    for key, value in node.value:
        if str(key.value) in keys:
            raise DiscrelError(
                f"the key {key.value!r} is repeated on line {key.start_mark.line + 1}. Merge the two."
            )
        keys.add(str(key.value))
        _refuse_repeated_keys(value, visited)
