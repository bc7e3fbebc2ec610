"""Whether a file is the output of this or an earlier release of discrel. Nothing else is ever replaced."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from discrel.errors import DiscrelError
from discrel.examples import COLUMNS, mined_id
from discrel.files.writing import as_written


def require_replaceable(path: Path, is_ours: Callable[[Path], object]) -> None:
    """A missing or empty file may be written too."""
    try:
        if not path.exists() or (path.is_file() and (not path.stat().st_size or is_ours(path))):
            return
    except (ValueError, KeyError, AttributeError, TypeError):
        pass
    raise DiscrelError(
        f"{path} exists, and is not as discrel wrote it. Choose another --out, or add --force to replace it."
    )


def has_header(*headers: str) -> Callable[[Path], bool]:
    """A header that ends in a comma may go on."""

    def is_ours(path: Path) -> bool:
        with path.open(encoding="utf-8") as file:
            first = file.readline(10_000).rstrip("\r\n")
        return any(first.startswith(each) if each.endswith(",") else first == each for each in headers)

    return is_ours


def is_mined_table(path: Path) -> bool:
    """Not if a column was added, or a span, an origin or one row's relation was changed."""
    if path.suffix.lower() == ".parquet":
        table = pd.read_parquet(path)
    else:
        table = pd.read_csv(path, dtype="str", keep_default_na=False, encoding="utf-8-sig").map(as_written)
    return (
        list(table) == list(COLUMNS)
        and (table["origin"] == "artificial").all()
        and (table.groupby(["connective", "pattern"])["relation"].nunique() == 1).all()
        and list(table["id"]) == [*map(mined_id, table["left"], table["right"])]
    )
