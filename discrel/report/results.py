"""The results table, and the paper's figure for each of its rows."""

from functools import cache
from pathlib import Path

import pandas as pd
import yaml

from discrel.evaluation.scores import ALL
from discrel.files.writing import as_written
from discrel.report.claims import CLAIMS
from discrel.report.formats import rounded

KEYS = ["experiment", "language", "system", "metric", "relation"]
RESULT_COLUMNS = [*KEYS, "value", "low", "high", "n", "paper"]
# Only for the points of a curve.
CURVE_COLUMNS = ["series", "x"]
# Where the runner asks a notebook to leave its results.
RESULTS_FOLDER = "DISCREL_RESULTS"


def as_results(rows: pd.DataFrame, experiment: str, language: str) -> pd.DataFrame:
    return with_paper(rows.assign(experiment=experiment, language=language))


def with_paper(results: pd.DataFrame) -> pd.DataFrame:
    paper = [paper_figure(*key) for key in results[KEYS].itertuples(index=False)]
    results = results.assign(paper=paper).filter([*RESULT_COLUMNS, *CURVE_COLUMNS])
    return rounded(results.astype({"paper": float, "n": "Int64"})).reset_index(drop=True)


def paper_figure(experiment: str, language: str, system: str, metric: str, relation: str) -> float | None:
    if claim := CLAIMS.get(experiment):
        return {part.name: part.paper for part in claim.parts}[system] if language == claim.language else None
    figures = _papers().get(language, {}).get(experiment, {}).get(system, {}).get(metric)
    return (figures if isinstance(figures, dict) else {ALL: figures}).get(relation)


def read_results(path: Path) -> pd.DataFrame:
    kinds = dict.fromkeys([*KEYS, "series"], "str") | {"n": "Int64"}
    results = pd.read_csv(path, dtype=kinds, keep_default_na=False, na_values=[""])
    return results.assign(
        **{name: results[name].map(as_written, na_action="ignore") for name in results.select_dtypes("str")}
    )


def read_evidence(path: Path) -> pd.DataFrame:
    """A chapter's `evidence` file as the predictions that `evaluate` gives, with a column `experiment`."""
    wide = pd.read_csv(path, dtype="str", keep_default_na=False, na_values=[""])
    keys = ["experiment", "repeat", "fold", "id", "relation", "doc"]
    long = wide.melt(keys, var_name="system", value_name="predicted").dropna(subset="predicted")
    texts = {name: long[name].map(as_written) for name in ("id", "relation", "doc", "system", "predicted")}
    return long.assign(**texts).astype({"repeat": int, "fold": int}).reset_index(drop=True)


@cache
def _papers() -> dict:
    return yaml.safe_load(Path(__file__).with_name("papers.yml").read_bytes())
