"""The rows of a table that names its columns itself: JSON Lines, Parquet, or a DataFrame."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from discrel.errors import DiscrelError
from discrel.files.content import Row, read_content
from discrel.files.delimited import lines_of


def json_rows(path: Path, text: str) -> Iterator[Row]:
    """Yield the header, and then each record's values. Keys that differ only in case are one column."""
    # A key may first appear in the last record, so the header takes a pass of its own.
    spellings: dict[str, str] = {}
    first_number = 0
    for number, record in _json_records(path, text):
        first_number = first_number or number
        for key in record:
            spellings.setdefault(key.strip().lower(), key)
    yield first_number or 1, list(spellings.values())

    for number, record in _json_records(path, text):
        values = {key.strip().lower(): value for key, value in record.items()}
        yield number, [values.get(key) for key in spellings]


def parquet_rows(path: Path) -> Iterator[Row]:
    """Yield the header, and then the rows. An index that pandas stored counts as a column."""
    try:
        table = pq.read_table(pa.BufferReader(read_content(path)))
    except (pa.ArrowException, OSError) as error:
        raise DiscrelError(f"{path} is not a Parquet file: {error}") from error
    # Otherwise one missing value turns a column of whole numbers into floats, which lose digits.
    frame = table.to_pandas(integer_object_nulls=True)
    for column, names in _class_names(table.schema).items():
        if column in frame:
            # An example with no label has the number -1.
            frame[column] = [names.get(number, "NA") for number in frame[column]]
    if frame.index.names == [None] and not isinstance(frame.index, pd.RangeIndex):
        frame = frame.rename_axis("")
    return frame_rows(frame)


def frame_rows(frame: pd.DataFrame) -> Iterator[Row]:
    """Yield the header, and then the rows, numbered from 1. An index that has a name counts as a column."""
    levels = [name for name in frame.index.names if name is not None and name not in frame]
    frame = frame.reset_index(levels)
    yield 0, list(frame)
    for number, cells in enumerate(frame.itertuples(index=False), start=1):
        yield number, [cell.tolist() if isinstance(cell, np.ndarray) else cell for cell in cells]


def _json_records(path: Path, text: str) -> Iterator[tuple[int, dict[str, object]]]:
    for number, line in enumerate(lines_of(text), start=1):
        if not line.strip():
            continue
        refusal = f"{path}, line {number}: not one JSON object. JSON Lines has one on each line."
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise DiscrelError(refusal) from error
        if not isinstance(record, dict):
            raise DiscrelError(refusal)
        yield number, record


def _class_names(schema: pa.Schema) -> dict[str, dict[int, str]]:
    """Return the classes' names by number, for each column that Hugging Face's datasets has numbered."""
    metadata = json.loads((schema.metadata or {}).get(b"huggingface", "{}"))
    features = metadata.get("info", {}).get("features", {})
    return {
        column: dict(enumerate(feature["names"]))
        for column, feature in features.items()
        if isinstance(feature, dict) and feature.get("_type") == "ClassLabel" and "names" in feature
    }
