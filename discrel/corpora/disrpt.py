"""The DISRPT format: a `.rels` table of relations, over the tokens of a `.conllu` file."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from discrel.corpora.annotated import Document, Link, read_conllu
from discrel.errors import DiscrelError

REQUIRED = ("doc", "unit1_toks", "unit2_toks", "dir", "orig_label")

# For each line's number, its cells by column.
Rows = dict[int, dict[str, str]]


def read_rels(path: Path, documents: Mapping[str, Document] | None = None) -> list[Link]:
    """Return every relation, under its original label.

    Without `documents`, the tokens come from the `.conllu` file beside it.
    """
    rows = rels_rows(path, path.read_text(encoding="utf-8-sig"))
    if documents is None:
        documents = read_conllu(path.with_suffix(".conllu"))
    links = []
    for number, row in rows.items():
        try:
            links.append(rels_link(f"{path.stem}:{number}", row, documents))
        except ValueError as error:
            raise DiscrelError(f"{path}, line {number}: {error}") from error
    return links


def rels_rows(path: Path, text: str, also_required: Sequence[str] = ()) -> Rows:
    """Return the cells of each line. Corpora quote differently, so lines are only split on tabs."""
    header, *lines = re.split("\r\n?|\n", text)
    columns = [name.strip().lower() for name in header.split("\t")]
    missing = [name for name in (*REQUIRED, *also_required) if name not in columns]
    if missing:
        raise DiscrelError(f"{path}, line 1: no column {', '.join(missing)}.")
    rows = {}
    for number, line in enumerate(lines, start=2):
        if not line.strip():
            continue
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) != len(columns):
            raise DiscrelError(
                f"{path}, line {number}: {len(cells)} columns, where the header has {len(columns)}."
            )
        rows[number] = dict(zip(columns, cells, strict=True))
    return rows


def rels_link(name: str, row: dict[str, str], documents: Mapping[str, Document]) -> Link:
    """Return one row's relation, or raise a ValueError if the documents lack its tokens."""
    if row["doc"] not in documents:
        raise ValueError(f"the .conllu file has no document {row['doc']!r}.")
    document = documents[row["doc"]]
    return Link(
        id=name,
        document=document,
        left=document.positions(row["unit1_toks"]),
        right=document.positions(row["unit2_toks"]),
        label=row["orig_label"],
        direction="backward" if row["dir"] == "1<2" else "forward",
        kind=row.get("rel_type"),
    )
