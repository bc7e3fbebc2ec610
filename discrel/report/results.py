"""The results table: its columns, the paper's figure for each of its rows, and reading it from its files."""

import re
from functools import cache
from pathlib import Path
from typing import TypeAlias

import pandas as pd
import yaml

from discrel.errors import DiscrelError
from discrel.evaluation.scores import ALL
from discrel.files.writing import as_written
from discrel.report.claims import CLAIMS
from discrel.report.formats import rounded

# What a row measures.
KEYS = ["experiment", "language", "system", "metric", "relation"]
RESULT_COLUMNS = [*KEYS, "value", "low", "high", "n", "paper"]
# Only for the points of a curve.
CURVE_COLUMNS = ["series", "x"]
# What a row of one experiment's evidence is about. Each system's predictions follow, in a column.
EVIDENCE_KEYS = ["repeat", "fold", "id", "relation", "doc"]
# The environment variable in which the runner names a folder for a notebook's results.
RESULTS_FOLDER = "DISCREL_RESULTS"

# The name of a point on a curve, such as "one draw, c = 0.5".
_POINT_NAME = re.compile(r"(?P<series>.*), \D*?(?P<x>-?\d*\.?\d+(?:[eE][-+]?\d+)?)")

# One system's figures, by metric. Each is for all relations together, or else given by relation.
_SystemFigures: TypeAlias = dict[str, float | dict[str, float]]


def with_paper(results: pd.DataFrame) -> pd.DataFrame:
    """Return results as they are stored, with the paper's figures."""
    figures = [paper_figure(*key) for key in results[KEYS].itertuples(index=False)]
    return as_stored(results.assign(paper=pd.Series(figures, results.index, dtype=float)))


def as_stored(results: pd.DataFrame) -> pd.DataFrame:
    """Return results rounded, and in the standard columns."""
    results = results.filter([*RESULT_COLUMNS, *CURVE_COLUMNS]).astype({"n": "Int64"})
    return rounded(results).reset_index(drop=True)


def paper_figure(experiment: str, language: str, system: str, metric: str, relation: str) -> float | None:
    """Return the paper's figure for a result row, from `claims.yml` or `papers.yml`, if it has one."""
    if experiment in CLAIMS:
        claim = CLAIMS[experiment]
        if language != claim.language:
            return None
        figure_by_part = {part.name: part.paper for part in claim.parts}
        return figure_by_part[system]
    figures = _papers().get(language, {}).get(experiment, {}).get(system, {}).get(metric)
    if isinstance(figures, dict):
        return figures.get(relation)
    return figures if relation == ALL else None


@cache
def _papers() -> dict[str, dict[str, dict[str, _SystemFigures]]]:
    """Read the papers' figures, by language, experiment and system."""
    return yaml.safe_load(Path(__file__).with_name("papers.yml").read_bytes())


def placed_on_curves(results: pd.DataFrame) -> pd.DataFrame:
    """Return the points of curves with their `series` and `x`.

    Those columns are optional in format 1. Without them, both are read from each system's name.
    """
    if "x" in results and results["x"].notna().all():
        return results
    places = results["system"].str.extract(_POINT_NAME)
    unplaced = results["system"][places["x"].isna()]
    if len(unplaced):
        raise DiscrelError(
            f"The system {unplaced.iloc[0]!r} is no point of a curve. Give the rows the columns series and x."
        )
    return results.assign(series=places["series"], x=places["x"].astype(float))


def read_results(path: Path) -> pd.DataFrame:
    """Read a chapter's file of results."""
    label_columns = [*KEYS, "series"]
    dtypes = dict.fromkeys(label_columns, "str") | {"n": "Int64"}
    # Only an empty cell is missing: a label may be "NA".
    results = pd.read_csv(path, dtype=dtypes, keep_default_na=False, na_values=[""])
    for name in results.columns.intersection(label_columns):
        results[name] = results[name].map(as_written, na_action="ignore")
    return results


def read_evidence(path: Path) -> pd.DataFrame:
    """Read a chapter's file of evidence as the predictions that `evaluate` gives, with an `experiment`."""
    by_example = pd.read_csv(path, dtype="str", keep_default_na=False, na_values=[""])
    predictions = by_example.melt(["experiment", *EVIDENCE_KEYS], var_name="system", value_name="predicted")
    # A system's column is empty in the experiments that it had no part in.
    predictions = predictions.dropna(subset="predicted").reset_index(drop=True)
    for name in ("id", "relation", "doc", "system", "predicted"):
        predictions[name] = predictions[name].map(as_written)
    return predictions.astype({"repeat": int, "fold": int})
