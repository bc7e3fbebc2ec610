"""The parts of the prose pages that come from the results. Their templates are in `book/generated/`."""

from collections.abc import Sequence
from inspect import getdoc, getmodule, isclass
from pathlib import Path

import jinja2
import nbformat
import pandas as pd

from discrel import adaptation
from discrel.report.claims import CLAIMS
from discrel.report.results import read_results
from discrel.report.verdicts import choices_table, firmness, verdict_table
from discrel.report.wording import plain_words
from discrel.runner.chapters import Chapter
from discrel.runner.citation import edition
from discrel.runner.lag import find_lag
from discrel.runner.quotes import unbroken


def fill(
    templates: Path, source: Path, chapters: Sequence[Chapter], profile: str | None, repository: str
) -> None:
    names = [chapter.name for chapter in chapters]
    results = (read_results(source / "results" / f"{name}.csv").assign(chapter=name) for name in names)
    values = {
        "downloads": [path.name for path in (templates.parent / "downloads").iterdir()],
        "repository": repository,
        **edition(),
        "verdict_table": verdict_table,
        "choices_table": choices_table,
        "firmness": firmness,
        "plain_words": plain_words,
        "profile": profile,
        "claims": CLAIMS,
        # A method has a module to itself, whose docstring names its paper.
        "methods": {
            name: getdoc(getmodule(each)) for name, each in vars(adaptation).items() if isclass(each)
        },
        "results": pd.concat(results),
        "verdicts": pd.read_csv(source / "results" / "claims.csv", index_col="claim")["verdict"].to_dict(),
        "runs": {
            name: nbformat.read(source / "chapters" / f"{name}.ipynb", 4).metadata.discrel for name in names
        },
        "lags": {chapter.name: find_lag(chapter, source) for chapter in chapters},
    }
    for path in templates.glob("*.md"):
        template = jinja2.Template(path.read_text(encoding="utf-8"), trim_blocks=True)
        path.write_text(unbroken(template.render(values)), encoding="utf-8")
