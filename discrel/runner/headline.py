"""The one figure of the first page and the README: the papers' accuracies beside ours."""

import warnings
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

from discrel.report import plots
from discrel.report.formats import with_interval
from discrel.runner.book import PUBLISHED
from discrel.runner.quotes import Quotes

HEADLINE = PUBLISHED / "_static" / "headline.png"
_TRAINING = ["mined examples", "annotated examples", "both", "a pretrained encoder"]
_PANELS = {
    "English (Sporleder)\nchance 20%": [
        "transfer / on manual, repeated / BoosTexter, automatic",
        "transfer / on manual, repeated / BoosTexter, manual",
        "filtered_selection / filter, repeated / filtered",
        "encoders-en / systems / chosen on inner folds",
    ],
    "French (Braud and Denis)\nchance 25%": [
        "comparison / scores, repeated / ArtOnly",
        "comparison / scores, repeated / NatOnly",
        "comparison / scores, repeated / AddPred+selec",
        "encoders / systems / chosen on inner folds",
    ],
}


def headline_rows(results: Path) -> pd.DataFrame:
    quotes = Quotes(results)
    return pd.DataFrame(
        {
            **quotes.row(address),
            "system": training,
            "panel": panel,
            "experiment": "ours, with its 95% interval",
        }
        for panel, addresses in _PANELS.items()
        for training, address in zip(_TRAINING, addresses, strict=True)
    )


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
