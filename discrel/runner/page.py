"""The page of a running notebook."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd
from IPython.display import HTML, display

from discrel.datasets import Corpus, Pool, own
from discrel.report.banner import banner
from discrel.report.page import OWN_DATA, ChapterPage
from discrel.runner.parameters import PARAMETERS, check_parameters, checked_data


def open_page(notebook: str, variables: Mapping[str, Any], language: str = "") -> ChapterPage:
    """Check the parameters among the notebook's `globals()`, and show its banner.

    `language` is for a notebook that has no such parameter.
    """
    named = {name: value for name, value in variables.items() if name in PARAMETERS}
    parameters = check_parameters({name: value for name, value in named.items() if _is_plain(value)})
    page = ChapterPage(notebook, parameters.get("language", language), parameters)
    # A redraw finds the note, and needs none of the files.
    if any(map(parameters.get, OWN_DATA)) and "own_data" not in page.notes:
        usual = "the model-written sample" if page.profile.is_sample else "the study's corpora"
        page.note(own_data=" ".join(_describe(*checked_data(parameters, page.data["language"]), usual)))
    display(HTML(banner(page.profile, page.parameters, page.notes.get("own_data", ""))))
    return page


def _is_plain(value: object) -> bool:
    """When the cell runs again, a function or a table may have a parameter's name."""
    return isinstance(value, str | int | float | list | tuple)


def _describe(corpus: Corpus, pool: Pool, usual: str) -> Iterator[str]:
    if corpus.path:
        natural = own.read(corpus)
        is_test = natural.get("held_out", pd.Series(False, natural.index))
        yield f"The natural examples come from {corpus.path}: {_counts(natural[~is_test])}."
        if is_test.any():
            test = corpus.test or "its official test split"
            yield f"The systems are tested on {test}: {_counts(natural[is_test])}."
        yield from own.remarks(corpus)
        if not natural["inter_sentential"].any():
            yield "None is marked as inter_sentential, so no model sees that flag."
    else:
        yield f"The natural examples come from {usual}."
    yield f"Any artificial examples come from {pool.raw or pool.artificial or usual}."


def _counts(examples: pd.DataFrame) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in examples["relation"].value_counts().items())
