"""The DISRPT format: a `.rels` table of relations, over the tokens of a `.conllu` file."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from discrel.corpora.annotated import Document, Link, read_conllu
from discrel.errors import DiscrelError

REQUIRED = ("doc", "unit1_toks", "unit2_toks", "dir", "orig_label")

Rows = dict[int, dict[str, str]]


def read_rels(path: Path, documents: Mapping[str, Document] | None = None) -> list[Link]:
    """Every relation, under its original label. By default the tokens come from the `.conllu` beside it."""
    return rels_links(path, rels_rows(path, path.read_text(encoding="utf-8-sig")), documents)


def rels_rows(path: Path, text: str, also_required: Sequence[str] = ()) -> Rows:
    """The cells of each line, by its number. Corpora quote differently, so lines are only split on tabs."""
    header, *lines = re.split("\r\n?|\n", text)
    columns = [name.strip().lower() for name in header.split("\t")]
    if missing := [name for name in (*REQUIRED, *also_required) if name not in columns]:
        raise DiscrelError(f"{path}, line 1: no column {', '.join(missing)}.")
    rows = {}
    for number, line in enumerate(lines, start=2):
        if line.strip():
            if len(cells := line.split("\t")) != len(columns):
                raise DiscrelError(
                    f"{path}, line {number}: {len(cells)} columns, where the header has {len(columns)}."
                )
            rows[number] = dict(zip(columns, map(str.strip, cells), strict=True))
    return rows


def rels_links(path: Path, rows: Rows, documents: Mapping[str, Document] | None = None) -> list[Link]:
    documents = read_conllu(path.with_suffix(".conllu")) if documents is None else documents
    links = []
    for number, row in rows.items():
        try:
            links.append(rels_link(f"{path.stem}:{number}", row, documents))
        except ValueError as error:
            raise DiscrelError(f"{path}, line {number}: {error}") from error
    return links


def rels_link(name: str, row: dict[str, str], documents: Mapping[str, Document]) -> Link:
    if row["doc"] not in documents:
        raise ValueError(f"the .conllu file has no document {row['doc']!r}.")
    document = documents[row["doc"]]
    left, right = (document.positions(row[column]) for column in ("unit1_toks", "unit2_toks"))
    direction = "backward" if row["dir"] == "1<2" else "forward"
    return Link(name, document, left, right, row["orig_label"], direction, kind=row.get("rel_type", ""))
