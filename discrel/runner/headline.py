"""The one figure of the first page and the README: what mined examples add at each annotation budget."""

from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import yaml

from discrel.report import plots
from discrel.report.formats import with_interval
from discrel.report.results import read_results
from discrel.runner.destination import PUBLISHED

HEADLINE = PUBLISHED / "_static" / "headline.svg"


def headline_rows(results: Path) -> pd.DataFrame:
    """Return the rows that the figure shows, from a folder of results. `headline.yml` chooses them."""
    figure = yaml.safe_load(Path(__file__).with_name("headline.yml").read_bytes())
    rows = read_results(results / "budget.csv").query("metric == 'macro recall'")
    rows = rows[rows["experiment"].str.startswith(f"{figure['corpus']}, ")]
    lines = [rows[rows["system"] == system].assign(series=label) for system, label in figure["lines"].items()]
    return pd.concat(lines)


def description(rows: pd.DataFrame) -> str:
    """Put the figure's numbers in words. The image stores them, so a test can tell if it is up to date."""
    return "; ".join(f"{row['system']} {with_interval(row)}" for _, row in rows.iterrows())


def draw_headline(results: Path, target: Path) -> None:
    """Draw the figure from a folder of results, and save it."""
    rows = headline_rows(results)
    plt.switch_backend("agg")
    plots.curves(rows, "annotated examples", chance=25, log=True, measure="relations recognised (%)")
    plots.save(target, description(rows))
    plt.close()
