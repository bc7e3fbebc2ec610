"""The DISRPT format: a `.rels` table of relations, over the tokens of a `.conllu` file."""

from collections.abc import Mapping
from pathlib import Path

from discrel.corpora.annotated import Document, Link, read_conllu
from discrel.errors import DiscrelError

REQUIRED = ("doc", "unit1_toks", "unit2_toks", "dir", "orig_label")


def read_rels(path: Path, documents: Mapping[str, Document] | None = None) -> list[Link]:
    """Every relation, under its original label. By default the tokens come from the `.conllu` beside it.

    Corpora quote their text columns differently, so rows are split on tabs and only token indices are used.
    """
    documents = read_conllu(path.with_suffix(".conllu")) if documents is None else documents
    header, *lines = path.read_text(encoding="utf-8-sig").split("\n")
    columns = header.split("\t")
    if missing := [name for name in REQUIRED if name not in columns]:
        raise DiscrelError(f"{path}, line 1: no column {', '.join(missing)}.")
    links = []
    for number, line in enumerate(lines, start=2):
        if line.strip():
            try:
                if len(cells := line.split("\t")) != len(columns):
                    raise ValueError(f"{len(cells)} columns, where the header has {len(columns)}.")
                row = dict(zip(columns, cells, strict=True))
                links.append(_link(f"{path.stem}:{number}", row, documents))
            except ValueError as error:
                raise DiscrelError(f"{path}, line {number}: {error}") from error
    return links


def _link(name: str, row: dict[str, str], documents: Mapping[str, Document]) -> Link:
    if row["doc"] not in documents:
        raise ValueError(f"the .conllu file has no document {row['doc']!r}.")
    document = documents[row["doc"]]
    left, right = (document.positions(row[column]) for column in ("unit1_toks", "unit2_toks"))
    direction = "backward" if row["dir"] == "1<2" else "forward"
    return Link(name, document, left, right, row["orig_label"], direction, kind=row.get("rel_type", ""))
