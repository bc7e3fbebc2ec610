"""The parts of the prose pages that come from the results. Their templates are in `book/generated/`."""

from collections.abc import Iterable, Mapping, Sequence
from inspect import getdoc, getmodule, isclass
from pathlib import Path

import jinja2
import pandas as pd

from discrel import adaptation
from discrel.report import claims
from discrel.report.results import read_results
from discrel.report.verdicts import (
    changes_in_words,
    choices_table,
    firmness_in_words,
    tally_in_words,
    verdict_table,
)
from discrel.runner.chapters import Chapter
from discrel.runner.citation import installed_commit, installed_version
from discrel.runner.destination import CLAIMS, NOTEBOOK, RESULTS, place_of
from discrel.runner.executions import read_record
from discrel.runner.lag import find_lag
from discrel.runner.quotes import unbroken

_FUNCTIONS = {
    "verdict_table": verdict_table,
    "choices_table": choices_table,
    "changes_in_words": changes_in_words,
    "firmness_in_words": firmness_in_words,
    "tally_in_words": tally_in_words,
}


def fill(
    staging: Path, source: Path, chapters: Sequence[Chapter], profile: str | None, repository: str | None
) -> None:
    """Replace each template of a staged book by its text, for the chapters and results in `source`."""
    judged = pd.read_csv(source / CLAIMS)["claim"]
    values = {
        **claim_values(_all_results(chapters, source), judged),
        "version": installed_version(),
        "commit": installed_commit(),
        "repository": repository,
        "profile": profile,
        "downloads": [path.name for path in (staging / "downloads").iterdir()],
        "methods": _method_sources(),
        "runs": {chapter.name: read_record(source / place_of(NOTEBOOK, chapter)) for chapter in chapters},
        "lags": {chapter.name: find_lag(chapter, source) for chapter in chapters},
    }
    for path in (staging / "generated").glob("*.md"):
        path.write_text(rendered(path, values), encoding="utf-8")


def rendered(path: Path, values: Mapping[str, object]) -> str:
    """Return the Markdown of one template."""
    template = jinja2.Template(path.read_text(encoding="utf-8"), trim_blocks=True)
    return unbroken(template.render(values))


def claim_values(results: pd.DataFrame, judged: Iterable[str]) -> dict[str, object]:
    """Return what the templates need to show the claims. Only the `judged` ones can have a standing."""
    standings: dict[str, claims.Standing | None] = dict.fromkeys(claims.CLAIMS)
    standings |= {name: claims.CLAIMS[name].standing(results) for name in judged}
    return {**_FUNCTIONS, "claims": claims.CLAIMS, "standings": standings, "results": results}


def _method_sources() -> dict[str, str | None]:
    """Return the docstring of each method's module, which names the paper that it comes from."""
    methods = {name: member for name, member in vars(adaptation).items() if isclass(member)}
    return {name: getdoc(getmodule(method)) for name, method in methods.items()}


def _all_results(chapters: Sequence[Chapter], source: Path) -> pd.DataFrame:
    tables = []
    for chapter in chapters:
        results = read_results(source / place_of(RESULTS, chapter))
        tables.append(results.assign(chapter=chapter.name))
    return pd.concat(tables)
