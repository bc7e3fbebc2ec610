"""The book's figures, in one colour-blind-safe style. Each shows intervals and marks the paper's value."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from discrel.report.figures import count_lines, last_figure, save, stacked_panels, wrapped
from discrel.report.results import placed_on_curves
from discrel.report.wording import CALLED, for_reader, in_order

__all__ = ["confusions", "curves", "intervals", "last_figure", "save"]

# Ten colours and seven shapes tell seventy series apart.
COLOURS = sns.color_palette("colorblind")
SHAPES = "osD^vP*"
# A logarithmic axis has a tick at each setting, unless there are more than this.
MOST_TICKS = 8
# In characters.
LABEL_WIDTH = 22
AXIS_WIDTH = 36
# The share of a row's height over which its series are spread.
_SPREAD = 0.7


def intervals(
    results: pd.DataFrame,
    label: str,
    down: str = "system",
    colour: str = "experiment",
    panels: str | None = None,
    chance: float | None = None,
    zero: bool = False,
    marks: Mapping[str, float] | None = None,
) -> None:
    """Draw each result as a point with its interval, along a horizontal axis named `label`.

    `down`, `colour` and `panels` name the columns whose values give the rows, the series and the panels.
    Vertical lines can show `chance`, `zero`, and any named `marks`.
    """
    results = for_reader(results)
    series = in_order(results[colour])
    # In inches. A row needs room for the points of every series, and for the longest label.
    label_lines = max(count_lines(wrapped(name, LABEL_WIDTH)) for name in results[down])
    row_height = 0.08 + max(0.12 * len(series), 0.17 * label_lines)

    with stacked_panels(results, panels, lambda rows: 0.3 + row_height * rows[down].nunique()) as drawings:
        for axes, rows in drawings:
            row_names = in_order(rows[down])
            for index, name in enumerate(series):
                points = rows[rows[colour] == name]
                offset = (index - (len(series) - 1) / 2) * _SPREAD / len(series)
                heights = points[down].map(row_names.index) + offset
                _draw_intervals(axes, points, heights, index, name if len(series) > 1 else None)
            _draw_vertical_lines(axes, chance, zero, marks or {})
            axes.set_yticks(range(len(row_names)), [wrapped(name, LABEL_WIDTH) for name in row_names])
            # The first row is at the top.
            axes.set_ylim(len(row_names) - 0.5, -0.5)
            axes.locator_params(axis="x", nbins=5)
            axes.grid(False, axis="y")
        bottom_axes, _ = drawings[-1]
        bottom_axes.set_xlabel(wrapped(label, AXIS_WIDTH))


def curves(
    results: pd.DataFrame,
    label: str,
    panels: str | None = None,
    chance: float | None = None,
    log: bool = False,
    measure: str = "accuracy (%)",
) -> None:
    """Draw a `measure` with its interval along a setting, on an axis named `label`, with a line per series.

    The rows need `series` and `x`, which `Curve.place` gives them. On a `log` axis, 0 gets the first step.
    """
    results = for_reader(placed_on_curves(results))
    series = list(results["series"].unique())
    panel_height = 2.1 if panels else 2.7

    with stacked_panels(results, panels, lambda _: panel_height, sharey=True) as drawings:
        for axes, rows in drawings:
            for name, points in rows.groupby("series", sort=False):
                colour, shape = _colour_and_shape(series.index(name))
                axes.fill_between(points["x"], points["low"], points["high"], color=colour, alpha=0.15, lw=0)
                axes.plot(points["x"], points["value"], label=name, color=colour, marker=shape, markersize=4)
                if points["paper"].notna().any():
                    _mark_papers_figures(axes, points["x"], points["paper"])
            if chance is not None:
                axes.axhline(chance, color="grey", linestyle=":", label="chance")
            axes.set_ylabel(measure)
        # The panels share their horizontal axis.
        bottom_axes, _ = drawings[-1]
        if log:
            _use_log_axis(bottom_axes, sorted(results["x"].unique()))
        bottom_axes.set_xlabel(wrapped(label, AXIS_WIDTH + 10))


def confusions(results: pd.DataFrame) -> None:
    """Draw a confusion matrix for each experiment and system, from the rows that `confusion` gives."""
    results = for_reader(results)
    results = results.assign(
        title=(results["system"] + ", " + results["experiment"]).str.removesuffix(", "),
        called=results["metric"].str.removeprefix(CALLED),
    )
    labels = sorted(results["called"].unique())

    with stacked_panels(results, "title", lambda _: 0.4 + 0.27 * len(labels), foot=1.1) as drawings:
        for axes, rows in drawings:
            matrix = rows.pivot(index="relation", columns="called", values="value").reindex(columns=labels)
            sns.heatmap(matrix, ax=axes, annot=True, fmt=".0f", vmin=0, vmax=100, cmap="Blues", cbar=False)
            axes.set(xlabel="", ylabel="true relation")
            axes.tick_params(axis="y", rotation=0)
        bottom_axes, _ = drawings[-1]
        bottom_axes.set_xlabel("predicted (% of the row)")
        plt.setp(bottom_axes.get_xticklabels(), rotation=30, ha="right")


def _colour_and_shape(series_index: int) -> tuple[tuple[float, float, float], str]:
    return COLOURS[series_index % len(COLOURS)], SHAPES[series_index % len(SHAPES)]


def _draw_intervals(
    axes: Axes, points: pd.DataFrame, heights: pd.Series, series_index: int, name: str | None
) -> None:
    """Draw one series. Without a `name`, it is in the legend only to be told from the paper's figures."""
    has_paper = points["paper"].notna().any()
    if name is None and has_paper:
        name = "ours"
    colour, shape = _colour_and_shape(series_index)
    axes.hlines(heights, points["low"], points["high"], color=colour)
    axes.plot(points["value"], heights, linestyle="", label=name, color=colour, marker=shape, markersize=5)
    if has_paper:
        _mark_papers_figures(axes, points["paper"], heights)


def _mark_papers_figures(axes: Axes, x: pd.Series, y: pd.Series) -> None:
    axes.plot(x, y, marker="x", color="black", linestyle="", label="paper", zorder=4)


def _draw_vertical_lines(axes: Axes, chance: float | None, zero: bool, marks: Mapping[str, float]) -> None:
    if chance is not None:
        axes.axvline(chance, color="grey", linestyle=":", label="chance")
    if zero:
        axes.axvline(0, color="black", linewidth=0.8)
    for name, value in marks.items():
        axes.axvline(value, color="black", linestyle="--", linewidth=1, label=name)


def _use_log_axis(axes: Axes, settings: Sequence[float]) -> None:
    if settings[0] == 0 and len(settings) > 1:
        # 0 has no logarithm, so the axis is linear up to the next setting.
        axes.set_xscale("symlog", linthresh=settings[1], linscale=0.3)
        axes.set_xlim(-0.15 * settings[1], 1.15 * settings[-1])
    else:
        axes.set_xscale("log")
    if len(settings) <= MOST_TICKS:
        axes.set_xticks(settings)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()
