"""Write tables as an xlsx workbook, in which text stays text."""

import logging
import re
from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._write_only import WriteOnlyWorksheet
from openpyxl.worksheet.datavalidation import DataValidation

from discrel.errors import DiscrelError
from discrel.files.ownership import replacing

# Excel's limits: the rows below the header, and the characters of a cell.
MOST_ROWS = 1_048_575
LONGEST_CELL = 32_767
# The widths of a column, in characters.
NARROWEST, WIDEST = 10, 60

# XML holds no control character. Excel writes one as _x000B_, and so must escape text that reads like that.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[\dA-Fa-f]{4}_)")
_WRAPPED = Alignment(wrap_text=True, vertical="top")


class DropDown(NamedTuple):
    """The choices that a column's cells offer, each with its meaning."""

    column: str
    choices: Mapping[str, str]


def require_room(rows: int, path: Path) -> None:
    """Refuse more rows than a workbook holds."""
    if rows > MOST_ROWS:
        raise DiscrelError(
            f"{path} would have over {MOST_ROWS:,} rows, the most that a workbook holds. "
            "Write a .csv or .parquet file instead."
        )


def write_workbook(
    tables: Iterable[pd.DataFrame],
    path: Path,
    *,
    force: bool = False,
    hidden: Collection[str] = (),
    drop_down: DropDown | None = None,
) -> None:
    """Stream tables with the same columns into one sheet. The first of them decides the columns' widths."""
    remaining = iter(tables)
    first = next(remaining)
    book = Workbook(write_only=True)
    with replacing(path, force=force) as draft:
        sheet = _new_sheet(book, "Pairs", first, hidden)
        try:
            rows = _append(sheet, chain([first], remaining), path)
            if drop_down:
                _add_drop_down(book, sheet, drop_down, list(first.columns), rows)
        finally:
            # Saving is also what closes and deletes openpyxl's temporary files.
            book.save(draft)


def _new_sheet(
    book: Workbook, title: str, table: pd.DataFrame, hidden: Collection[str]
) -> WriteOnlyWorksheet:
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    header = []
    for number, name in enumerate(table, start=1):
        texts = table[name].dropna().tolist() if pd.api.types.is_string_dtype(table[name]) else []
        longest = max(len(text) for text in [str(name), *texts])
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = min(max(longest, NARROWEST) + 4, WIDEST)
        column.hidden = name in hidden
        header.append(_cell(sheet, str(name)))
        header[-1].font = Font(bold=True)
    sheet.append(header)
    return sheet


def _append(sheet: WriteOnlyWorksheet, tables: Iterable[pd.DataFrame], path: Path) -> int:
    """Add the tables' rows, and return their number."""
    rows = cut_cells = 0
    for table in tables:
        rows += len(table)
        require_room(rows, path)
        for values in table.astype(object).where(table.notna(), None).itertuples(index=False):
            cut_cells += sum(1 for value in values if isinstance(value, str) and len(value) > LONGEST_CELL)
            sheet.append([_cell(sheet, value) for value in values])
    if cut_cells:
        logging.getLogger("discrel").warning(
            f"{path}: cut {cut_cells:,} cells to {LONGEST_CELL:,} characters, the most that a workbook holds."
        )
    return rows


def _cell(sheet: WriteOnlyWorksheet, value: str | float | None) -> Cell:
    if isinstance(value, str) and value:
        cell = WriteOnlyCell(sheet, _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value))
        # openpyxl would take "=1+1" for a formula and "#N/A" for an error. So would Excel, after an edit.
        cell.data_type = "s"
        if value.startswith(("=", "+", "-", "@")):
            cell.quotePrefix = True
    else:
        cell = WriteOnlyCell(sheet, None if value == "" else value)
    cell.alignment = _WRAPPED
    return cell


def _add_drop_down(
    book: Workbook, sheet: WriteOnlyWorksheet, drop_down: DropDown, columns: list[str], rows: int
) -> None:
    """Offer the choices from a sheet of their own, which also explains them."""
    choices = pd.DataFrame(drop_down.choices.items(), columns=[drop_down.column, "meaning"])
    _append(_new_sheet(book, "Choices", choices, ()), [choices], Path("Choices"))
    letter = get_column_letter(columns.index(drop_down.column) + 1)
    validation = DataValidation(
        type="list",
        formula1=f"Choices!$A$2:$A${len(choices) + 1}",
        sqref=f"{letter}2:{letter}{rows + 1}",
        allow_blank=True,
        showErrorMessage=True,
        errorStyle="warning",
        error="That is none of the listed choices.",
    )
    sheet.data_validations.append(validation)
