"""A claim's evidence in words, for the reader."""

import pandas as pd

from discrel.report.claims import PAPER_PROTOCOL, Claim, Part
from discrel.report.formats import number, paper_number, with_interval
from discrel.report.tables import Table


def verdict_table(claim: Claim, results: pd.DataFrame, *, judged: bool = True) -> Table:
    """For each part: what was compared, by what rule, our figure and the paper's, and the verdict."""
    by_paper, rows = claim.evidence(results, PAPER_PROTOCOL), []
    for part, row in claim.evidence(results).items():
        beside = [f"by the paper's protocol: {_figure(by_paper[part])}"] if part in by_paper else []
        paper = "" if pd.isna(row["paper"]) else f"{paper_number(row['paper'])} {part.unit}"
        cells: dict[str, object] = {"what was compared, and the rule": (part.compares, part.wording)}
        cells |= {"this study": (f"{_figure(row)} {part.unit}", *beside), "the paper": paper or None}
        rows.append(cells | {"verdict": _judged(part, row) if judged else None})
    return Table(pd.DataFrame(rows).dropna(axis="columns", how="all").fillna(""), kind="verdict")


def choices_table(claim: Claim, results: pd.DataFrame) -> pd.DataFrame:
    """The figure of each part, and the verdict, under each choice."""
    return pd.DataFrame(
        {
            "choice": choice,
            "figures": "; ".join(map(_figure, claim.evidence(results, choice=choice).values())),
            "verdict": verdict,
        }
        for choice, verdict in claim.verdicts_by_choice(results).items()
    )


def firmness(claim: Claim, verdict: str, results: pd.DataFrame) -> str:
    """What becomes of the verdict under our other choices, if the results have any."""
    others = pd.Series(claim.verdicts_by_choice(results), dtype=object).dropna()
    changed = others[others != verdict]
    changes = [f"{other} ({'; '.join(own.index)})" for other, own in changed.groupby(changed)]
    if changes:
        return f"Under other choices of ours, it becomes {' or '.join(changes)}."
    return "" if others.empty else "No other choice that we tried changes it."


def _judged(part: Part, row: pd.Series) -> str:
    return part.judge(*row[["value", "low", "high"]])


def _figure(row: pd.Series) -> str:
    return number(row["value"], 0) if pd.isna(row["low"]) and row["value"] % 1 == 0 else with_interval(row)
