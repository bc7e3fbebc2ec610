"""The cells of an xlsx workbook's visible sheets, as its user sees them."""

import re
from collections import defaultdict
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile

import openpyxl
from openpyxl.cell.cell import Cell
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.worksheet import Worksheet

from discrel.errors import DiscrelError
from discrel.files.content import Row, read_content

_REFERS_TO_A_CELL = re.compile(r"\b[A-Z]{1,3}\$?\d+\b|\w\(", re.IGNORECASE)


class Uncomputed(str):
    """A formula that the file holds no value for, as when a script wrote it."""


def visible_sheets(path: Path) -> dict[str, list[Row]]:
    """Return each visible sheet's rows that are not empty, by the sheet's name.

    A merged cell holds for all its rows, and a formula gives its stored value.
    """
    content = read_content(path)
    try:
        # openpyxl gives either the formulas or their values.
        typed = openpyxl.load_workbook(BytesIO(content))
        stored = openpyxl.load_workbook(BytesIO(content), data_only=True)
    except (BadZipFile, KeyError, SyntaxError, OSError) as error:
        raise DiscrelError(f"{path} is not an xlsx workbook: {error}") from error
    return {
        sheet.title: _rows(sheet, stored[sheet.title])
        for sheet in typed.worksheets
        if sheet.sheet_state == "visible"
    }


def _rows(typed: Worksheet, stored: Worksheet) -> list[Row]:
    values: defaultdict[int, dict[int, object]] = defaultdict(dict)
    # `iter_rows` would create every cell up to the last one that has a format, which may be in row 1,048,576.
    for (row, column), cell in typed._cells.items():
        if cell.value is not None:
            values[row][column] = _value(cell, stored.cell(row, column))
    for area in typed.merged_cells.ranges:
        merged = values.get(area.min_row, {}).get(area.min_col)
        for row in range(area.min_row + 1, area.max_row + 1):
            values[row][area.min_col] = merged
    return [(row, _in_order(values[row])) for row in sorted(values)]


def _in_order(by_column: dict[int, object]) -> list[object]:
    return [by_column.get(column) for column in range(1, max(by_column) + 1)]


def _value(typed: Cell, stored: Cell) -> object:
    is_formula = typed.data_type == "f"
    if is_formula and stored.value is None and stored.data_type == "str":
        # It was computed, and gave empty text.
        return ""
    if is_formula and (stored.value is None or stored.data_type == "e"):
        formula = str(getattr(typed.value, "text", typed.value))
        # Text that starts with = or - was taken for a formula, and reads as it was typed.
        return Uncomputed(formula) if _REFERS_TO_A_CELL.search(formula) else formula
    # Excel writes a carriage return as _x000D_.
    return unescape(stored.value) if isinstance(stored.value, str) else stored.value
