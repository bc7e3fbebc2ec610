"""GUM's `.rsd` format: one discourse unit on a line, with its head, relation and signals."""

import re
from dataclasses import replace
from pathlib import Path

from discrel.corpora.annotated import Document, Link
from discrel.errors import DiscrelError

_MARKER = re.compile(r"(?:^|;)(?:dm|orphan)-(.+?)-(\d[\d,-]*\d|\d)")


def read_rsd(path: Path, document: Document, *, secondary: bool = False) -> list[Link]:
    """The relations of one document's tree. `secondary` adds the edges that cut across the tree."""
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]
    units: dict[str, list[int]] = {}
    position = 0
    for row in rows:
        length = len(row[1].split(" "))
        units[row[0]] = list(range(position, position + length))
        position += length
    if position != len(document.forms):
        raise DiscrelError(f"{path} has {position} tokens, but its .conllu has {len(document.forms)}.")
    whole = {name: list(tokens) for name, tokens in units.items()}
    for row in rows:
        if row[7].startswith("same-unit"):
            whole[row[6]] += units[row[0]]
            whole[row[0]] = whole[row[6]]

    links = []
    for unit, _, _, _, _, _, head, label, others, signals in rows:
        edges = [(head, label[:-2], signals)] if head != "0" and not label.startswith("same-unit") else []
        if secondary and others != "_":
            edges += [
                (edge[0], edge[1], edge[4]) for edge in (text.split(":", 4) for text in others.split("|"))
            ]
        for target, relation, signalled in edges:
            left, right = sorted([unit, target], key=int)
            markers = _MARKER.findall(signalled)
            direction = "backward" if unit == left else "forward"
            link = Link(f"{document.name}:{unit}", document, units[left], units[right], relation, direction)
            forms = tuple(marker.lower() for marker, _ in markers)
            marks = frozenset(token for _, ranges in markers for token in document.positions(ranges))
            in_full = whole[left], whole[right]
            links.append(replace(link, markers=forms, whole_units=in_full, marker_tokens=marks))
    return links
