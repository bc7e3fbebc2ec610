"""A reading of random mined examples, for the two kinds of error that Braud and Denis counted."""

from pathlib import Path

import pandas as pd

from discrel.datasets import choose_data
from discrel.errors import DiscrelError
from discrel.evaluation.intervals import wilson
from discrel.evaluation.scores import metric_rows
from discrel.files.sheets import place, read_sheet

SIZE = 250
# Each kind of error: its column in the sheet, and its name in the results.
FAULTS = {"non_discourse": "non-discourse reading", "boundary_error": "boundary error"}
SHEET = ["id", "relation", "connective", "left", "right", "context"]


def model_labels(language: str) -> pd.DataFrame:
    """Return the labels that a language model gave to the full profile's sheet."""
    return read_labels(Path(__file__).with_name("audits") / f"{language}.csv")


def audit_sheet(language: str, profile: str) -> pd.DataFrame:
    """Draw random examples of the pool, and add an empty column for each kind of error."""
    corpus, pool = choose_data(language, profile)
    # An id is a digest. The pool is cut by its start, so its end is an independent shuffle.
    drawn = pool.examples(corpus).sort_values("id", key=lambda ids: ids.str[12:]).head(SIZE)
    return drawn[SHEET].assign(**dict.fromkeys(FAULTS, ""))


def read_labels(path: Path) -> pd.DataFrame:
    """Read a sheet whose error columns are filled with 0 and 1."""
    sheet = read_sheet(path, required=["id", *FAULTS])
    if sheet.empty:
        raise DiscrelError(f"{path} has no rows.")
    for fault in FAULTS:
        invalid = sheet[fault][~sheet[fault].isin(["0", "1"])]
        if not invalid.empty:
            raise DiscrelError(
                f"{place(path, invalid.index[0])}: {fault} is {invalid.iloc[0]!r}, not 0 or 1."
            )
    return sheet[["id", *FAULTS]].astype(dict.fromkeys(FAULTS, int))


def error_rates(labels: pd.DataFrame, judge: str) -> pd.DataFrame:
    """Return each error's percentage, with its Wilson interval."""
    rates = {metric: wilson(labels[fault]) for fault, metric in FAULTS.items()}
    return metric_rows(judge, rates, n=len(labels))
