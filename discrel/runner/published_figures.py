"""A rerun's results beside the published ones."""

from pathlib import Path

import nbformat
import pandas as pd

from discrel.evaluation.scores import ALL
from discrel.report import tables
from discrel.report.formats import with_interval
from discrel.report.results import KEYS, read_results
from discrel.report.wording import for_reader
from discrel.runner.chapters import CHAPTERS, Chapter
from discrel.runner.destination import PUBLISHED, RESULTS, place_of

SHOWN_METRICS = (
    "accuracy",
    "macro recall",
    "probability",
    "difference",
    "deciding",
    "gain",
    "count",
    "share",
)


def published_figures(chapter: Chapter, folder: Path) -> list[nbformat.NotebookNode]:
    """Return the cells that end a chapter of the run in `folder`."""
    published = _closest_published(chapter)
    # A run in a language of the user's is still compared with the published one.
    keys = KEYS if len(chapter.languages) > 1 else [key for key in KEYS if key != "language"]
    table = _figures(folder / place_of(RESULTS, chapter), keys).to_frame("this run")
    table["published"] = _figures(PUBLISHED / place_of(RESULTS, published), keys)
    table = table.reset_index()
    if (table["relation"] == ALL).all():
        table = table.drop(columns="relation")

    text = (
        f"## Beside the published study\n\nThe published chapter is *{published.title}*, on the full profile "
        "and the study's own corpora. Brackets hold 95% intervals."
    )
    output = nbformat.v4.new_output("display_data", {"text/html": tables.plain(table).data})
    return [
        nbformat.v4.new_markdown_cell(text),
        # The book drops a cell with no source, and its output with it.
        nbformat.v4.new_code_cell("table", metadata={"tags": ["remove-input"]}, outputs=[output]),
    ]


def _closest_published(chapter: Chapter) -> Chapter:
    """Return the chapter of the same notebook with the same title, or else language, or else the first."""
    twins = [twin for twin in CHAPTERS.values() if twin.notebook == chapter.notebook]
    same_title = [twin for twin in twins if twin.title == chapter.title]
    same_languages = [twin for twin in twins if twin.languages == chapter.languages]
    return (same_title or same_languages or twins)[0]


def _figures(results: Path, keys: list[str]) -> pd.Series:
    """Return the main results of a file, each as the text of a value with its interval."""
    rows = read_results(results)
    shown = for_reader(rows[rows["metric"].isin(SHOWN_METRICS)])
    return shown.set_index(keys).apply(with_interval, axis="columns")
