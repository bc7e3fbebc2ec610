"""A table with named columns, from CSV, TSV, xlsx, JSON Lines or Parquet, as people save it."""

import csv
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import charset_normalizer
import numpy as np
import pandas as pd
import pyarrow as pa

from discrel.errors import DiscrelError
from discrel.examples import COLUMNS
from discrel.files.workbooks import Uncomputed, visible_sheets
from discrel.files.writing import as_written

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# How many rows may stand above the header.
DEEPEST_HEADER = 50
LARGEST_FILE = 1_000_000_000

_QUOTED_CELL = re.compile(r'(?<![^\t\r\n])"(?:[^"\t]|"")*+"(?![^\t\r\n])')
_R_CELL = re.compile(r'(?<![^\t,;\r\n])"(?:\\"|[^"])*+"(?![^\t,;\r\n])')
_ANY_QUOTED_CELL = re.compile(r'(?<![^\t,;\r\n])"(?:[^"]|"")*+"(?![^\t,;\r\n])')

Row = tuple[int, Sequence[object]]
# For each sheet, the ways in which its rows may begin with a header.
Sheets = dict[str, Iterable[Iterator[Row]]]


def read_sheet(path: Path, required: Sequence[str]) -> pd.DataFrame:
    """Every cell as stripped text, without the empty rows. The index numbers the rows as `place` does."""
    return next(sheet_batches(path, required))


def sheet_batches(path: Path, required: Sequence[str], size: int | None = None) -> Iterator[pd.DataFrame]:
    """The same, `size` rows at a time. `attrs["spellings"]` has each column's name as the file spells it."""
    readers = {".xlsx": _workbook, ".jsonl": _json_lines, ".ndjson": _json_lines, ".parquet": _parquet}
    readers |= dict.fromkeys([".csv", ".tsv", ".txt"], _delimited)
    if path.suffix.lower() not in readers:
        raise DiscrelError(f"{path} must end in one of {', '.join(sorted(readers))}.")
    require_readable(path)
    nearest: tuple[int, list[str]] = (1, list(required))
    tables: dict[str, tuple[pd.DataFrame, Iterator[pd.DataFrame]]] = {}
    for sheet, beginnings in readers[path.suffix.lower()](path).items():
        for rows in beginnings:
            number, names = next(rows)
            if not (missing := [name for name in required if name not in _header(names)]):
                batches = _tables(path, number, names, rows, size)
                tables[sheet] = next(batches), batches
                break
            nearest = min(nearest, (number, missing), key=lambda found: len(found[1]))
    if len(filled := [name for name, (first, _) in tables.items() if len(first)]) > 1:
        raise DiscrelError(
            f"{path} has such a table in several sheets: {', '.join(filled)}. Join them, or hide all but one."
        )
    if not tables:
        raise DiscrelError(
            f"{place(path, nearest[0])}: no column {', '.join(nearest[1])}. "
            f"The header must name {', '.join(required)}."
        )
    first, rest = max(tables.values(), key=lambda table: len(table[0]))
    return chain([first], rest)


def place(path: Path, number: int) -> str:
    """A text file's line, or the row of any other, for a message."""
    if not number:
        return str(path)
    return f"{path}, {'row' if path.suffix.lower() in ('.xlsx', '.parquet') else 'line'} {number}"


def require_readable(path: Path) -> None:
    if not path.is_file():
        raise DiscrelError(f"Not a file: {path}")
    if path.stat().st_size > LARGEST_FILE:
        raise DiscrelError(f"{path} is over {LARGEST_FILE // 10**9} GB. Mine fewer examples, with --size.")


def decoded(path: Path) -> str:
    found = charset_normalizer.from_path(
        path, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False
    )
    if (best := found.best()) is None or "\0" in str(best):
        raise DiscrelError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as 'CSV UTF-8'.")
    return str(best)


def _tables(
    path: Path, at: int, names: Sequence[object], rows: Iterator[Row], size: int | None
) -> Iterator[pd.DataFrame]:
    header = _header(names)
    if repeated := sorted({name for name in header if name and header.count(name) > 1}):
        raise DiscrelError(f"{place(path, at)}: more than one column {', '.join(repeated)}.")
    # Only a delimiter that was not quoted can push text into a column with no name.
    width = max(column for column, name in enumerate(header) if name) + 1
    cells: dict[int, list[str]] = {}

    def table() -> pd.DataFrame:
        made = pd.DataFrame(list(cells.values()), index=list(cells), columns=header[:width], dtype="str")
        made.attrs["spellings"] = {name: _spelling(each) for name, each in zip(header, names, strict=True)}
        return made.drop(columns="", errors="ignore")

    for number, row in rows:
        texts = [*map(_text, row)]
        # Files that were joined repeat their header.
        if _header(texts[:1]) == header[:1] and _header(texts[:width]) == header[:width]:
            continue
        for name, cell in zip(header, row, strict=False):
            if name in COLUMNS and (cause := _unreadable(name, cell)):
                raise DiscrelError(f"{place(path, number)}: {name} {cause}")
        if any(texts[width:]) and path.suffix.lower() != ".xlsx":
            raise DiscrelError(f"{place(path, number)}: more cells than the header has. Is a quote missing?")
        if any(texts[:width]):
            if len(cells) == size:
                yield table()
                cells.clear()
            cells[number] = (texts + [""] * width)[:width]
    yield table()


def _header(names: Sequence[object]) -> list[str]:
    return [re.sub(r"[\s-]+", "_", _spelling(name).lower()) for name in names]


def _spelling(name: object) -> str:
    return _text(name).strip('\ufeff"')


def _unreadable(name: str, cell: object) -> str:
    if isinstance(cell, Uncomputed):
        return (
            f"is the formula {cell}, whose value is not stored. Save the workbook from a spreadsheet program."
        )
    is_list = isinstance(cell, list) and len(cell) > 1 and name not in ("left", "right", "context")
    is_nested = isinstance(cell, dict) or (
        isinstance(cell, list) and any(isinstance(each, list | dict) for each in cell)
    )
    return f"is {cell}, where one value is needed. Keep only that." if is_list or is_nested else ""


def _text(cell: object) -> str:
    """A list is taken for tokens."""
    if isinstance(cell, list):
        return " ".join(map(_text, cell))
    if cell is None or cell is pd.NA or cell != cell:
        return ""
    text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    return unicodedata.normalize("NFC", text).strip()


def _delimited(path: Path) -> Sheets:
    """For each of the first lines and each delimiter, the rows that start with that line as their header."""
    text = decoded(path)
    # R's write.table quotes every string, and puts a backslash before a quote inside one.
    if '\\"' in text and '"' not in _R_CELL.sub("", text) and '"' in _ANY_QUOTED_CELL.sub("", text):
        text = text.replace('\\"', '""')
    opening = list(islice(_lines(text), DEEPEST_HEADER))

    def rows(first: int, delimiter: str) -> Iterator[Row]:
        yield first, [name.strip(' "\r\n') for name in opening[first - 1].split(delimiter)]
        # A spreadsheet quotes a whole cell or none. Any other quote among tabs is a script's plain text.
        is_plain = delimiter == "\t" and '"' in _QUOTED_CELL.sub("", text)
        dialect: Any = {"delimiter": delimiter, "quoting": csv.QUOTE_NONE if is_plain else csv.QUOTE_MINIMAL}
        lines, start = islice(_lines(text), first, None), first + 1
        reader = csv.reader(lines, skipinitialspace=True, strict=True, **dialect)
        try:
            for row in reader:
                yield start, [as_written(cell.strip()) for cell in row]
                start = first + reader.line_num + 1
        except csv.Error as error:
            raise DiscrelError(
                f"{place(path, start)}: {error}. Is a quote missing, or not doubled?"
            ) from error

    return {"": (rows(first + 1, each) for first in range(len(opening)) for each in ",;\t")}


def _lines(text: str) -> Iterator[str]:
    """With their ends, and one at a time, since a list of them would take several times the text's memory."""
    return (found[0] for found in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))


def _workbook(path: Path) -> Sheets:
    def beginnings(cells: list[list[Any]]) -> Iterator[Iterator[Row]]:
        rows = enumerate(cells, start=1)
        return (chain([header], rows) for header in islice(rows, DEEPEST_HEADER))

    return {name: beginnings(cells) for name, cells in visible_sheets(path).items()}


def _json_lines(path: Path) -> Sheets:
    text = decoded(path)
    spellings: dict[str, str] = {}

    def records() -> Iterator[tuple[int, dict[str, object]]]:
        for number, line in enumerate(_lines(text), start=1):
            try:
                record = json.loads(line).items() if line.strip() else None
            except (ValueError, AttributeError) as error:
                raise DiscrelError(f"{place(path, number)}: not one JSON object.") from error
            if record is not None:
                yield (
                    number,
                    {spellings.setdefault(name.strip().lower(), name): cell for name, cell in record},
                )

    # A key may first appear in the last record.
    first = min((number for number, _ in records()), default=1)
    header = list(spellings.values())
    rows = ((number, [*map(record.get, header)]) for number, record in records())
    return {"": [chain([(first, header)], rows)]}


def _parquet(path: Path) -> Sheets:
    try:
        table = pd.read_parquet(path)
    except pa.ArrowInvalid as error:
        raise DiscrelError(f"{path} is not a Parquet file: {error}") from error
    table = table.reset_index([name for name in table.index.names if name not in (None, *table)])
    rows = (
        [each.tolist() if isinstance(each, np.ndarray) else each for each in row]
        for row in table.itertuples(index=False)
    )
    return {"": [enumerate(chain([list(table)], rows))]}
