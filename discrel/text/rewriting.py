"""Rewrite text by regular expressions, and trace each character of the result back to its place."""

import re
from collections.abc import Callable, Iterable, Sequence
from os.path import commonprefix
from typing import NamedTuple

Span = tuple[int, int]


class Rewrite(NamedTuple):
    """A substitution by regular expression."""

    pattern: re.Pattern[str]
    replacement: str | Callable[[re.Match[str]], str]
    signs: Sequence[str] | None = None
    """Every match holds one of these strings. Looking for them is far quicker than the pattern."""


def rewritten(text: str, rewrites: Iterable[Rewrite]) -> str:
    """Apply the rewrites, one after the other."""
    for pattern, replacement, signs in rewrites:
        if signs is None or any(map(text.__contains__, signs)):
            text = pattern.sub(replacement, text)
    return text


def traced(text: str, rewrites: Iterable[Rewrite]) -> tuple[str, list[Span]]:
    """Return the rewritten text, and for each of its characters the span of `text` that it came from."""
    origins = [(position, position + 1) for position in range(len(text))]
    for pattern, replacement, _ in rewrites:
        new_origins: list[Span] = []
        copied = 0
        for match in pattern.finditer(text):
            new = replacement(match) if callable(replacement) else match.expand(replacement)
            new_origins += origins[copied : match.start()]
            new_origins += _replaced_origins(match[0], new, origins[match.start() : match.end()])
            copied = match.end()
        origins = new_origins + origins[copied:]
        text = pattern.sub(replacement, text)
    return text, origins


def _replaced_origins(old: str, new: str, origins: list[Span]) -> list[Span]:
    """Keep the origins of the start that `old` and `new` share. The rest comes from all of `old`."""
    if len(new) == len(old):
        return origins
    shared = len(commonprefix([old, new]))
    whole = origins[0][0], origins[-1][1]
    return origins[:shared] + [whole] * (len(new) - shared)
