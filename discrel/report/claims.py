"""Verdicts on the papers' claims, computed from result rows by rules that were fixed in advance."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import yaml

from discrel.report.formats import with_interval

# From the weakest to the strongest.
VERDICTS = CONTRADICTED, INCONCLUSIVE, REPLICATED = "contradicted", "inconclusive", "replicated"
# "A ≤ B" is replicated once a gain of this many points is ruled out.
NEGLIGIBLE_GAIN = 3
# The metrics of a claim's rows. Only the first decides.
DECIDING, PAPER_PROTOCOL = "deciding", "paper's protocol"
# Among the choices that a claim is decided under again, the one that changes nothing.
AS_PLANNED = "as planned"

_THRESHOLDS = {"above": operator.gt, "below": operator.lt, "at_least": operator.ge, "at_most": operator.le}


@dataclass(frozen=True)
class Part:
    name: str
    rule: str = "threshold"
    paper: float | None = None
    above: float | None = None
    below: float | None = None
    at_least: float | None = None
    at_most: float | None = None
    compares: str = ""
    unit: str = "points"

    @property
    def bounds(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in _THRESHOLDS if getattr(self, name) is not None}

    @property
    def wording(self) -> str:
        """Of its rule."""
        if self.rule == "greater":
            lowest = f"{self.paper / 2:g}, half the paper's" if self.paper else "0"
            return f"Holds if the interval is above 0; otherwise fails if it is below {lowest}"
        if self.rule == "not_greater":
            return f"Fails if the interval is above 0; otherwise holds if it is below {NEGLIGIBLE_GAIN}"
        bounds = (
            f"{name.replace('_', ' ')} {bound:g}".replace("-", "−") for name, bound in self.bounds.items()
        )
        return f"Holds if it is {' and '.join(bounds)}"

    def judge(self, value: float, low: float, high: float) -> str:
        if self.rule == "greater":
            return REPLICATED if low > 0 else CONTRADICTED if high < (self.paper or 0) / 2 else INCONCLUSIVE
        if self.rule == "not_greater":
            return CONTRADICTED if low > 0 else REPLICATED if high < NEGLIGIBLE_GAIN else INCONCLUSIVE
        if pd.isna(value):
            return INCONCLUSIVE
        holds = all(_THRESHOLDS[name](value, bound) for name, bound in self.bounds.items())
        return REPLICATED if holds else CONTRADICTED


@dataclass(frozen=True)
class Claim:
    id: str
    language: str
    """That of its paper, in which alone it gets a verdict."""
    section: str
    claim: str
    figures: str
    parts: tuple[Part, ...]

    @property
    def is_ours(self) -> bool:
        """A prediction of our own, and no paper's claim."""
        return not self.section

    def under(self, choice: str) -> str:
        """The experiment that holds its rows under another choice than ours."""
        return f"{self.id} under {choice}" if choice else self.id

    def verdict(self, results: pd.DataFrame, choice: str = "") -> str | None:
        """None unless every part has a result."""
        evidence = self.evidence(results, choice=choice)
        verdicts = [part.judge(*row[["value", "low", "high"]]) for part, row in evidence.items()]
        return weakest(verdicts) if len(verdicts) == len(self.parts) else None

    def verdicts_by_choice(self, results: pd.DataFrame) -> dict[str, str | None]:
        names, prefix = results["experiment"].unique(), f"{self.id} under "
        choices = (name.removeprefix(prefix) for name in names if name.startswith(prefix))
        return {choice: self.verdict(results, choice) for choice in choices}

    def depends_on(self, results: pd.DataFrame, ours: str = "") -> list[str]:
        """The choices that turn replicated into contradicted, or the reverse."""
        own, others = self.verdict(results, ours), self.verdicts_by_choice(results)
        return [choice for choice, other in others.items() if {own, other} == {REPLICATED, CONTRADICTED}]

    def evidence(
        self, results: pd.DataFrame, metric: str = DECIDING, choice: str = ""
    ) -> dict[Part, pd.Series]:
        """The row of each part that has one."""
        rows = results[(results["experiment"] == self.under(choice)) & (results["metric"] == metric)]
        by_name = {row["system"]: row for _, row in rows.iterrows()}
        return {part: by_name[part.name] for part in self.parts if part.name in by_name}


CLAIMS = {
    name: Claim(
        name,
        parts=tuple(Part(part, **rule) for part, rule in entry.pop("parts").items()),
        **{"section": "", "figures": ""} | entry,
    )
    for name, entry in yaml.safe_load(Path(__file__).with_name("claims.yml").read_bytes()).items()
}


def weakest(verdicts: Iterable[str]) -> str:
    return min(verdicts, key=VERDICTS.index)


def scoreboard(results: pd.DataFrame) -> pd.DataFrame:
    """`claim, verdict, paper, ours, depends_on` for each claim whose parts all have a result."""
    rows = []
    for claim in CLAIMS.values():
        own = results[results["language"] == claim.language]
        if verdict := claim.verdict(own):
            ours = "; ".join(
                f"{part.name}: {with_interval(row)}" for part, row in claim.evidence(own).items()
            )
            rows.append((claim.id, verdict, claim.figures, ours, "; ".join(claim.depends_on(own))))
    return pd.DataFrame(rows, columns=["claim", "verdict", "paper", "ours", "depends_on"])
