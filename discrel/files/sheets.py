"""A table with named columns and cells of text, from any format of table, as people save it."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import pandas as pd

from discrel.errors import DiscrelError
from discrel.files.compression import uncompressed_name
from discrel.files.content import Row, decoded
from discrel.files.delimited import delimited_readings
from discrel.files.kinds import DEEPEST_HEADER, Kind, table_kind
from discrel.files.records import frame_rows, json_rows, parquet_rows
from discrel.files.workbooks import Uncomputed, visible_sheets

Source = Path | pd.DataFrame
_TextRow = tuple[int, list[str]]
# What messages call a table that has no file.
IN_MEMORY = "The DataFrame"
# In these columns, a list is a list of tokens.
RUNNING_TEXT = ("left", "right", "context", "text")


class MissingColumnError(DiscrelError):
    """A table has no header with the columns that are needed."""


@dataclass(frozen=True)
class Sheet:
    """A table that is being read.

    Attributes
    ----------
    spellings
        Each column's name as the file spells it, by its plain name in lower case.
    batches
        One table or more, with every cell as stripped text and no empty row. Their index holds the numbers
        that `place` takes.
    """

    spellings: dict[str, str]
    batches: Iterator[pd.DataFrame]


def read_sheet(source: Source, required: Sequence[str], *, checked: Collection[str] = ()) -> pd.DataFrame:
    """Return the whole table as one batch. The arguments are those of `open_sheet`."""
    return next(open_sheet(source, required, checked=checked).batches)


def open_sheet(
    source: Source,
    required: Sequence[str],
    *,
    checked: Collection[str] = (),
    size: int | None = None,
    encoding: str | None = None,
) -> Sheet:
    """Find the table whose header names the `required` columns, to read it `size` rows at a time.

    In those columns and the `checked` ones, a cell with several values or an uncomputed formula is refused.
    """
    # Where the header that lacks the fewest columns is, and what it lacks.
    nearest_number, nearest_missing = 1, list(required)
    found: dict[str, _Table] = {}
    for title, readings in _readings_by_sheet(source, encoding).items():
        for rows in readings:
            number, names = next(rows)
            missing = [name for name in required if name not in _plain_names(names)]
            if not missing:
                found[title] = _Table(source, (number, names), rows, {*required, *checked})
                break
            if len(missing) < len(nearest_missing):
                nearest_number, nearest_missing = number, missing
    if not found:
        raise MissingColumnError(
            f"{place(source, nearest_number if isinstance(source, Path) else 0)}: "
            f"no column {', '.join(nearest_missing)}. The header must name {', '.join(required)}."
        )

    filled = [title for title, table in found.items() if table.has_rows]
    if len(filled) > 1:
        raise DiscrelError(
            f"{source} has such a table in several sheets: {', '.join(filled)}. "
            "Join them, or hide all but one."
        )
    table = found[filled[0] if filled else next(iter(found))]
    return Sheet(table.spellings, table.batches(size))


def place(source: Source, number: int = 0) -> str:
    """Name a text file's line or another table's row, for a message. Without a number, name the file."""
    if isinstance(source, pd.DataFrame):
        name, unit = IN_MEMORY, "row"
    else:
        has_rows = uncompressed_name(source).lower().endswith((".xlsx", ".parquet"))
        name, unit = str(source), "row" if has_rows else "line"
    return f"{name}, {unit} {number}" if number else name


def _readings_by_sheet(source: Source, encoding: str | None) -> dict[str, Iterable[Iterator[Row]]]:
    """Return the ways in which each sheet may be read. Each starts with a row that may be the header."""
    if isinstance(source, pd.DataFrame):
        return {"": [frame_rows(source)]}
    kind = table_kind(source)
    if kind is Kind.WORKBOOK:
        return {title: _from_each_first_row(rows) for title, rows in visible_sheets(source).items()}
    if kind is Kind.PARQUET:
        return {"": [parquet_rows(source)]}
    if kind is Kind.JSON_TABLE:
        return {"": [json_rows(source, decoded(source, encoding))]}
    return {"": delimited_readings(source, decoded(source, encoding))}


def _from_each_first_row(rows: list[Row]) -> Iterator[Iterator[Row]]:
    for start in range(min(len(rows), DEEPEST_HEADER)):
        yield islice(rows, start, None)


class _Table:
    """The rows below a header."""

    def __init__(self, source: Source, header: Row, rows: Iterator[Row], checked: Collection[str]) -> None:
        number, given_names = header
        self._source = source
        self._checked = checked
        self._names = _plain_names(given_names)
        repeated = sorted({name for name in self._names if name and self._names.count(name) > 1})
        if repeated:
            raise DiscrelError(f"{place(source, number)}: more than one column {', '.join(repeated)}.")

        if isinstance(source, Path) and table_kind(source) is Kind.WORKBOOK:
            # A note may stand to the right of a workbook's last heading.
            body = list(rows)
            widest = max((len(cells) for _, cells in body), default=0)
            self._names += [""] * (widest - len(self._names))
            rows = iter(body)
        else:
            # Elsewhere, only a delimiter that was not quoted can push text past the last name.
            while not self._names[-1]:
                self._names.pop()

        filled_rows = self._filled_rows(rows)
        first_rows, unused = _unused_columns(self._names, filled_rows)
        self._rows = chain(first_rows, filled_rows)
        self._positions = [at for at in range(len(self._names)) if at not in unused]
        self.has_rows = bool(first_rows)
        spellings = [
            _spelling(given_names[at]) if self._names[at] else _name_for(at, self._names)
            for at in self._positions
        ]
        self.spellings = {_plain_name(spelling): spelling for spelling in spellings}

    def batches(self, size: int | None) -> Iterator[pd.DataFrame]:
        """Yield `size` rows at a time. The first batch may be empty."""
        rows = dict(islice(self._rows, size))
        while True:
            cells = [[texts[at] for at in self._positions] for texts in rows.values()]
            yield pd.DataFrame(cells, index=list(rows), columns=list(self.spellings), dtype="str")
            rows = dict(islice(self._rows, size))
            if not rows:
                return

    def _filled_rows(self, rows: Iterator[Row]) -> Iterator[_TextRow]:
        """Yield each row that has any text, with a text for every column."""
        width = len(self._names)
        for number, cells in rows:
            if any(_text(cell) for cell in cells[width:]):
                where = place(self._source, number)
                raise DiscrelError(f"{where}: more cells than the header has. Is a quote missing?")
            texts = [
                self._cell_text(number, name, cell) for name, cell in zip(self._names, cells, strict=False)
            ]
            texts += [""] * (width - len(texts))
            if any(texts) and not self._is_header(texts):
                yield number, texts

    def _is_header(self, texts: list[str]) -> bool:
        """Tell whether a row repeats the header, as in files that were joined."""
        return all(_plain_name(text) == name for text, name in zip(texts, self._names, strict=True))

    def _cell_text(self, number: int, name: str, cell: object) -> str:
        if isinstance(cell, Uncomputed) and name in self._checked:
            raise DiscrelError(
                f"{place(self._source, number)}: {name} is the formula {cell}, whose value is not stored. "
                "Save the workbook from a spreadsheet program."
            )
        if not isinstance(cell, (list, dict)):
            return _text(cell)
        is_flat_list = isinstance(cell, list) and not any(isinstance(item, list | dict) for item in cell)
        if is_flat_list and (len(cell) <= 1 or name in RUNNING_TEXT):
            return " ".join(map(_text, cell))
        if name in self._checked:
            where = place(self._source, number)
            raise DiscrelError(f"{where}: {name} is {cell}, where one value is needed. Keep only that.")
        return json.dumps(cell, ensure_ascii=False, default=str)


def _unused_columns(names: list[str], rows: Iterator[_TextRow]) -> tuple[list[_TextRow], set[int]]:
    """Return the rows that had to be read, and the positions of the columns with no name and no text."""
    unused = {at for at, name in enumerate(names) if not name}
    taken = []
    for number, texts in rows:
        taken.append((number, texts))
        unused = {at for at in unused if not texts[at]}
        if not unused:
            break
    return taken, unused


def _name_for(position: int, taken: list[str]) -> str:
    """Name a column as pandas does. A file that pandas has read and saved again has that name already."""
    name = f"Unnamed: {position}"
    while _plain_name(name) in taken:
        name += ".1"
    return name


def _plain_names(names: Sequence[object]) -> list[str]:
    return [_plain_name(name) for name in names]


def _plain_name(name: object) -> str:
    return re.sub(r"[\s-]+", "_", _spelling(name).lower())


def _spelling(name: object) -> str:
    return _text(name).strip('\ufeff"')


def _text(cell: object) -> str:
    # NaN and NaT are the values that differ from themselves.
    if cell is None or cell is pd.NA or cell != cell:
        return ""
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return unicodedata.normalize("NFC", str(cell)).strip()
