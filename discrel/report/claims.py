"""Verdicts on the papers' claims, computed from result rows by rules that were fixed in advance.

The claims and their rules are in `claims.yml`. A claim has one or more parts, and each part is judged on one
result row: its `experiment` is the claim's id, and its `system` is the part's name.
"""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import yaml

from discrel.report.formats import with_interval

CONTRADICTED = "contradicted"
INCONCLUSIVE = "inconclusive"
REPLICATED = "replicated"
# From the weakest to the strongest.
VERDICTS = (CONTRADICTED, INCONCLUSIVE, REPLICATED)

# What other choices of ours do to a verdict.
UNCHANGED = "unchanged"
MOVES = "moves"
REVERSED = "reversed"
UNTRIED = "untried"
FIRMNESS = (UNCHANGED, MOVES, REVERSED, UNTRIED)

# The claims that are tallied together: the papers', and each of our two sets of predictions.
PAPERS = "papers"
GROUPS = (PAPERS, "C", "D")

# The metrics of a claim's rows. Only the first decides.
DECIDING = "deciding"
PAPER_PROTOCOL = "paper's protocol"

# "A ≤ B" is replicated once a gain of this many points is ruled out.
NEGLIGIBLE_GAIN = 3
# Among the choices that a claim is decided under again, the one that changes nothing.
AS_PLANNED = "as planned"

_THRESHOLDS = {"above": operator.gt, "below": operator.lt, "at_least": operator.ge, "at_most": operator.le}
_OPPOSITES = {REPLICATED, CONTRADICTED}
_SCOREBOARD_COLUMNS = ["claim", "verdict", "paper", "ours", "depends_on", "firmness", "changed_by"]


@dataclass(frozen=True)
class Part:
    """One comparison within a claim, and the rule that decides it.

    The rules "greater" (A > B) and "not_greater" (A ≤ B) judge the interval of a difference. The rule
    "threshold" judges the value itself, against those of the four bounds that are given.
    """

    name: str
    rule: str = "threshold"
    paper: float | None = None
    above: float | None = None
    below: float | None = None
    at_least: float | None = None
    at_most: float | None = None
    # What the figure is, for the reader.
    compares: str = ""
    unit: str = "points"

    @property
    def bounds(self) -> dict[str, float]:
        """The thresholds that are given, by name."""
        return {name: getattr(self, name) for name in _THRESHOLDS if getattr(self, name) is not None}

    @property
    def wording(self) -> str:
        """The rule, as a sentence without its full stop."""
        if self.rule == "greater":
            lowest = f"{self.paper / 2:g}, half the paper's" if self.paper else "0"
            return f"Holds if the interval is above 0; otherwise fails if it is below {lowest}"
        if self.rule == "not_greater":
            return f"Fails if the interval is above 0; otherwise holds if it is below {NEGLIGIBLE_GAIN}"
        conditions = [f"{name.replace('_', ' ')} {bound:g}" for name, bound in self.bounds.items()]
        return f"Holds if it is {' and '.join(conditions)}".replace("-", "−")

    def judge(self, value: float, low: float, high: float) -> str:
        """Return the verdict on a figure with this interval."""
        if self.rule == "greater":
            if low > 0:
                return REPLICATED
            half_the_papers = self.paper / 2 if self.paper else 0
            return CONTRADICTED if high < half_the_papers else INCONCLUSIVE
        if self.rule == "not_greater":
            if low > 0:
                return CONTRADICTED
            return REPLICATED if high < NEGLIGIBLE_GAIN else INCONCLUSIVE
        if pd.isna(value):
            return INCONCLUSIVE
        holds = all(_THRESHOLDS[name](value, bound) for name, bound in self.bounds.items())
        return REPLICATED if holds else CONTRADICTED

    def judge_row(self, row: pd.Series) -> str:
        """Return the verdict on a result row."""
        return self.judge(row["value"], row["low"], row["high"])


@dataclass(frozen=True)
class Standing:
    """A claim's verdict, and its verdict under each other choice that was tried."""

    verdict: str
    others: Mapping[str, str]

    @property
    def changes(self) -> dict[str, str]:
        """The choices that give another verdict, each with that verdict."""
        return {choice: verdict for choice, verdict in self.others.items() if verdict != self.verdict}

    @property
    def opposing_choices(self) -> list[str]:
        """The choices that turn the verdict from replicated to contradicted, or back."""
        return [choice for choice, verdict in self.others.items() if {self.verdict, verdict} == _OPPOSITES]

    @property
    def firmness(self) -> str:
        """One of `FIRMNESS`. An inconclusive verdict is reversed too, if choices take it both ways."""
        if not self.others:
            return UNTRIED
        if _OPPOSITES.issubset([self.verdict, *self.others.values()]):
            return REVERSED
        return MOVES if self.changes else UNCHANGED


@dataclass(frozen=True)
class Claim:
    """A paper's claim, or a prediction of our own.

    A *choice* names another way to run the study than ours, under which the claim is decided again. Where a
    method's `choice` is None, it reads the rows of the claim's own chapter.
    """

    id: str
    # The language of its paper, in which alone it gets a verdict.
    language: str
    claim: str
    parts: tuple[Part, ...]
    # Where the paper makes the claim, and its figures there in words. Ours have empty texts.
    section: str = ""
    figures: str = ""

    @property
    def is_ours(self) -> bool:
        """Whether it is a prediction of our own, and no paper's claim."""
        return not self.section

    @property
    def group(self) -> str:
        """The one of `GROUPS` in which it is tallied."""
        return self.id[0] if self.is_ours else PAPERS

    def in_its_language(self, results: pd.DataFrame) -> pd.DataFrame:
        """Return the result rows that can give it a verdict."""
        return results[results["language"] == self.language]

    def under(self, choice: str | None) -> str:
        """Return the name of the experiment that holds the claim's rows under a choice."""
        return f"{self.id} under {choice}" if choice else self.id

    def evidence(
        self, results: pd.DataFrame, metric: str = DECIDING, choice: str | None = None
    ) -> dict[Part, pd.Series]:
        """Return the result row of each part that has one."""
        rows = results[(results["experiment"] == self.under(choice)) & (results["metric"] == metric)]
        row_by_name = {row["system"]: row for _, row in rows.iterrows()}
        return {part: row_by_name[part.name] for part in self.parts if part.name in row_by_name}

    def verdict(self, results: pd.DataFrame, choice: str | None = None) -> str | None:
        """Return the weakest of the verdicts on the parts, or None if a part has no result."""
        evidence = self.evidence(results, choice=choice)
        if len(evidence) < len(self.parts):
            return None
        return weakest(part.judge_row(row) for part, row in evidence.items())

    def verdicts_by_choice(self, results: pd.DataFrame) -> dict[str, str | None]:
        """Return the verdict under each choice that the results have rows for."""
        prefix = f"{self.id} under "
        experiments = results["experiment"].unique()
        choices = [name.removeprefix(prefix) for name in experiments if name.startswith(prefix)]
        return {choice: self.verdict(results, choice) for choice in choices}

    def other_verdicts(self, results: pd.DataFrame) -> dict[str, str]:
        """Return the verdict under each choice that changes something, and that decides every part."""
        by_choice = self.verdicts_by_choice(self.in_its_language(results))
        return {choice: verdict for choice, verdict in by_choice.items() if verdict and choice != AS_PLANNED}

    def standing(self, results: pd.DataFrame, ours: str | None = None) -> Standing | None:
        """Return the verdict under the choice `ours`, with the others. None if the claim was not tested."""
        verdict = self.verdict(self.in_its_language(results), ours)
        return Standing(verdict, self.other_verdicts(results)) if verdict else None


def _read_claims() -> dict[str, Claim]:
    claims = {}
    for claim_id, fields in yaml.safe_load(Path(__file__).with_name("claims.yml").read_bytes()).items():
        parts = tuple(Part(name, **rule) for name, rule in fields.pop("parts").items())
        claims[claim_id] = Claim(claim_id, parts=parts, **fields)
    return claims


CLAIMS = _read_claims()


def weakest(verdicts: Iterable[str]) -> str:
    """Return the verdict that is furthest from replicated."""
    return min(verdicts, key=VERDICTS.index)


def scoreboard(results: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of `claims.csv`: one for each claim whose parts all have a result."""
    rows = []
    for claim in CLAIMS.values():
        standing = claim.standing(results)
        if standing is None:
            continue
        evidence = claim.evidence(claim.in_its_language(results))
        rows.append(
            {
                "claim": claim.id,
                "verdict": standing.verdict,
                "paper": claim.figures,
                "ours": "; ".join(f"{part.name}: {with_interval(row)}" for part, row in evidence.items()),
                "depends_on": "; ".join(standing.opposing_choices),
                "firmness": standing.firmness,
                "changed_by": "; ".join(standing.changes),
            }
        )
    return pd.DataFrame(rows, columns=_SCOREBOARD_COLUMNS)
