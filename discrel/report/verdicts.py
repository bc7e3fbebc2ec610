"""A claim's evidence in words, for the reader."""

from collections import defaultdict

import pandas as pd

from discrel.report.claims import PAPER_PROTOCOL, Claim
from discrel.report.formats import number, paper_number, with_interval
from discrel.report.tables import Cell, Table


def verdict_table(claim: Claim, results: pd.DataFrame, *, judged: bool = True) -> Table:
    """Show, for each part: what was compared, by what rule, our figure and the paper's, and the verdict."""
    by_papers_protocol = claim.evidence(results, PAPER_PROTOCOL)
    lines = []
    for part, row in claim.evidence(results).items():
        our_figures = [f"{_figure(row)} {part.unit}"]
        if part in by_papers_protocol:
            our_figures.append(f"by the paper's protocol: {_figure(by_papers_protocol[part])}")
        line: dict[str, Cell | None] = {
            "what was compared, and the rule": (part.compares, part.wording),
            "this study": tuple(our_figures),
            "the paper": f"{paper_number(row['paper'])} {part.unit}" if pd.notna(row["paper"]) else None,
            "verdict": part.judge_row(row) if judged else None,
        }
        lines.append(line)
    cells = pd.DataFrame(lines).dropna(axis="columns", how="all").fillna("")
    return Table(cells, kind="verdict")


def choices_table(claim: Claim, results: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each choice, with the `figures` of the claim's parts and the `verdict` under it."""
    lines = []
    for choice, verdict in claim.verdicts_by_choice(results).items():
        figures = [_figure(row) for row in claim.evidence(results, choice=choice).values()]
        lines.append({"choice": choice, "figures": "; ".join(figures), "verdict": verdict})
    return pd.DataFrame(lines)


def firmness(claim: Claim, verdict: str, results: pd.DataFrame) -> str:
    """Say what becomes of a verdict under our other choices. If the results have none, the text is empty."""
    choices_by_verdict = defaultdict(list)
    for choice, other_verdict in claim.verdicts_by_choice(results).items():
        if other_verdict is not None:
            choices_by_verdict[other_verdict].append(choice)
    if not choices_by_verdict:
        return ""
    changes = [
        f"{other_verdict} ({'; '.join(choices)})"
        for other_verdict, choices in sorted(choices_by_verdict.items())
        if other_verdict != verdict
    ]
    if not changes:
        return "No other choice that we tried changes it."
    return f"Under other choices of ours, it becomes {' or '.join(changes)}."


def _figure(row: pd.Series) -> str:
    is_count = pd.isna(row["low"]) and row["value"] % 1 == 0
    return number(row["value"], 0) if is_count else with_interval(row)
