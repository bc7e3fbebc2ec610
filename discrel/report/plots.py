"""The book's figures, in one colour-blind-safe style. Each shows intervals and marks the paper's value."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

COLOURS = sns.color_palette("colorblind")
# Seven shapes and ten colours tell seventy series apart.
SHAPES = "osD^vP*"
WIDTH = 7.5
MOST_TICKS = 10
_PAPER: dict[str, Any] = {"marker": "x", "color": "black", "linestyle": "", "label": "paper", "zorder": 4}
_CHANCE: dict[str, Any] = {"color": "grey", "linestyle": ":", "label": "chance"}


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
    """A point and its interval for each row, along an axis named `label`. `marks` are named lines."""
    names, series = list(results[down].unique()), list(results[colour].unique())
    height = 0.9 + len(names) * (0.15 + 0.17 * len(series))
    with _panels(results, panels, height) as drawings:
        for axes, rows in drawings:
            for name, own in rows.groupby(colour, sort=False):
                place = series.index(name)
                heights = own[down].map(names.index) + (place - (len(series) - 1) / 2) * 0.7 / len(series)
                axes.hlines(heights, own["low"], own["high"], color=_style(place)["color"])
                axes.plot(own["value"], heights, linestyle="", label=name, **_style(place))
                if own["paper"].notna().any():
                    axes.plot(own["paper"], heights, **_PAPER)
            if chance is not None:
                axes.axvline(chance, **_CHANCE)
            if zero:
                axes.axvline(0, color="black", linewidth=0.8)
            for name, value in (marks or {}).items():
                axes.axvline(value, color="black", linestyle="--", linewidth=1, label=name)
            axes.set_yticks(range(len(names)), names)
            axes.set(xlabel=label, ylim=(len(names) - 0.5, -0.5))
            axes.grid(False, axis="y")


def curves(
    results: pd.DataFrame,
    label: str,
    panels: str | None = None,
    chance: float | None = None,
    log: bool = False,
    measure: str = "accuracy (%)",
) -> None:
    """A measure with its interval along a setting, on an axis named `label`, with a line for each series.

    The rows need `series` and `x`, which `Curve.place` gives them.
    """
    series = list(results["series"].unique())
    with _panels(results, panels, 3.2) as drawings:
        for axes, rows in drawings:
            for name, own in rows.groupby("series", sort=False):
                style = _style(series.index(name))
                axes.fill_between(own["x"], own["low"], own["high"], color=style["color"], alpha=0.15, lw=0)
                axes.plot(own["x"], own["value"], markersize=4, label=name, **style)
                if own["paper"].notna().any():
                    axes.plot(own["x"], own["paper"], **_PAPER)
            if chance is not None:
                axes.axhline(chance, **_CHANCE)
            if log:
                axes.set_xscale("log")
                if len(ticks := rows["x"].unique()) <= MOST_TICKS:
                    axes.set_xticks(ticks)
                axes.xaxis.set_major_formatter("{x:g}")
                axes.minorticks_off()
            axes.set(xlabel=label, ylabel=measure)


def confusions(results: pd.DataFrame) -> None:
    """One matrix for each experiment and system, from `confusion` rows."""
    results = results.assign(title=results["system"] + "\n" + results["experiment"])
    with _panels(results, "title", 3.3) as drawings:
        for axes, rows in drawings:
            called = rows["metric"].str.removeprefix("called ")
            matrix = rows.assign(called=called).pivot(index="relation", columns="called", values="value")
            sns.heatmap(matrix, ax=axes, annot=True, fmt=".0f", vmin=0, vmax=100, cmap="Blues", cbar=False)
            axes.set(xlabel="predicted (% of the row)", ylabel="true relation")
            axes.tick_params(axis="y", rotation=0)
            plt.setp(axes.get_xticklabels(), rotation=30, ha="right")


def _style(place: int) -> dict[str, Any]:
    return {"color": COLOURS[place % len(COLOURS)], "marker": SHAPES[place % len(SHAPES)]}


@contextmanager
def _panels(
    results: pd.DataFrame, by: str | None, height: float
) -> Iterator[list[tuple[Axes, pd.DataFrame]]]:
    """Axes and rows for each value of `by`, two to a line. The figure gets one legend, and is then shown."""
    groups = list(results.groupby(by, sort=False)) if by else [("", results)]
    columns = min(len(groups), 2)
    lines = -(-len(groups) // columns)
    with sns.axes_style("whitegrid"), plt.rc_context({"figure.dpi": 110, "text.parse_math": False}):
        figure = plt.figure(figsize=(WIDTH, lines * height + 0.4), layout="constrained")
        grid = figure.subplots(lines, columns, sharey=True, squeeze=False).ravel()
        for axes, (title, _) in zip(grid, groups, strict=False):
            axes.set_title(str(title), fontsize="medium")
        for axes in grid[len(groups) :]:
            axes.remove()
        yield [(axes, rows) for axes, (_, rows) in zip(grid, groups, strict=False)]
        entries = (zip(*axes.get_legend_handles_labels(), strict=True) for axes in figure.axes)
        if legend := {name: handle for own in entries for handle, name in own}:
            names = sorted(legend, key=lambda name: name in ("paper", "chance"))
            handles = [legend[name] for name in names]
            figure.legend(handles, names, loc="outside upper center", ncols=3, frameon=False)
        plt.show()
