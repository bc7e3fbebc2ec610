"""The parts of the prose pages that come from the results. Their templates are in `book/generated/`."""

from collections.abc import Sequence
from inspect import getdoc, getmodule, isclass
from pathlib import Path

import jinja2
import pandas as pd

from discrel import adaptation
from discrel.report import claims
from discrel.report.results import read_results
from discrel.report.verdicts import choices_table, firmness, verdict_table
from discrel.report.wording import plain_words
from discrel.runner.chapters import Chapter
from discrel.runner.citation import installed_commit, installed_version
from discrel.runner.destination import CLAIMS, NOTEBOOK, RESULTS, place_of
from discrel.runner.executions import read_record
from discrel.runner.lag import find_lag
from discrel.runner.quotes import unbroken

_FUNCTIONS = {
    "verdict_table": verdict_table,
    "choices_table": choices_table,
    "firmness": firmness,
    "plain_words": plain_words,
}


def fill(
    staging: Path, source: Path, chapters: Sequence[Chapter], profile: str | None, repository: str | None
) -> None:
    """Replace each template of a staged book by its text, for the chapters and results in `source`."""
    values = {
        **_FUNCTIONS,
        "version": installed_version(),
        "commit": installed_commit(),
        "repository": repository,
        "profile": profile,
        "downloads": [path.name for path in (staging / "downloads").iterdir()],
        "methods": _method_sources(),
        "claims": claims.CLAIMS,
        "verdicts": pd.read_csv(source / CLAIMS, index_col="claim")["verdict"].to_dict(),
        "results": _all_results(chapters, source),
        "runs": {chapter.name: read_record(source / place_of(NOTEBOOK, chapter)) for chapter in chapters},
        "lags": {chapter.name: find_lag(chapter, source) for chapter in chapters},
    }
    for path in (staging / "generated").glob("*.md"):
        template = jinja2.Template(path.read_text(encoding="utf-8"), trim_blocks=True)
        path.write_text(unbroken(template.render(values)), encoding="utf-8")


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
