"""What the chapters on Braud and Denis's methods all say and show."""

import pandas as pd
from IPython.display import display

from discrel.report import tables
from discrel.report.formats import side_of_zero
from discrel.report.page import ChapterPage

_OUTCOMES = {
    "above zero": "does better than",
    "below zero": "does worse than",
    "on both sides of zero": "shows no clear gain or loss against",
}


def say_gain(page: ChapterPage, system: str) -> None:
    gain = page.row("gain, repeated", system, "difference")
    accuracy, baseline = (page.figure("scores, repeated", name) for name in (system, "NatOnly"))
    page.say(
        f"{system} {_OUTCOMES[side_of_zero(gain)]} annotated examples alone (NatOnly). Over repeated draws, "
        f"it reaches {accuracy} percent and they reach {baseline}. The paired difference is "
        f"{page.figure('gain, repeated', system, 'difference')} points, with its 95% interval."
    )


def show_outcomes(page: ChapterPage) -> None:
    """All the rows of `braud_denis.summaries`, except F1."""
    display(tables.accuracies(page.recorded("scores")))
    page.say("The gain over NatOnly, in points, and the paper's paired *t*-test on the one draw:")
    display(tables.grid(page.recorded("gain"), across="experiment"))
    display(tables.grid(page.recorded("t-test"), across="metric", decimals=3))
    if not page.recorded("choices").empty:
        page.say("The settings that the outer folds chose, and their accuracy on inner and outer folds:")
        for name, decimals in {"choices": 2, "inner and outer": 1}.items():
            display(tables.grid(page.recorded(name), ["experiment", "system"], "metric", decimals))


def show_grids(page: ChapterPage) -> None:
    """The values in the note `tried`: for each protocol, those of each parameter."""
    page.say("The values that the inner folds try:")
    rows = [
        {"protocol": protocol, "parameter": name, "values": ", ".join(f"{value:g}" for value in values)}
        for protocol, grid in page.notes["tried"].items()
        for name, values in grid.items()
    ]
    display(tables.plain(pd.DataFrame(rows), "This study's settings."))
