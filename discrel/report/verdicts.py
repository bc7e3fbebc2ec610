"""A claim's evidence in words, for the reader."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import pandas as pd

from discrel.report.claims import (
    CONTRADICTED,
    INCONCLUSIVE,
    MOVES,
    PAPER_PROTOCOL,
    REPLICATED,
    REVERSED,
    UNCHANGED,
    UNTRIED,
    Claim,
    Standing,
)
from discrel.report.formats import number, paper_number, with_interval
from discrel.report.tables import Cell, Table

_NOT_TESTED = "not yet tested"
# What a tally says of one claim, and of several.
_VERDICT_VERBS = {
    kind: (f"is {kind}", f"are {kind}") for kind in (REPLICATED, CONTRADICTED, INCONCLUSIVE, _NOT_TESTED)
}
_FIRMNESS_VERBS = {
    UNCHANGED: ("is unchanged", "are unchanged"),
    MOVES: ("moves", "move"),
    REVERSED: ("is reversed", "are reversed"),
    UNTRIED: ("was not tried", "were not tried"),
}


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


def changes_in_words(standing: Standing) -> str:
    """Name each verdict that other choices give, with those choices: "inconclusive (accuracy; macro-F1)"."""
    choices_by_verdict = defaultdict(list)
    for choice, verdict in standing.changes.items():
        choices_by_verdict[verdict].append(choice)
    changes = [f"{verdict} ({'; '.join(choices)})" for verdict, choices in sorted(choices_by_verdict.items())]
    return " or ".join(changes)


def firmness_in_words(standing: Standing) -> str:
    """Say in a sentence of Markdown what becomes of a verdict under our other choices."""
    becomes = f"it becomes {changes_in_words(standing)}"
    sentences = {
        UNCHANGED: f"It is **unchanged** by the other choices that we tried ({'; '.join(standing.others)}).",
        MOVES: f"It **moves** under other choices of ours: {becomes}.",
        REVERSED: f"It is **reversed** by other choices of ours: {becomes}.",
        UNTRIED: "No other choice was tried.",
    }
    return sentences[standing.firmness]


def tally_in_words(standings: Sequence[Standing | None]) -> str:
    """Count the verdicts of some claims, and then how firm they are. None is a claim not yet tested."""
    verdicts = Counter(standing.verdict if standing else _NOT_TESTED for standing in standings)
    if verdicts[_NOT_TESTED] == len(standings):
        return "None is tested yet."
    firmness = Counter(standing.firmness for standing in standings if standing)
    return (
        f"Of these {len(standings)}, {_counted(verdicts, _VERDICT_VERBS)}. "
        f"Under other choices, {_counted(firmness, _FIRMNESS_VERBS)}."
    )


def listed(names: Sequence[str]) -> str:
    """Join one name or more as a sentence does: "S1, S2 and S3"."""
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last


def _counted(counts: Counter[str], verbs: Mapping[str, tuple[str, str]]) -> str:
    clauses = []
    for kind, (singular, plural) in verbs.items():
        if counts[kind]:
            clauses.append(f"{counts[kind]} {singular if counts[kind] == 1 else plural}")
    return listed(clauses)


def _figure(row: pd.Series) -> str:
    is_count = pd.isna(row["low"]) and row["value"] % 1 == 0
    return number(row["value"], 0) if is_count else with_interval(row)
