"""The cells of an xlsx workbook's visible sheets, as its user sees them."""

import io
import re
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import openpyxl

from discrel.errors import DiscrelError

_REFERS_TO_A_CELL = re.compile(r"\b[A-Z]{1,3}\$?\d+\b|\w\(", re.IGNORECASE)


class Uncomputed(str):
    """A formula that the file holds no value for, as when a script wrote it."""


def visible_sheets(path: Path) -> dict[str, list[list[Any]]]:
    """A merged cell holds for all its rows, and a formula gives its stored value."""
    try:
        content = path.read_bytes()
        typed, stored = (
            openpyxl.load_workbook(io.BytesIO(content), data_only=only) for only in (False, True)
        )
    except (BadZipFile, KeyError) as error:
        raise DiscrelError(f"{path} is not an xlsx workbook: {error}") from error
    sheets = {}
    for sheet in typed.worksheets:
        if sheet.sheet_state == "visible":
            pairs = zip(sheet.iter_rows(), stored[sheet.title].iter_rows(), strict=True)
            rows = sheets[sheet.title] = [[*map(_value, *pair)] for pair in pairs]
            for area in sheet.merged_cells.ranges:
                for row in rows[area.min_row : area.max_row]:
                    row[area.min_col - 1] = rows[area.min_row - 1][area.min_col - 1]
    return sheets


def _value(typed: Any, stored: Any) -> Any:
    if typed.data_type != "f" or (stored.value is not None and stored.data_type != "e"):
        return stored.value
    # Text that starts with = or - was taken for a formula, and reads as it was typed.
    text = str(getattr(typed.value, "text", typed.value))
    return Uncomputed(text) if _REFERS_TO_A_CELL.search(text) else text
