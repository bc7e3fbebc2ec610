"""The page of a running notebook."""

from collections.abc import Mapping

import pandas as pd
from IPython import get_ipython
from IPython.display import HTML, display

from discrel.datasets import Corpus, Pool, own
from discrel.errors import DiscrelError
from discrel.report.banner import banner
from discrel.report.page import OWN_DATA, ChapterPage
from discrel.runner.chapters import CHAPTERS, Chapter
from discrel.runner.defaults import used_values
from discrel.runner.parameters import PARAMETERS, Value, check_parameters, checked_data


def open_page(notebook: str, variables: Mapping[str, object], language: str | None = None) -> ChapterPage:
    """Check a notebook's parameters, show its banner, and return the page that it records to.

    Parameters
    ----------
    notebook
        The notebook's name.
    variables
        Its `globals()`, among which are its parameters.
    language
        Its language, if it has no such parameter.
    """
    parameters = check_parameters(_parameters_among(variables))
    if "language" in parameters:
        language = str(parameters["language"])
    page = ChapterPage(notebook, language, parameters)
    has_own_data = any(parameters.get(name) for name in OWN_DATA)
    # A redraw finds the note, and needs none of the files.
    if has_own_data and "own_data" not in page.notes:
        if language is None:
            raise DiscrelError(f"{notebook} takes files of your own, so it must name their language.")
        corpus, pool = checked_data(parameters, language)
        usual_source = "the model-written sample" if page.profile.is_sample else "the study's corpora"
        page.note(own_data=_describe(corpus, pool, usual_source))
    # A notebook of the user's is no listed chapter.
    chapter = CHAPTERS.get(notebook, Chapter(notebook, part="", only_language=language))
    used = used_values(parameters, chapter)
    page.parameters = used.settable
    # A script has no page to show the banner on.
    if get_ipython():
        display(HTML(banner(page.profile, used.stated, page.notes.get("own_data"))))
    return page


def _parameters_among(variables: Mapping[str, object]) -> dict[str, Value]:
    """Pick out the parameters. When the cell runs again, a function or a table may have one's name."""
    parameters: dict[str, Value] = {}
    for name, value in variables.items():
        if name not in PARAMETERS:
            continue
        if isinstance(value, list | tuple):
            parameters[name] = list(value)
        elif isinstance(value, str | int | float):
            parameters[name] = value
    return parameters


def _describe(corpus: Corpus, pool: Pool, usual_source: str) -> str:
    """Say where the examples come from, and what a reader should know about the user's."""
    natural = _describe_own(corpus) if corpus.path else f"The natural examples come from {usual_source}."
    return f"{natural} Any artificial examples come from {pool.raw or pool.artificial or usual_source}."


def _describe_own(corpus: Corpus) -> str:
    natural = own.read(corpus)
    is_held_out = natural["held_out"] if "held_out" in natural else pd.Series(False, natural.index)
    sentences = [f"The natural examples come from {corpus.path}: {_counts(natural[~is_held_out])}."]
    if is_held_out.any():
        test_set = corpus.test or "its official test split"
        sentences.append(f"The systems are tested on {test_set}: {_counts(natural[is_held_out])}.")
    sentences += own.remarks(corpus)
    if not natural["inter_sentential"].any():
        sentences.append("None is marked as inter_sentential, so no model sees that flag.")
    return " ".join(sentences)


def _counts(examples: pd.DataFrame) -> str:
    counts = examples["relation"].value_counts()
    return ", ".join(f"{relation} {count:,}" for relation, count in counts.items())
