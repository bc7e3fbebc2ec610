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

_INTERVAL = re.compile(r"((?<=\d) )?\[−?[\d,]+\.\d+, −?[\d,]+\.\d+\]")
_ROLE = re.compile(r"\{(result|verdict|tally)\}`([^`]*)`")


class Quotes:
    """Fills in three roles. It raises an error where the results no longer bear a page out.

    {result}`chapter / experiment / system / metric / relation @ option @ option`
        The last two names default to accuracy and all. An option is a format, `value`, `whole` or `paper`,
        or where the interval must lie: `above 0`, `below 25`, `across 0`. Without an interval, the value.
    {verdict}`S3 replicated`
    {tally}`replicated`
        Of the papers' claims. `reversed` counts the verdicts that one of our own choices reverses.
    """

    def __init__(self, results: Path) -> None:
        self.folder = results
        claims = pd.read_csv(results / "claims.csv", index_col="claim", keep_default_na=False)
        self.verdicts, self._depends_on = claims["verdict"], claims.get("depends_on", {})

    def filled(self, page: str) -> str:
        roles = {"result": self._result, "verdict": self._verdict, "tally": self._tally}
        return _ROLE.sub(lambda role: roles[role[1]](role[2]), page)

    def row(self, address: str) -> pd.Series:
        chapter, *names = address.split(" / ")
        names += ["accuracy", ALL][len(names) - 2 :]
        results = read_results(self.folder / f"{chapter}.csv")
        found = results[
            (results[["experiment", "system", "metric", "relation"]] == names).all(axis="columns")
        ]
        if len(found) != 1:
            raise DiscrelError(f"The book quotes {address}, which names {len(found)} results.")
        return found.iloc[0]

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
            elif not _lies(row, *option.split()):
                raise DiscrelError(
                    f"The book relies on {address} being {option}, but it is {with_interval(row)}."
                )
        if not text:
            raise DiscrelError(f"The book quotes {quote}, which is empty.")
        return text.replace(" ", "\u00a0")

    def _verdict(self, quote: str) -> str:
        claim, expected = quote.split()
        if (verdict := self.verdicts.get(claim)) != expected:
            raise DiscrelError(f"The book relies on {claim} being {expected}, but it is {verdict}.")
        link = f"{{ref}}`{claim}, {verdict} <claim-{claim.lower()}>`"
        return f"{link}, but {reversal}" if (reversal := self._reversal(claim)) else link

    def firmness(self, claim: str) -> str:
        if claim not in self.verdicts or self._robustness is None:
            return ""
        return firmness(CLAIMS[claim], self.verdicts[claim], self._robustness)

    @cached_property
    def _robustness(self) -> pd.DataFrame | None:
        path = self.folder / "robustness.csv"
        return read_results(path) if path.exists() else None

    def _reversal(self, claim: str) -> str:
        """The words that go with a verdict which one of our own choices reverses."""
        choices = self._depends_on.get(claim)
        return f"the reverse with {choices.replace('; ', ' or with ')}" if choices else ""

    def _tally(self, verdict: str) -> str:
        papers = self.verdicts[[not CLAIMS[name].is_ours for name in self.verdicts.index]]
        counts = {
            "reversed": sum(bool(self._reversal(name)) for name in papers.index),
            **{each: (papers == each).sum() for each in VERDICTS},
        }
        return str(counts[verdict])


def unbroken(text: str) -> str:
    """With no line break inside an interval, or between it and its figure."""
    return _INTERVAL.sub(lambda found: found[0].replace(" ", "\u00a0"), text)


def _lies(row: pd.Series, side: str, bound: str) -> bool:
    low, high = row[["value", "value"] if pd.isna(row["low"]) else ["low", "high"]]
    return {"above": low > float(bound), "below": high < float(bound), "across": low <= float(bound) <= high}[
        side
    ]
