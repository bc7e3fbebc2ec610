"""Glue for the prose pages: a figure comes from the results, and a conclusion names what it relies on."""

import re
from functools import cached_property
from pathlib import Path

import pandas as pd

from discrel.errors import DiscrelError
from discrel.evaluation.scores import ALL
from discrel.report.claims import CLAIMS, VERDICTS
from discrel.report.formats import interval, number, paper_number, with_interval
from discrel.report.results import read_results
from discrel.report.verdicts import firmness

_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"
# Such as `[−1,000.5, 3.0]`, with the space before it if that follows a figure.
_INTERVAL = re.compile(r"((?<=\d) )?\[−?[\d,]+\.\d+, −?[\d,]+\.\d+\]")
_ROLE = re.compile(r"\{(?P<role>result|verdict|tally)\}`(?P<argument>[^`]*)`")


class Quotes:
    """The results in a folder, as a page may quote them through three roles.

    {result}`chapter / experiment / system / metric / relation @ option @ option`
        The last two names default to accuracy and all. An option is a format, `value`, `whole` or `paper`,
        or where the interval must lie: `above 0`, `below 25`, `across 0`. Without an interval, the value.
    {verdict}`S3 replicated`
        A link to the claim, which must have this verdict.
    {tally}`replicated`
        A count of the papers' claims. `reversed` counts the verdicts that one of our own choices reverses.
    """

    def __init__(self, results: Path) -> None:
        self.folder = results
        claims = pd.read_csv(results / "claims.csv", index_col="claim", keep_default_na=False)
        self.verdicts = claims["verdict"]
        # A stored file may lack this column.
        self._reversing_choices = claims["depends_on"].to_dict() if "depends_on" in claims else {}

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

    def firmness(self, claim: str) -> str | None:
        """Say what our other choices would make of a verdict, if the folder has the chapter on robustness."""
        if claim not in self.verdicts or self._robustness is None:
            return None
        return firmness(CLAIMS[claim], self.verdicts[claim], self._robustness)

    @cached_property
    def _robustness(self) -> pd.DataFrame | None:
        path = self.folder / "robustness.csv"
        return read_results(path) if path.exists() else None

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
        claim, expected = quote.split()
        verdict = self.verdicts.get(claim)
        if verdict != expected:
            raise DiscrelError(f"The book relies on {claim} being {expected}, but it is {verdict}.")
        link = f"{{ref}}`{claim}, {verdict} <claim-{claim.lower()}>`"
        choices = self._reversing_choices.get(claim)
        if not choices:
            return link
        return f"{link}, but the reverse with {choices.replace('; ', ' or with ')}"

    def _tally(self, verdict: str) -> str:
        of_papers = [claim for claim in self.verdicts.index if not CLAIMS[claim].is_ours]
        if verdict == "reversed":
            counted = [claim for claim in of_papers if self._reversing_choices.get(claim)]
        elif verdict in VERDICTS:
            counted = [claim for claim in of_papers if self.verdicts[claim] == verdict]
        else:
            raise DiscrelError(f"The book counts the claims that are {verdict}, which is no verdict.")
        return str(len(counted))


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
