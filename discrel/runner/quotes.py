"""Glue for the prose pages: a figure comes from the results, and a conclusion names what it relies on."""

import re
from functools import cached_property
from pathlib import Path

import pandas as pd

from discrel.errors import DiscrelError
from discrel.evaluation.scores import ALL
from discrel.report.claims import (
    CLAIMS,
    FIRMNESS,
    GROUPS,
    INCONCLUSIVE,
    MOVES,
    PAPERS,
    REVERSED,
    UNCHANGED,
    UNTRIED,
    VERDICTS,
    Standing,
)
from discrel.report.formats import interval, number, paper_number, with_interval
from discrel.report.results import RESULT_COLUMNS, read_results
from discrel.runner.chapters import CHAPTERS

_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"
# Such as `[−1,000.5, 3.0]`, with the space before it if that follows a figure.
_INTERVAL = re.compile(r"((?<=\d) )?\[−?[\d,]+\.\d+, −?[\d,]+\.\d+\]")
_ROLE = re.compile(r"\{(?P<role>result|verdict|tally)\}`(?P<argument>[^`]*)`")


class Quotes:
    """The results in a folder, as a page may quote them through three roles.

    {result}`chapter / experiment / system / metric / relation @ option @ option`
        The last two names default to accuracy and all. An option is a format, `value`, `whole` or `paper`,
        or where the interval must lie: `above 0`, `below 25`, `across 0`. Without an interval, the value.
    {verdict}`S3 replicated`, or {verdict}`S3 replicated moves`
        A link to the claim, which must have this verdict and any firmness given, and then how firm it is.
    {tally}`replicated`, or {tally}`moves C`
        A count of the papers' claims that have a verdict or a firmness, or of our predictions C or D.
    """

    def __init__(self, results: Path) -> None:
        self.folder = results
        claims = pd.read_csv(results / "claims.csv", index_col="claim", keep_default_na=False)
        self.verdicts = claims["verdict"]

    def filled(self, page: str) -> str:
        """Replace each role by its text. Raise an error where the results no longer bear the page out."""
        fillers = {"result": self._result, "verdict": self._verdict, "tally": self._tally}
        return _ROLE.sub(lambda found: fillers[found["role"]](found["argument"]), page)

    def row(self, address: str) -> pd.Series:
        """Return the one result at `chapter / experiment / system / metric / relation`."""
        chapter, *names = address.split(" / ")
        wanted = {"metric": "accuracy", "relation": ALL}
        wanted.update(zip(["experiment", "system", "metric", "relation"], names, strict=False))
        rows = read_results(self.folder / f"{chapter}.csv")
        for column, name in wanted.items():
            rows = rows[rows[column] == name]
        if len(rows) != 1:
            raise DiscrelError(f"The book quotes {address}, which names {len(rows)} results.")
        return rows.iloc[0]

    def standing(self, claim: str) -> Standing | None:
        """Return a claim's verdict, with those that any chapter finds under other choices, if it has one."""
        if claim not in self.verdicts:
            return None
        return Standing(self.verdicts[claim], CLAIMS[claim].other_verdicts(self._all_results))

    @cached_property
    def _all_results(self) -> pd.DataFrame:
        paths = [self.folder / f"{chapter}.csv" for chapter in CHAPTERS]
        tables = [read_results(path) for path in paths if path.exists()]
        return pd.concat(tables) if tables else pd.DataFrame(columns=RESULT_COLUMNS)

    def _result(self, quote: str) -> str:
        address, *options = quote.split(" @ ")
        row = self.row(address)
        formats = {
            "value": number(row["value"]),
            "whole": f"{number(row['value'], 0)} {interval(row, 0)}".strip(),
            "paper": paper_number(row["paper"]),
        }
        text = with_interval(row)
        for option in options:
            if option in formats:
                text = formats[option]
            elif not _lies(row, option):
                raise DiscrelError(
                    f"The book relies on {address} being {option}, but it is {with_interval(row)}."
                )
        if not text:
            raise DiscrelError(f"The book quotes {quote}, which is empty.")
        return text.replace(" ", _NO_BREAK_SPACE)

    def _verdict(self, quote: str) -> str:
        claim, *expected = quote.split()
        standing = self.standing(claim)
        if standing is None:
            raise DiscrelError(f"The book relies on {claim}, which has no verdict.")
        if expected not in ([standing.verdict], [standing.verdict, standing.firmness]):
            raise DiscrelError(
                f"The book relies on {quote}, but it is {standing.verdict} and {standing.firmness}."
            )
        # A role often stands in brackets, so these words have none.
        decided = [
            f"{verdict} under “{choice}”"
            for choice, verdict in standing.changes.items()
            if verdict != INCONCLUSIVE
        ]
        endings = {
            UNCHANGED: " and unchanged",
            MOVES: ", but it moves",
            REVERSED: f", but reversed: it is {' and '.join(decided)}",
            UNTRIED: ", with no other choice tried",
        }
        return f"{{ref}}`{claim}, {standing.verdict} <claim-{claim.lower()}>`{endings[standing.firmness]}"

    def _tally(self, quote: str) -> str:
        kind, _, group = quote.partition(" ")
        group = group or PAPERS
        if kind not in (*VERDICTS, *FIRMNESS) or group not in GROUPS:
            raise DiscrelError(f"The book counts the claims that are {quote}, which names no verdict.")
        standings = [self.standing(claim.id) for claim in CLAIMS.values() if claim.group == group]
        return str(sum(kind in (standing.verdict, standing.firmness) for standing in standings if standing))


def unbroken(text: str) -> str:
    """Prevent any line break inside an interval, or between it and its figure."""
    return _INTERVAL.sub(lambda found: found[0].replace(" ", _NO_BREAK_SPACE), text)


def _lies(row: pd.Series, where: str) -> bool:
    """Tell whether a result's interval, or else its value, lies as an option such as `above 0` says."""
    side, bound = where.split()
    if pd.isna(row["low"]):
        low = high = row["value"]
    else:
        low, high = row["low"], row["high"]
    answers = {
        "above": low > float(bound),
        "below": high < float(bound),
        "across": low <= float(bound) <= high,
    }
    return answers[side]
