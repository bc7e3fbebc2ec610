"""The generated parts of the prose pages, which include them from `generated/`."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from discrel.report.claims import CLAIMS
from discrel.runner.chapters import Chapter


def write(staging: Path, chapters: Sequence[Chapter], rerun_profile: str | None) -> None:
    verdicts = pd.read_csv(staging / "results" / "claims.csv", keep_default_na=False)
    fragments = {
        "notice": _notice(rerun_profile),
        "verdicts": _verdicts(verdicts),
        "chapters": _chapters(chapters, staging),
        "rules": _rules(),
    }
    (staging / "generated").mkdir()
    for name, text in fragments.items():
        (staging / "generated" / f"{name}.md").write_text(text + "\n", encoding="utf-8")


def _notice(profile: str | None) -> str:
    if profile is None:
        return ""
    if profile == "sample":
        text = "This is a rerun on the **sample** profile, which a language model wrote and labelled. "
        return f"```{{warning}}\n{text}Its numbers are not findings.\n```"
    return f"```{{note}}\nThis is a rerun on the **{profile}** profile, not the published study.\n```"


def _verdicts(verdicts: pd.DataFrame) -> str:
    if verdicts.empty:
        return "This run gives no verdict."
    rows = (
        [
            f"**{row.claim}.** {CLAIMS[row.claim].claim}",
            f"**{row.verdict}**",
            row.ours.replace("; ", "<br>"),
            row.paper,
        ]
        for row in verdicts.itertuples()
    )
    table = _table(["Claim", "Verdict", "Ours, with 95% intervals", "The paper's figures"], rows)
    judged = f"This book judges {len(verdicts)} of the {len(CLAIMS)} claims"
    return f"{judged} ({{download}}`claims.csv </results/claims.csv>`). Rates are percentages.\n\n{table}"


def _chapters(chapters: Sequence[Chapter], staging: Path) -> str:
    def download(path: str, text: str) -> str:
        return f"{{download}}`{text} </results/{path}>`" if (staging / "results" / path).exists() else ""

    rows = (
        [
            f"{{doc}}`/chapters/{chapter.name}`",
            download(f"{chapter.name}.csv", f"{chapter.name}.csv"),
            download(f"predictions/{chapter.name}.csv", "by example"),
        ]
        for chapter in chapters
    )
    return _table(["Chapter", "Results", "Predictions"], rows)


def _rules() -> str:
    rows = (
        [
            claim.id,
            claim.section,
            claim.claim,
            "<br>".join(part.wording for part in claim.parts),
            claim.figures,
        ]
        for claim in CLAIMS.values()
    )
    return _table(["Id", "§", "Claim", "Parts", "The paper's figures (%)"], rows)


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
