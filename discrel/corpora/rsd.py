"""GUM's `.rsd` format: one discourse unit on a line, with its head, relation and signals."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from discrel.corpora.annotated import Document, Link
from discrel.errors import DiscrelError

# A connective among the signals, as in "dm-even so-12-13": its words, and their tokens.
_MARKER = re.compile(r"(?:^|;)(?:dm|orphan)-(.+?)-(\d[\d,-]*\d|\d)")


class _Unit(NamedTuple):
    """A line of the file."""

    id: str
    tokens: list[int]
    head: str
    """The id of the unit that it depends on, or "0" for the root."""
    relation: str
    secondary_edges: str
    signals: str


class _Edge(NamedTuple):
    target: str
    relation: str
    signals: str


def read_rsd(path: Path, document: Document, *, secondary: bool = False) -> list[Link]:
    """Return the relations of one document's tree. `secondary` adds the edges that cut across the tree."""
    units = _read_units(path, document)
    tokens_of = {unit.id: unit.tokens for unit in units}
    whole = _whole_units(units)
    links = []
    for unit in units:
        for edge in _edges(unit, secondary):
            left, right = sorted([unit.id, edge.target], key=int)
            markers = []
            marker_tokens = []
            for words, ranges in _MARKER.findall(edge.signals):
                markers.append(words.lower())
                marker_tokens += document.positions(ranges)
            link = Link(
                id=f"{document.name}:{unit.id}",
                document=document,
                left=tokens_of[left],
                right=tokens_of[right],
                label=edge.relation,
                direction="backward" if unit.id == left else "forward",
                markers=tuple(markers),
                whole_units=(whole[left], whole[right]),
                marker_tokens=frozenset(marker_tokens),
            )
            links.append(link)
    return links


def _read_units(path: Path, document: Document) -> list[_Unit]:
    units = []
    position = 0
    for line in path.read_text(encoding="utf-8-sig").split("\n"):
        if not line.strip():
            continue
        unit_id, text, _, _, _, _, head, label, secondary_edges, signals = line.split("\t")
        tokens = list(range(position, position + len(text.split(" "))))
        position += len(tokens)
        # A label ends in "_r" for a satellite, or in "_m" for one of several nuclei.
        units.append(_Unit(unit_id, tokens, head, label[:-2], secondary_edges, signals))
    if position != len(document.forms):
        raise DiscrelError(f"{path} has {position} tokens, but its .conllu has {len(document.forms)}.")
    return units


def _whole_units(units: Sequence[_Unit]) -> dict[str, list[int]]:
    """Return the tokens of each unit. All the parts of an interrupted one share a list of them all."""
    whole = {unit.id: list(unit.tokens) for unit in units}
    for unit in units:
        if unit.relation == "same-unit":
            whole[unit.head] += unit.tokens
            whole[unit.id] = whole[unit.head]
    return whole


def _edges(unit: _Unit, secondary: bool) -> Iterator[_Edge]:
    if unit.head != "0" and unit.relation != "same-unit":
        yield _Edge(unit.head, unit.relation, unit.signals)
    if secondary and unit.secondary_edges != "_":
        for edge in unit.secondary_edges.split("|"):
            target, relation, _, _, signals = edge.split(":", 4)
            yield _Edge(target, relation, signals)
