"""What the chapters on Braud and Denis's methods all say and show."""

import pandas as pd
from IPython.display import display

from discrel.report import tables
from discrel.report.formats import side_of_zero, with_interval
from discrel.report.page import ChapterPage

_OUTCOMES = {
    "above zero": "does better than",
    "below zero": "does worse than",
    "on both sides of zero": "shows no clear gain or loss against",
}


def say_gain(page: ChapterPage, system: str) -> None:
    """Word how a method compares with NatOnly over repeated draws."""
    gain = page.row("gain, repeated", system, "difference")
    accuracy = page.figure("scores, repeated", system)
    baseline = page.figure("scores, repeated", "NatOnly")
    page.say(
        f"{system} {_OUTCOMES[side_of_zero(gain)]} annotated examples alone (NatOnly). Over repeated draws, "
        f"it reaches {accuracy} percent and they reach {baseline}. The paired difference is "
        f"{with_interval(gain)} points, with its 95% interval."
    )


def show_outcomes(page: ChapterPage) -> None:
    """Show tables of all the rows of `braud_denis.summaries`, except F1."""
    display(tables.accuracies(page.recorded("scores")))
    page.say("The gain over NatOnly, in points, and the paper's paired *t*-test on the one draw:")
    display(tables.grid(page.recorded("gain"), across="experiment"))
    display(tables.grid(page.recorded("t-test"), across="metric", decimals=3))
    if not page.recorded("choices").empty:
        page.say("The settings that the outer folds chose, and their accuracy on inner and outer folds:")
        down = ["experiment", "system"]
        display(tables.grid(page.recorded("choices"), down, across="metric", decimals=2))
        display(tables.grid(page.recorded("inner and outer"), down, across="metric"))


def show_grids(page: ChapterPage) -> None:
    """Show the note `tried`, which has the values of each parameter under each protocol."""
    page.say("The values that the inner folds try:")
    rows = []
    for protocol, grid in page.notes["tried"].items():
        for parameter, values in grid.items():
            listed = ", ".join(f"{value:g}" for value in values)
            rows.append({"protocol": protocol, "parameter": parameter, "values": listed})
    display(tables.plain(pd.DataFrame(rows), "This study's settings."))
