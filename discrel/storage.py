"""Tables of examples on disk, as CSV or Parquet."""

import csv
import re
import tempfile
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from os import PathLike
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from discrel.errors import DiscrelError
from discrel.examples import examples_table

REQUIRED = ("left", "right", "relation")
# How many lines may stand above the header.
DEEPEST_HEADER = 50
# A spreadsheet runs a cell that starts like this. One more leading apostrophe keeps it text.
_FORMULA = r"'*[=+\-@\t\r]"


def read_examples(path: str | PathLike[str]) -> pd.DataFrame:
    """The examples table from a `.csv` or `.parquet` file, such as `discrel mine` writes.

    Only `left`, `right` and `relation` are required. Examples are natural unless `origin` says otherwise.
    """
    path = Path(path)
    if _format(path) == ".csv":
        table = read_csv(path, REQUIRED)
    else:
        try:
            table = pd.read_parquet(path)
        except pa.ArrowInvalid as error:
            raise DiscrelError(f"{path} is not a Parquet file: {error}") from error
        _require(path, table.columns, REQUIRED)
        table.index = pd.RangeIndex(1, len(table) + 1)
    for name in REQUIRED:
        if len(empty := table.index[table[name].fillna("") == ""]):
            raise DiscrelError(f"{path}, row {empty[0]}: {name} is empty.")
    table["relation"] = table["relation"].astype("str").str.lower()
    if "inter_sentential" in table:
        truths = {"true": True, "1": True, "false": False, "0": False, "": False}
        table["inter_sentential"] = _convert(
            path, table["inter_sentential"], lambda text: truths[text.lower()]
        )
    for name in {"sentences_before", "sentences_after"} & {*table}:
        table[name] = _convert(path, table[name], lambda text: float(text or "nan"))
    ids = [f"{path.stem}:{row}" for row in table.index]
    defaults = {"id": ids, "doc": ids, "origin": "natural", "direction": "forward"}
    return examples_table(
        table.assign(**{name: value for name, value in defaults.items() if name not in table})
    )


def read_csv(path: Path, required: Sequence[str]) -> pd.DataFrame:
    """Every cell as text, indexed by its row number. The header is the first row that has `required`."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            for delimiter in ",;\t":
                file.seek(0)
                lines = enumerate(csv.reader(islice(file, DEEPEST_HEADER), delimiter=delimiter), start=1)
                names = (
                    (number, [re.sub(r"[\s-]+", "_", cell.strip().lower()) for cell in row])
                    for number, row in lines
                )
                if found := next(((number, row) for number, row in names if {*required} <= {*row}), None):
                    break
            else:
                raise DiscrelError(f"{path} has no header row with the columns {', '.join(required)}.")
            first, header = found
            rows = enumerate(csv.reader(file, delimiter=delimiter, strict=True), start=first + 1)
            cells = {number: row for number, row in rows if any(map(str.strip, row))}
    except (UnicodeError, csv.Error) as error:
        raise DiscrelError(f"{path} is not CSV in UTF-8 ({error}). Save it as 'CSV UTF-8'.") from error
    for number, row in cells.items():
        if any(map(str.strip, row[len(header) :])):
            raise DiscrelError(f"{path}, row {number}: more cells than the header has. Is a quote missing?")
    if repeated := sorted({name for name in header if name and header.count(name) > 1}):
        raise DiscrelError(f"{path} has more than one column {', '.join(repeated)}.")
    padded = [(row + [""] * len(header))[: len(header)] for row in cells.values()]
    table = pd.DataFrame(padded, index=list(cells), columns=header, dtype="str").drop(
        columns="", errors="ignore"
    )
    return table.map(lambda cell: re.sub(f"^'(?={_FORMULA})", "", cell.strip()))


def write_tables(tables: Iterable[pd.DataFrame], path: str | PathLike[str]) -> None:
    """Stream tables with the same columns into one file, which is replaced only once all is written."""
    path = Path(path)
    write = _write_csv if _format(path) == ".csv" else _write_parquet
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".draft-") as scratch:
        draft = Path(scratch, path.name)
        write(tables, draft)
        draft.replace(path)


def _write_csv(tables: Iterable[pd.DataFrame], path: Path) -> None:
    # The byte-order mark is how Excel knows that the file is UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        for number, table in enumerate(tables):
            texts = table.select_dtypes(["str", "object"])
            inert = {name: texts[name].str.replace(f"^({_FORMULA})", r"'\1", regex=True) for name in texts}
            table.assign(**inert).to_csv(file, header=number == 0, index=False)


def _write_parquet(tables: Iterable[pd.DataFrame], path: Path) -> None:
    batches = (pa.Table.from_pandas(table, preserve_index=False) for table in tables)
    first = next(batches)
    with pq.ParquetWriter(path, first.schema) as writer:
        for batch in chain([first], batches):
            writer.write_table(batch)


def _format(path: Path) -> str:
    if path.suffix.lower() not in (".csv", ".parquet"):
        raise DiscrelError(f"{path} must end in .csv or .parquet.")
    return path.suffix.lower()


def _require(path: Path, columns: Iterable[str], required: Sequence[str]) -> None:
    if missing := [name for name in required if name not in columns]:
        raise DiscrelError(f"{path} has no column {', '.join(missing)}.")


def _convert(path: Path, column: pd.Series, convert: Callable[[str], object]) -> list[object]:
    values = []
    for row, cell in column.items():
        try:
            values.append(convert(str(cell)))
        except (KeyError, ValueError) as error:
            raise DiscrelError(f"{path}, row {row}: {cell!r} is not a value for {column.name}.") from error
    return values
