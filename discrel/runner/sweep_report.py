"""A sweep's table of all results, and its page with one plot and one table over the values."""

from html import escape
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from discrel.evaluation.scores import ALL, SCORES
from discrel.files.writing import escape_formulas
from discrel.report import plots, tables
from discrel.runner.destination import PUBLISHED, STYLE, Destination

TABLE = "sweep.csv"
PLOT = "sweep.svg"
PAGE = "index.html"
REPORT_FILES = (TABLE, PLOT, PAGE)

_MAIN_METRICS = [*SCORES, "difference"]
# The axis is logarithmic once the largest value is more than this many times the smallest.
_WIDE_RANGE = 20
_TEMPLATE = """<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>body {{font-family: sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em}} {style}</style>
<body class="bd-content"><h1>{title}</h1>{banner}
<div class="cell_output"><img src="sweep.svg" alt="{plotted}, at each value">
<p>The plot shows {plotted}. Brackets hold 95% intervals.
<a href="sweep.csv">sweep.csv</a> has every result.</p>
{table}</div></body></html>"""


def write_report(results: pd.DataFrame, title: str, banner: str, destination: Destination) -> Path:
    """Write the report on result rows that have a `parameter` and its `setting`, and return its page."""
    leading = ["parameter", "setting"]
    results = results[[*leading, *results.columns.drop(leading)]]
    parameter = results["parameter"].iloc[0]
    with destination.writing(TABLE) as draft:
        escape_formulas(results).to_csv(draft, index=False)

    # The papers' figures are for one setting, so none is shown.
    shown = _main_rows(results).assign(paper=np.nan)
    plotted = main_result(shown)
    measure = f"{plotted['metric'].iloc[0]} ({plotted['experiment'].iloc[0]})"
    _plot(plotted, parameter, measure)
    with destination.writing(PLOT) as draft:
        plots.save(draft, title)

    cells = shown.assign(setting=f"{parameter} = " + shown["setting"])
    page = _TEMPLATE.format(
        title=escape(title),
        style=(PUBLISHED / STYLE).read_text(encoding="utf-8"),
        banner=banner,
        plotted=escape(measure),
        table=tables.grid(cells, ["experiment", "system", "metric"], "setting").data,
    )
    with destination.writing(PAGE) as draft:
        draft.write_text(page, encoding="utf-8")
    return destination.folder / PAGE


def main_result(rows: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of the experiment and metric to plot.

    That is the first score on repeated draws, or else the first score, or else the first result of any kind.
    """
    scores = rows[rows["metric"].isin(SCORES)]
    repeated = scores[scores["experiment"].str.contains("repeated")]
    first = pd.concat([repeated, scores, rows]).iloc[0]
    return rows[(rows["experiment"] == first["experiment"]) & (rows["metric"] == first["metric"])]


def _main_rows(results: pd.DataFrame) -> pd.DataFrame:
    """Return the totals of the main metrics, or all the totals of a chapter that has none of those."""
    totals = results[results["relation"] == ALL]
    main = totals[totals["metric"].isin(_MAIN_METRICS)]
    return totals if main.empty else main


def _plot(rows: pd.DataFrame, parameter: str, measure: str) -> None:
    """Draw curves over values that are numbers, and intervals side by side for any others."""
    plt.switch_backend("agg")
    numbers = pd.to_numeric(rows["setting"], errors="coerce")
    if numbers.isna().any():
        plots.intervals(rows, measure, colour="setting")
        return
    points = rows.assign(series=rows["system"], x=numbers).sort_values("x")
    is_wide = numbers.min() > 0 and numbers.max() > _WIDE_RANGE * numbers.min()
    plots.curves(points, parameter, log=is_wide, measure=rows["metric"].iloc[0])
