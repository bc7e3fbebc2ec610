"""Derive a chapter's file of predictions, which is a part of its evidence."""

import json
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from discrel.files.writing import as_written
from discrel.runner.destination import EVIDENCE, NOTES, PREDICTIONS

_EXAMPLE_COLUMNS = ["repeat", "fold", "id", "relation"]


def read_with_predictions(files: Mapping[str, Path]) -> dict[str, bytes]:
    """Read those of a chapter's files that exist, and add its file of predictions if it has one."""
    contents = {name: path.read_bytes() for name, path in files.items() if path.exists()}
    predictions = derive_predictions(files[EVIDENCE], files[NOTES])
    if predictions is not None:
        contents[PREDICTIONS] = predictions
    return contents


def derive_predictions(evidence: Path, notes: Path) -> bytes | None:
    """Return the content of the file, or None if the chapter's notes name no headline systems."""
    if not notes.exists():
        return None
    headline = json.loads(notes.read_bytes()).get("headline_predictions")
    if headline is None:
        return None
    # Every cell stays the text that it is, with its guard against spreadsheet formulas.
    table = pd.read_csv(evidence, dtype="str", keep_default_na=False)
    systems = [column for column in table.columns if as_written(column) in headline["systems"]]
    systems.sort(key=as_written)
    is_of_experiment = table["experiment"].map(as_written) == headline["experiment"]
    # An experiment's other systems may have been tested on examples that these were not.
    is_predicted = (table[systems] != "").any(axis="columns")
    chosen = table.loc[is_of_experiment & is_predicted, _EXAMPLE_COLUMNS + systems]
    return chosen.to_csv(index=False).encode()
