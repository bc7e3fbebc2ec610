"""The generated parts of the prose pages, which include them from `generated/`."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import nbformat
import pandas as pd

from discrel.report.claims import CLAIMS, Claim
from discrel.report.results import read_results
from discrel.runner.api import api_page
from discrel.runner.chapters import Chapter
from discrel.runner.quotes import unbroken

_LEGEND = (
    "A part that reads *A > B* or *A ≤ B* gives A minus B, in points, with its 95% interval. The deciding "
    "figure comes from repeated draws with folds grouped by document. An interval across zero contradicts "
    "*A > B* only if it stays below half of the paper's difference. A claim takes its weakest part's verdict."
)


def write(staging: Path, source: Path, chapters: Sequence[Chapter], rerun_profile: str | None) -> None:
    verdicts = pd.read_csv(source / "results" / "claims.csv", keep_default_na=False)
    results = pd.concat(
        read_results(source / "results" / f"{chapter.name}.csv").assign(chapter=chapter.name)
        for chapter in chapters
    )
    notebooks = {each.name: nbformat.read(source / "chapters" / f"{each.name}.ipynb", 4) for each in chapters}
    fragments = {
        "notice": _notice(rerun_profile),
        "verdicts": _verdicts(verdicts, results),
        "chapters": _chapters(chapters, staging),
        "rules": _rules(),
        "runs": _runs({name: each.metadata["discrel"] for name, each in notebooks.items()}),
        "api": api_page(),
    }
    (staging / "generated").mkdir()
    for name, text in fragments.items():
        (staging / "generated" / f"{name}.md").write_text(text + "\n", encoding="utf-8")


def _notice(profile: str | None) -> str:
    if profile == "sample":
        text = "This is a rerun on the **sample** profile, which a language model wrote and labelled. "
        return f"```{{warning}}\n{text}Its numbers are not findings.\n```"
    return f"```{{note}}\nThis is a rerun on the **{profile}** profile, not the published study.\n```"


def _verdicts(verdicts: pd.DataFrame, results: pd.DataFrame) -> str:
    if verdicts.empty:
        return "This run gives no verdict."
    judged = {
        CLAIMS[name]: verdict for name, verdict in zip(verdicts["claim"], verdicts["verdict"], strict=True)
    }
    overview = (
        [f"{{ref}}`{claim.id} <claim-{claim.id.lower()}>`", claim.claim, _badge(verdict)]
        for claim, verdict in judged.items()
    )
    details = (_evidence(claim, verdict, results) for claim, verdict in judged.items())
    return "\n\n".join([_table(["Id", "Claim", "Verdict"], overview), "## The evidence", _LEGEND, *details])


def _evidence(claim: Claim, verdict: str, results: pd.DataFrame) -> str:
    results = results[results["language"] == claim.language]
    table = claim.table(results).fillna("").map(unbroken)
    chapters = dict.fromkeys(row["chapter"] for row in claim.evidence(results).values())
    links = ", ".join(f"{{doc}}`/chapters/{name}`" for name in chapters)
    return "\n\n".join(
        [
            f"(claim-{claim.id.lower()})=\n### {claim.id}. {claim.claim}",
            f"{_badge(verdict)} Evidence: {links}. The paper's §{claim.section} gives: {claim.figures}.",
            _table([name.capitalize() for name in table], table.to_numpy().tolist()),
        ]
    )


def _badge(verdict: str) -> str:
    colour = {"replicated": "success", "contradicted": "danger", "inconclusive": "muted"}[verdict]
    return f"{{bdg-{colour}}}`{verdict}`"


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
    verdicts = ["The verdicts", download("claims.csv", "claims.csv"), ""]
    return _table(["Chapter", "Results", "Predictions"], [verdicts, *rows])


def _rules() -> str:
    rows = (
        [
            claim.id,
            claim.section,
            claim.claim,
            ";<br>".join(part.wording for part in claim.parts),
            claim.figures,
        ]
        for claim in CLAIMS.values()
    )
    return _table(["Id", "§", "Claim", "Parts", "The paper's figures (%)"], rows)


def _runs(runs: dict[str, dict]) -> str:
    def duration(seconds: int) -> str:
        return f"{seconds // 60}:{seconds % 60:02}"

    def distinct(values: Iterable[str]) -> str:
        return "; ".join(dict.fromkeys(values))

    names = dict.fromkeys(name for run in runs.values() for name in run["versions"])
    setting = [
        ["Hardware", distinct(run["hardware"] for run in runs.values())],
        *(
            [name, distinct(run["versions"][name] for run in runs.values() if name in run["versions"])]
            for name in names
        ),
    ]
    times = [
        [f"{{doc}}`/chapters/{name}`", duration(run["seconds"]), f"`{run['code'][:8]}`"]
        for name, run in runs.items()
    ]
    total = ["**All**", f"**{duration(sum(run['seconds'] for run in runs.values()))}**", ""]
    return "\n\n".join(
        [
            _table(["What", "Version"], setting),
            _table(["Chapter", "Minutes", "Package digest"], [*times, total]),
        ]
    )


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
