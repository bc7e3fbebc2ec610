"""Write tables as CSV or Parquet, so that a spreadsheet runs none of their text."""

import re
from collections.abc import Iterable
from itertools import chain
from os import PathLike
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from discrel.errors import DiscrelError
from discrel.files.ownership import replacing

# A spreadsheet runs a cell that starts like this. One more leading apostrophe keeps it text.
_FORMULA = r"'*[=+\-@\t\r]"
# A signed number starts like a formula, but is none.
_NUMBER = r"[+-]([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?"
_ESCAPE = re.compile(f"^'(?={_FORMULA})")


def escape_formulas(table: pd.DataFrame) -> pd.DataFrame:
    """Return the table with no cell or heading that a spreadsheet would take for a formula."""
    escaped = table.copy()
    for name in table.select_dtypes(["str", "object"]):
        escaped[name] = _escaped(table[name].astype("str"))
    headings = _escaped(pd.Series([str(name) for name in table], dtype="str"))
    return escaped.set_axis(headings.tolist(), axis="columns")


def as_written(cell: str) -> str:
    """Return a cell as it was before `escape_formulas`."""
    return _ESCAPE.sub("", cell)


def write_tables(tables: Iterable[pd.DataFrame], path: str | PathLike[str], *, force: bool = False) -> None:
    """Stream tables with the same columns into one file, which is replaced only once all is written.

    Unless it is forced, it replaces only a file that is as discrel wrote it.
    """
    path = Path(path)
    writers = {".csv": _write_csv, ".parquet": _write_parquet}
    if path.suffix.lower() not in writers:
        raise DiscrelError(f"{path} must end in .csv or .parquet.")
    with replacing(path, force=force) as draft:
        writers[path.suffix.lower()](tables, draft)


def _escaped(texts: pd.Series) -> pd.Series:
    is_formula = texts.str.match(_FORMULA) & ~texts.str.fullmatch(_NUMBER)
    return texts.mask(is_formula, "'" + texts)


def _write_csv(tables: Iterable[pd.DataFrame], path: Path) -> None:
    # The byte-order mark is how Excel knows that the file is UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        for number, table in enumerate(tables):
            # A cell is quoted if it holds a character of the line's end, so both must be in that.
            escape_formulas(table).to_csv(file, header=number == 0, index=False, lineterminator="\r\n")


def _write_parquet(tables: Iterable[pd.DataFrame], path: Path) -> None:
    batches = (pa.Table.from_pandas(table, preserve_index=False) for table in tables)
    first = next(batches)
    with pq.ParquetWriter(path, first.schema) as writer:
        for batch in chain([first], batches):
            writer.write_table(batch.cast(first.schema))
