"""What the chapters on Braud and Denis's methods all say and show."""

import pandas as pd
from IPython.display import display

from discrel.report import answers, tables
from discrel.report.claims import CLAIMS, CONTRADICTED, REPLICATED
from discrel.report.formats import paper_number, with_interval
from discrel.report.page import ChapterPage
from discrel.report.verdicts import listed

BEST_IN_THE_PAPER = "AddPred+selec"


def say_gain(page: ChapterPage, system: str, reading: str = "") -> None:
    """Answer how a method compares with NatOnly. `reading` is as for `answers.conclude`."""
    answers.conclude(page, gain_in_words(page, system), gain_in_figures(page, system), reading)


def gain_in_words(page: ChapterPage, system: str) -> str:
    """Conclude how a method compares with NatOnly over repeated draws."""
    outcome = answers.by_side(
        page.row("gain, repeated", system, "difference"),
        above="does better than",
        across="shows no clear gain or loss against",
        below="does worse than",
    )
    return f"{system} {outcome} annotated examples alone (NatOnly)."


def gain_in_figures(page: ChapterPage, system: str) -> str:
    """Give a method's gain over NatOnly: over repeated draws, on any one draw, and in the paper."""
    gain = page.row("gain, repeated", system, "difference")
    sentences = [
        f"Over repeated draws, {system} reaches {page.figure('scores, repeated', system)} percent and "
        f"NatOnly {page.figure('scores, repeated', 'NatOnly')}, a paired difference of "
        f"{with_interval(gain)} points."
    ]
    for _, single in page.recorded("gain, one draw", system=system).iterrows():
        sentences.append(f"On one draw, which is the paper's protocol, it is {with_interval(single)}.")
    if pd.notna(gain["paper"]):
        sentences.append(f"The paper's difference is {paper_number(gain['paper'])}.")
    return " ".join(sentences)


def published_gain(page: ChapterPage) -> str:
    """Word the verdict on the paper's headline, B7. On other examples than the paper's, the text is empty."""
    gain = page.row("gain, repeated", BEST_IN_THE_PAPER, "difference")
    if pd.isna(gain["paper"]):
        return ""
    (part,) = CLAIMS["B7"].parts
    verdict = part.judge_row(gain)
    if verdict == REPLICATED:
        reason = "our interval lies above zero"
    elif verdict == CONTRADICTED:
        reason = "our interval rules out even half of it"
    elif gain["high"] < gain["paper"]:
        reason = "our interval rules out a gain of that size, but not one of half that size"
    else:
        reason = "our examples are too few to confirm it, or to rule it out"
    return f"The verdict on the published French gain is {verdict}: {reason}."


def both_protocols(page: ChapterPage) -> str:
    """Count the systems that beat NatOnly under each protocol, in a list, and say where the two disagree."""
    repeated, single = page.recorded("gain, repeated"), page.recorded("gain, one draw")
    text = (
        f"- **Repeated draws, which decide.** {answers.count_winners(repeated, 'systems', 'NatOnly')}\n"
        f"- **One draw, as in the paper.** {answers.count_winners(single, 'systems', 'NatOnly')}"
    )
    ahead_once = single.loc[single["low"] > 0, "system"]
    fading = repeated[repeated["system"].isin(ahead_once) & ~(repeated["low"] > 0)]
    for _, gain in fading.iterrows():
        text += f" {gain['system']} has no clear lead over repeated draws, at {with_interval(gain)}."
    if not fading.empty:
        text += " Among so many intervals, one can miss zero by luck."
    p_values = page.recorded("t-test", "p")
    significant = p_values.loc[p_values["value"] < 0.05, "system"]
    passing = single.loc[single["system"].isin(significant) & (single["value"] > 0), "system"]
    if not passing.empty:
        text += f" The paper's own *t*-test is more lenient, and finds a gain for {listed(list(passing))}."
    return text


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
            tried = ", ".join(f"{value:g}" for value in values)
            rows.append({"protocol": protocol, "parameter": parameter, "values": tried})
    display(tables.plain(pd.DataFrame(rows), "This study's settings."))
