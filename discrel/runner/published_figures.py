"""A rerun's results beside the published ones."""

from pathlib import Path

import nbformat

from discrel.report import tables
from discrel.report.formats import with_interval
from discrel.report.results import KEYS, read_results
from discrel.report.wording import for_reader
from discrel.runner.chapters import CHAPTERS, Chapter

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


def published_figures(chapter: Chapter, results: Path, published: Path) -> list[nbformat.NotebookNode]:
    """The cells that end a rerun's chapter. `results` and `published` are folders of results."""
    twins = [each for each in CHAPTERS.values() if each.notebook == chapter.notebook]
    twin = max(twins, key=lambda each: (each.title == chapter.title, each.languages == chapter.languages))
    ours, theirs = read_results(results / f"{chapter.name}.csv"), read_results(published / f"{twin.name}.csv")
    keys = [name for name in KEYS if name != "language" or len(chapter.languages) > 1]
    columns = {
        name: for_reader(rows[rows["metric"].isin(SHOWN_METRICS)])
        .set_index(keys)
        .apply(with_interval, axis="columns")
        for name, rows in {"this run": ours, "published": theirs}.items()
    }
    table = columns["this run"].to_frame("this run").assign(published=columns["published"]).reset_index()
    if (table["relation"] == "all").all():
        table = table.drop(columns="relation")
    text = (
        f"## Beside the published study\n\nThe published chapter is *{twin.title}*, on the full profile and "
        "the study's own corpora. Brackets hold 95% intervals."
    )
    output = nbformat.v4.new_output("display_data", {"text/html": tables.plain(table).data})
    return [
        nbformat.v4.new_markdown_cell(text),
        # The book drops a cell with no source, and its output with it.
        nbformat.v4.new_code_cell("table", metadata={"tags": ["remove-input"]}, outputs=[output]),
    ]
