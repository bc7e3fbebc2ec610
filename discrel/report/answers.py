"""The wording of a chapter's answer: a conclusion that says no more than its interval, then its figures."""

import pandas as pd

from discrel.report.claims import DECIDING
from discrel.report.formats import side_of_zero, with_interval
from discrel.report.page import ChapterPage
from discrel.report.wording import plain_words


def conclude(page: ChapterPage, conclusion: str, figures: str, reading: str = "") -> None:
    """Show a chapter's answer. The sample gives no finding, so there only the figures are shown.

    Parameters
    ----------
    page
        The chapter's page.
    conclusion
        A sentence or two that can be read on their own, since the chapter's twins quote them.
    figures
        The results that carry the conclusion, in sentences that are true whatever their values.
    reading
        What else the results suggest, such as a reason.
    """
    if page.profile.is_sample:
        conclusion, reading = "The sample gives no finding.", ""
    legend = " Brackets hold 95% intervals." if "[" in figures else ""
    page.say(f"**{conclusion}** {figures}{legend}")
    if reading:
        page.say(reading)


def deciding(page: ChapterPage, claim_id: str, part: str) -> pd.Series | None:
    """Return the row that decides a part of a claim, or None if this run does not test that part."""
    rows = page.recorded(claim_id, DECIDING, system=part)
    return None if rows.empty else rows.iloc[0]


def negated(difference: pd.Series) -> pd.Series:
    """Turn the result row of A − B into the value and the interval of B − A."""
    return pd.Series({"value": -difference["value"], "low": -difference["high"], "high": -difference["low"]})


def by_side(row: pd.Series, *, above: str, across: str, below: str, reference: float = 0) -> str:
    """Choose a wording by where a row's interval lies. A row with no interval shows nothing clearly."""
    wordings = {"above zero": above, "on both sides of zero": across, "below zero": below}
    return wordings[side_of_zero(row[["low", "high"]] - reference)]


def against(score: pd.Series, reference: float, name: str) -> str:
    """Say how a score stands to a fixed figure, such as chance: "beats chance"."""
    verb = by_side(
        score, above="beats", across="does not clearly beat", below="loses to", reference=reference
    )
    return f"{verb} {name}"


def whether_it_helps(gain: pd.Series, accuracy: pd.Series, majority: float) -> str:
    """Say what a method does, from its gain and the accuracy that it ends at: "does not clearly help"."""
    link = "and the classifier" if accuracy["low"] > majority else "but the classifier still"
    return by_side(
        gain,
        above=f"helps, {link} {against(accuracy, majority, 'the majority class')}",
        across="does not clearly help",
        below="does not help: it does harm",
    )


def any_winner(gains: pd.DataFrame, kind: str, baseline: str) -> str:
    """Conclude whether any of several systems beats a baseline. `kind` says what one of them is."""
    if (gains["low"] > 0).any():
        return f"At least one {kind} beats {baseline}, before any correction for the number tried."
    return f"No {kind} clearly beats {baseline}."


def count_winners(gains: pd.DataFrame, kinds: str, baseline: str) -> str:
    """Count the systems that are clearly above a baseline and below it, and give the best one's gain."""
    winners, losers = gains[gains["low"] > 0], gains[gains["high"] < 0]
    candidates = gains if winners.empty else winners
    best = candidates.iloc[candidates["value"].argmax()]
    highest = "highest difference" if winners.empty else "largest clear gain"
    return (
        f"Of the {len(gains)} {kinds}, {_so_many_do(len(winners))} clearly better than {baseline}, and "
        f"{_so_many_do(len(losers))} clearly worse. The {highest} is {with_interval(best)} points, for "
        f"“{plain_words(best['system'])}”."
    )


def _so_many_do(count: int) -> str:
    return {0: "none does", 1: "one does"}.get(count, f"{count} do")
