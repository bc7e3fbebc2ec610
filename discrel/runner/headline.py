"""The one figure of the first page and the README: the papers' accuracies beside ours."""

import warnings
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import yaml

from discrel.report import plots
from discrel.report.formats import with_interval
from discrel.runner.destination import PUBLISHED
from discrel.runner.quotes import Quotes

HEADLINE = PUBLISHED / "_static" / "headline.png"


def headline_rows(results: Path) -> pd.DataFrame:
    quotes, panels = Quotes(results), yaml.safe_load(Path(__file__).with_name("headline.yml").read_bytes())
    return pd.DataFrame(
        {**quotes.row(address), "system": training, "panel": panel}
        for panel, addresses in panels.items()
        for training, address in addresses.items()
    ).assign(experiment="ours, with its 95% interval")


def description(rows: pd.DataFrame) -> str:
    """It is stored in the image, so that a test can tell whether that is up to date."""
    return "; ".join(f"{row['system']} {with_interval(row)}" for _, row in rows.iterrows())


def draw_headline(results: Path, target: Path) -> None:
    rows = headline_rows(results)
    plt.switch_backend("agg")
    with warnings.catch_warnings(action="ignore"):  # There is no window to show it in.
        plots.intervals(rows, "accuracy on annotated examples (%)", panels="panel")
    figure = plt.gcf()
    figure.set_figheight(3.2)
    figure.axes[1].sharex(figure.axes[0])
    figure.axes[0].set_xlim(rows["low"].min() - 3, rows["high"].max() + 3)
    figure.savefig(target, dpi=160, metadata={"Description": description(rows)})
    plt.close(figure)
