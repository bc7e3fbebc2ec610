"""A reader who copies the tutorial's printed code into a file gets what the page shows."""

import os
import re
import subprocess
import sys

import nbformat
import pytest
from lxml import html

from discrel.runner.book import PUBLISHED
from discrel.runner.chapters import CHAPTERS
from discrel.runner.computing import code_cells, has_tag
from discrel.runner.quotes import Quotes
from discrel.runner.staging import as_page


@pytest.fixture(scope="module")
def page():
    """The notebook with its sample outputs, in the order of the published page."""
    tutorial = CHAPTERS["tutorial"]
    notebook = nbformat.read(tutorial.notebook, as_version=4)
    return as_page(notebook, tutorial, Quotes(PUBLISHED / "results"), is_rerun=False)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("reader")


@pytest.fixture(scope="module")
def printed(page, folder):
    """What the copied code prints, when it runs as a script."""
    (folder / "copied.py").write_text("\n".join(visible_code(page)), encoding="utf-8")
    finished = subprocess.run(
        [sys.executable, "copied.py"],
        cwd=folder,
        env=os.environ | {"MPLBACKEND": "agg", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


def visible_code(page):
    for cell in page.cells:
        if cell.cell_type == "markdown":
            yield from re.findall(r"^```python\n(.*?)^```", cell.source, re.S | re.M)
        elif has_tag(cell, "show-input"):
            yield cell.source


def shown_texts(page):
    """The text of each table and each printed line that stands below visible code."""
    for cell in code_cells(page):
        if not has_tag(cell, "show-input"):
            continue
        for output in cell.outputs:
            yield output.get("text", "")
            if "text/html" in output.get("data", {}):
                yield from html.fromstring(output.data["text/html"]).xpath("//table//text()")


def test_the_copied_code_prints_the_pages_tables(page, printed):
    shown = " ".join(shown_texts(page)).split()
    assert len(shown) > 200
    assert printed.split() == shown


def test_the_copied_code_leaves_its_figure_and_nothing_else(printed, folder):
    assert {path.name for path in folder.iterdir()} == {"copied.py", "gains.pdf"}
    assert (folder / "gains.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("addition", ["SVM", "Agreeing", "opening word"])
def test_each_addition_is_compared_with_the_baseline_and_with_a_control(addition, printed):
    gain_by_rival = dict(re.findall(rf"^gain, over (.*) & {addition} & (.*) \\\\$", printed, re.M))
    assert set(gain_by_rival) == {"NatOnly", "its control"}
    assert gain_by_rival["NatOnly"] != gain_by_rival["its control"]
