"""A chapter lags once the code that computed it has changed, and the list of those that do is true."""

import nbformat
import pytest

from discrel.runner import lag
from discrel.runner.chapters import CHAPTERS
from discrel.runner.computing import COMPUTE, has_tag, package_source_digest

CHAPTER = CHAPTERS["natural"]


def test_the_list_names_the_published_chapters_that_lag_and_no_others():
    assert lag.listed_lag() == lag.published_lag(), "Publish them, or run `python -m discrel.runner.lag`."


def store(folder, added_code="", **recorded):
    """Store the chapter as if the present code had computed it, but for the given differences."""
    notebook = nbformat.read(CHAPTER.notebook, as_version=4)
    notebook.metadata["discrel"] = {"package": package_source_digest(notebook), **recorded}
    next(cell for cell in notebook.cells if has_tag(cell, COMPUTE)).source += added_code
    (folder / "chapters").mkdir()
    nbformat.write(notebook, folder / "chapters" / f"{CHAPTER.name}.ipynb")


@pytest.mark.parametrize(
    ("difference", "cause"),
    [
        ({}, None),
        ({"added_code": "\n# A comment"}, None),
        ({"code": "with other libraries", "versions": {"numpy": "1.0"}}, None),
        ({"added_code": "\nsize = 2"}, lag.CELLS),
        ({"package": "an earlier digest"}, lag.PACKAGE),
    ],
)
def test_only_a_change_of_ours_makes_a_chapter_lag(tmp_path, difference, cause):
    store(tmp_path, **difference)
    assert lag.find_lag(CHAPTER, tmp_path) == cause


def test_publishing_shortens_the_list_and_never_adds_to_it(tmp_path, monkeypatch):
    (tmp_path / "lagging.yml").write_text("{cells: [natural, union], package: [primer]}")
    monkeypatch.setattr(lag, "LIST", tmp_path / "lagging.yml")
    monkeypatch.setattr(lag, "published_lag", lambda: {"cells": ["union"], "package": ["primer", "shifts"]})
    lag.shorten_list()
    assert lag.listed_lag() == {"cells": ["union"], "package": ["primer"]}
