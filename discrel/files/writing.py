"""Write tables as CSV or Parquet."""

import re
from collections.abc import Iterable
from itertools import chain
from os import PathLike
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from discrel.drafts import draft_folder
from discrel.errors import DiscrelError

# A spreadsheet runs a cell that starts like this. One more leading apostrophe keeps it text.
_FORMULA = r"'*[=+\-@\t\r]"


def escape_formulas(table: pd.DataFrame) -> pd.DataFrame:
    """The table with no cell that a spreadsheet would take for a formula."""
    texts, escaped = table.select_dtypes(["str", "object"]), table.copy()
    for name in texts:
        escaped[name] = texts[name].str.replace(f"^({_FORMULA})", r"'\1", regex=True)
    return escaped.rename(columns=lambda name: re.sub(f"^({_FORMULA})", r"'\1", str(name)))


def as_written(cell: str) -> str:
    """A cell as it was before `escape_formulas`."""
    return re.sub(f"^'(?={_FORMULA})", "", cell)


def write_tables(tables: Iterable[pd.DataFrame], path: str | PathLike[str]) -> None:
    """Stream tables with the same columns into one file, which is replaced only once all is written."""
    path = Path(path)
    if not (write := {".csv": _write_csv, ".parquet": _write_parquet}.get(path.suffix.lower())):
        raise DiscrelError(f"{path} must end in .csv or .parquet.")
    with draft_folder(path.parent) as scratch:
        draft = scratch / path.name
        write(tables, draft)
        draft.replace(path)


def _write_csv(tables: Iterable[pd.DataFrame], path: Path) -> None:
    # The byte-order mark is how Excel knows that the file is UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        for number, table in enumerate(tables):
            escape_formulas(table).to_csv(file, header=number == 0, index=False)


def _write_parquet(tables: Iterable[pd.DataFrame], path: Path) -> None:
    batches = (pa.Table.from_pandas(table, preserve_index=False) for table in tables)
    first = next(batches)
    with pq.ParquetWriter(path, first.schema) as writer:
        for batch in chain([first], batches):
            writer.write_table(batch.cast(first.schema))
