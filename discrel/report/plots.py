"""The book's figures, in one colour-blind-safe style. Each shows intervals and marks the paper's value."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns

from discrel.report.figures import last_figure, save, stacked_panels, wrapped
from discrel.report.wording import for_reader, in_order

__all__ = ["confusions", "curves", "intervals", "last_figure", "save"]

COLOURS = sns.color_palette("colorblind")
# Seven shapes and ten colours tell seventy series apart.
SHAPES = "osD^vP*"
MOST_TICKS = 8
# In characters.
LABEL_WIDTH, AXIS_WIDTH = 22, 36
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
    results = for_reader(results)
    series = in_order(results[colour])
    lines = max(wrapped(name, LABEL_WIDTH).count("\n") + 1 for name in results[down])
    row_height = 0.08 + max(0.12 * len(series), 0.17 * lines)
    with stacked_panels(results, panels, lambda rows: 0.3 + row_height * rows[down].nunique()) as drawings:
        for axes, rows in drawings:
            names = in_order(rows[down])
            for place, name in enumerate(series):
                own = rows[rows[colour] == name]
                heights = own[down].map(names.index) + (place - (len(series) - 1) / 2) * 0.7 / len(series)
                axes.hlines(heights, own["low"], own["high"], color=_style(place)["color"])
                legend = name if len(series) > 1 else "ours" * bool(own["paper"].notna().any())
                axes.plot(own["value"], heights, linestyle="", label=legend, **_style(place))
                if own["paper"].notna().any():
                    axes.plot(own["paper"], heights, **_PAPER)
            if chance is not None:
                axes.axvline(chance, **_CHANCE)
            if zero:
                axes.axvline(0, color="black", linewidth=0.8)
            for name, value in (marks or {}).items():
                axes.axvline(value, color="black", linestyle="--", linewidth=1, label=name)
            axes.set_yticks(range(len(names)), [wrapped(name, LABEL_WIDTH) for name in names])
            axes.set_ylim(len(names) - 0.5, -0.5)
            axes.locator_params(axis="x", nbins=5)
            axes.grid(False, axis="y")
        axes.set_xlabel(wrapped(label, AXIS_WIDTH))


def curves(
    results: pd.DataFrame,
    label: str,
    panels: str | None = None,
    chance: float | None = None,
    log: bool = False,
    measure: str = "accuracy (%)",
) -> None:
    """A measure with its interval along a setting, on an axis named `label`, with a line for each series.

    The rows need `series` and `x`, which `Curve.place` gives them. On a `log` axis, 0 gets the first step.
    """
    results = for_reader(results)
    series, ticks = list(results["series"].unique()), sorted(results["x"].unique())
    with stacked_panels(results, panels, lambda _: 2.1 if panels else 2.7, sharey=True) as drawings:
        for axes, rows in drawings:
            for name, own in rows.groupby("series", sort=False):
                style = _style(series.index(name))
                axes.fill_between(own["x"], own["low"], own["high"], color=style["color"], alpha=0.15, lw=0)
                axes.plot(own["x"], own["value"], label=name, **style | {"markersize": 4})
                if own["paper"].notna().any():
                    axes.plot(own["x"], own["paper"], **_PAPER)
            if chance is not None:
                axes.axhline(chance, **_CHANCE)
            axes.set_ylabel(measure)
        if log:
            if ticks[0] == 0 and len(ticks) > 1:
                axes.set_xscale("symlog", linthresh=ticks[1], linscale=0.3)
                axes.set_xlim(-0.15 * ticks[1], 1.15 * ticks[-1])
            else:
                axes.set_xscale("log")
            if len(ticks) <= MOST_TICKS:
                axes.set_xticks(ticks)
            axes.xaxis.set_major_formatter("{x:g}")
            axes.minorticks_off()
        axes.set_xlabel(wrapped(label, AXIS_WIDTH + 10))


def confusions(results: pd.DataFrame) -> None:
    """One matrix for each experiment and system, from `confusion` rows."""
    results = for_reader(results)
    results = results.assign(title=(results["system"] + ", " + results["experiment"]).str.removesuffix(", "))
    labels = sorted({*results["metric"].str.removeprefix("called ")})
    with stacked_panels(results, "title", lambda _: 0.4 + 0.27 * len(labels), foot=1.1) as drawings:
        for axes, rows in drawings:
            called = rows["metric"].str.removeprefix("called ")
            matrix = rows.assign(called=called).pivot(index="relation", columns="called", values="value")
            shading: Any = {"vmin": 0, "vmax": 100, "cmap": "Blues", "cbar": False}
            sns.heatmap(matrix.reindex(columns=labels), ax=axes, annot=True, fmt=".0f", **shading)
            axes.set(xlabel="", ylabel="true relation")
            axes.tick_params(axis="y", rotation=0)
        axes.set_xlabel("predicted (% of the row)")
        plt.setp(axes.get_xticklabels(), rotation=30, ha="right")


def _style(place: int) -> dict[str, Any]:
    return {"color": COLOURS[place % len(COLOURS)], "marker": SHAPES[place % len(SHAPES)], "markersize": 5}
