"""A user's file as the table of examples."""

import logging
from collections.abc import Callable
from os import PathLike
from pathlib import Path

import pandas as pd

from discrel.errors import DiscrelError
from discrel.examples import examples_table
from discrel.files.mappings import describe_dropped, mapped
from discrel.files.rels import read_rels_rows
from discrel.files.sheets import place, read_sheet

REQUIRED = ("left", "right", "relation")
LONGEST_SPAN = 10_000
_TRUTHS = dict.fromkeys(["true", "1", "yes", "vrai", "oui"], True)
_TRUTHS |= dict.fromkeys(["false", "0", "no", "faux", "non", ""], False)
_DIRECTIONS = {"": "forward", "forward": "forward", "backward": "backward"}


def read_examples(path: str | PathLike[str], mapping: str | PathLike[str] = "") -> pd.DataFrame:
    """The examples table from a DISRPT `.rels` file, or from CSV, TSV, xlsx, JSON Lines or Parquet.

    A table needs the columns `left`, `right` and `relation`. Its examples are natural unless `origin` says
    otherwise. `mapping` is "rst-dt", "pdtb", "sdrt", or a table with the columns `label` and `relation`.
    The labels that it drops are logged as a warning, and counted in the result's `attrs["dropped"]`.
    """
    rows = read_rows(Path(path), mapping)
    table = examples_table(rows)
    table.attrs = rows.attrs
    if dropped := table.attrs["dropped"]:
        logging.getLogger("discrel").warning(f"{path}: {describe_dropped(dropped)}")
    return table


def read_rows(path: Path, mapping: str | PathLike[str] = "") -> pd.DataFrame:
    """The file's checked rows, indexed as `place` numbers them."""
    rows = read_rels_rows(path) if path.suffix.lower() == ".rels" else read_sheet(path, REQUIRED)
    # Numbered by position, so that a title or an empty row changes no id.
    numbers = pd.Series([f"example-{at + 1}" for at in range(len(rows))], rows.index, dtype="str")
    rows = rows.assign(id=_filled(rows, "id", numbers), origin=_filled(rows, "origin", "natural").str.lower())
    rows["doc"] = _filled(rows, "doc", rows["id"])
    rows["relation"] = rows["relation"].str.lower().str.split().str.join(" ").astype("str")
    _refuse(path, rows["relation"] == "", "relation is empty.")
    rows["direction"] = _convert(path, _filled(rows, "direction", ""), _DIRECTIONS.__getitem__)
    kept = mapped(rows, mapping) if mapping else rows
    dropped = rows["relation"].drop(kept.index).value_counts().to_dict()
    rows = kept.drop(columns="dir", errors="ignore")
    for side in ("left", "right"):
        _refuse(path, rows[side] == "", f"the span {side} is empty.")
        _refuse(path, rows[side].str.len() > LONGEST_SPAN, f"{side} is over {LONGEST_SPAN:,} characters.")
        _refuse(
            path,
            rows[side].str.fullmatch(r"[_ ]*_[_ ]*") & (rows[side].str.len() > 1),
            "the text is masked with underscores. Restore it from your licensed copy, or delete the row.",
        )
    if "inter_sentential" in rows:
        rows["inter_sentential"] = _convert(path, rows["inter_sentential"], _TRUTHS.__getitem__)
    for name in rows.columns.intersection(["sentences_before", "sentences_after"]):
        rows[name] = _convert(path, rows[name], lambda text: float(text.replace(",", ".") or "nan"))
    rows.attrs = {"dropped": dropped}
    return rows


def _filled(rows: pd.DataFrame, name: str, default: pd.Series | str) -> pd.Series:
    column = rows.get(name, pd.Series("", rows.index, dtype="str", name=name))
    return column.where(column != "", default)


def _refuse(path: Path, is_wrong: pd.Series, cause: str) -> None:
    if is_wrong.any():
        raise DiscrelError(f"{place(path, is_wrong.index[is_wrong][0])}: {cause}")


def _convert(path: Path, column: pd.Series, convert: Callable[[str], object]) -> list[object]:
    values = []
    for number, cell in zip(column.index, column, strict=True):
        try:
            values.append(convert(str(cell).lower()))
        except (KeyError, ValueError) as error:
            raise DiscrelError(
                f"{place(path, number)}: {cell!r} is not a value for {column.name}."
            ) from error
    return values
