"""A reading of random mined examples, for the two kinds of error that Braud and Denis counted."""

from pathlib import Path

import pandas as pd

from discrel.datasets import choose_data
from discrel.errors import DiscrelError
from discrel.evaluation.intervals import wilson
from discrel.evaluation.scores import metric_rows
from discrel.files.sheets import place, read_sheet

SIZE = 250
FAULTS = {"non_discourse": "non-discourse reading", "boundary_error": "boundary error"}
SHEET = ["id", "relation", "connective", "left", "right", "context"]


def model_labels(language: str) -> pd.DataFrame:
    """The labels that a language model gave to the full profile's sheet."""
    return read_labels(Path(__file__).with_name("audits") / f"{language}.csv")


def audit_sheet(language: str, profile: str) -> pd.DataFrame:
    """Random examples of the pool, with an empty column for each kind of error."""
    corpus, pool = choose_data(language, profile)
    # The pool is cut by the start of the id, so the end of it is an independent shuffle.
    drawn = pool.examples(corpus).sort_values("id", key=lambda ids: ids.str[12:]).head(SIZE)
    return drawn[SHEET].assign(**dict.fromkeys(FAULTS, ""))


def read_labels(path: Path) -> pd.DataFrame:
    """A sheet whose error columns are filled with 0 and 1."""
    sheet = read_sheet(path, required=["id", *FAULTS])
    if sheet.empty:
        raise DiscrelError(f"{path} has no rows.")
    for fault in FAULTS:
        if len(wrong := sheet[~sheet[fault].isin(["0", "1"])]):
            raise DiscrelError(
                f"{place(path, wrong.index[0])}: {fault} is {wrong[fault].iloc[0]!r}, not 0 or 1."
            )
    return sheet[["id", *FAULTS]].astype(dict.fromkeys(FAULTS, int))


def error_rates(labels: pd.DataFrame, judge: str) -> pd.DataFrame:
    """Each error's percentage, with its Wilson interval."""
    rates = {metric: wilson(labels[fault]) for fault, metric in FAULTS.items()}
    return metric_rows(judge, rates, n=len(labels))
