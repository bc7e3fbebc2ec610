"""A user's labelled examples as checked rows: from a table, a `.rels` file, a folder or a DataFrame."""

from collections import Counter
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import pandas as pd

from discrel.corpora import own_cells
from discrel.corpora.own_cells import SPANS, filled, refuse_rows
from discrel.corpora.own_rels import read_rels_rows
from discrel.examples import COLUMNS
from discrel.files.kinds import Kind, files_with_splits, table_kind
from discrel.files.mappings import mapped, mapping_warnings
from discrel.files.sheets import Source, place, read_sheet

REQUIRED = (*SPANS, "relation")


@dataclass(frozen=True)
class LabelledRows:
    """The rows that can be used, and an account of the others.

    Attributes
    ----------
    table
        The checked rows. Their index names each one's file and line.
    dropped
        How many rows of each label the mapping dropped.
    warnings
        A sentence for whatever was left out or is in doubt.
    """

    table: pd.DataFrame
    dropped: dict[str, int]
    warnings: list[str]


def read_rows(
    source: Source, mapping: str | PathLike[str] | None = None, *, skip_blank: bool = False
) -> LabelledRows:
    """Read and check the rows, and give them the relations of the mapping, if there is one.

    A row with an empty relation is refused, unless `skip_blank` says that the sheet is only partly filled.
    """
    warnings: list[str] = []
    rows = _with_defaults(_all_rows(source, warnings))
    is_blank = rows["relation"] == ""
    if skip_blank and is_blank.any():
        warnings.append(
            f"{is_blank.sum():,} of {len(rows):,} rows have no relation yet, and are not examples."
        )
        rows = rows[~is_blank]
    else:
        refuse_rows(is_blank, "relation is empty.")
    rows = _without_masked(rows, warnings)
    rows = _leave_out(rows, own_cells.is_missing(rows["relation"]), "no label", warnings)
    rows["direction"] = own_cells.directions(rows)

    dropped: dict[str, int] = {}
    if mapping:
        kept = mapped(rows, mapping)
        dropped = dict(Counter(rows["relation"].drop(kept.index)).most_common())
        warnings += mapping_warnings(rows, dropped)
        rows = kept
    # This comes after the mapping, which may choose among a row's labels.
    rows = _leave_out(rows, own_cells.has_several_labels(rows["relation"]), "several labels", warnings)
    return LabelledRows(own_cells.checked(rows.drop(columns="dir", errors="ignore")), dropped, warnings)


def blank_rows(source: Source) -> pd.DataFrame:
    """Return the spans of the rows whose relation is empty, with `inter_sentential` if it is given.

    The cells are text, and the index names each row's file and line.
    """
    rows = _with_defaults(_all_rows(source, []))
    is_blank = (rows["relation"] == "") & ~own_cells.masked_rows(rows)
    return rows[is_blank].filter([*SPANS, "inter_sentential"])


def with_places(rows: pd.DataFrame, source: Source) -> pd.DataFrame:
    """Replace the rows' numbers by their file and line, for messages."""
    return rows.set_axis(pd.Index([place(source, number) for number in rows.index], dtype="str"))


def _all_rows(source: Source, warnings: list[str]) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        return with_places(read_sheet(source, REQUIRED, checked=COLUMNS), source)
    tables = []
    for file, split in files_with_splits(source).items():
        rows = with_places(_file_rows(file, warnings), file)
        tables.append(rows.assign(split=split) if split else rows)
    rows = pd.concat(tables)
    # One file may lack a column that another has.
    return rows.fillna(dict.fromkeys(rows.select_dtypes(["str"]), ""))


def _file_rows(path: Path, warnings: list[str]) -> pd.DataFrame:
    if table_kind(path) is not Kind.RELS:
        return read_sheet(path, REQUIRED, checked=COLUMNS)
    rows, doubts = read_rels_rows(path)
    warnings += doubts
    return rows


def _with_defaults(rows: pd.DataFrame) -> pd.DataFrame:
    # Numbered by position, so that a title or an empty row changes no id.
    numbered = pd.Series([f"example-{at}" for at in range(1, len(rows) + 1)], rows.index, dtype="str")
    ids = filled(rows, "id", numbered)
    return rows.assign(
        id=ids,
        origin=filled(rows, "origin", "natural").str.lower(),
        doc=filled(rows, "doc", ids),
        relation=own_cells.plain_labels(rows["relation"]),
    )


def _without_masked(rows: pd.DataFrame, warnings: list[str]) -> pd.DataFrame:
    is_masked = own_cells.masked_rows(rows)
    if is_masked.all():
        cause = "the text is masked with underscores, in every row. Restore it from your licensed copy."
        refuse_rows(is_masked, cause)
    if is_masked.any():
        documents = rows["doc"][is_masked].nunique()
        warnings.append(
            f"Skipped {is_masked.sum():,} rows of {documents:,} documents, "
            "whose text is masked with underscores."
        )
    return rows[~is_masked]


def _leave_out(rows: pd.DataFrame, is_unfit: pd.Series, fault: str, warnings: list[str]) -> pd.DataFrame:
    if is_unfit.any():
        labels = rows["relation"][is_unfit]
        warnings.append(
            f"Left out {len(labels):,} rows with {fault}, such as {labels.iloc[0]!r} in {labels.index[0]}."
        )
    return rows[~is_unfit]
