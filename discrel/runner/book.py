"""Build the HTML book in a staging folder, from executed chapters and the prose pages."""

import re
import shutil
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from itertools import groupby
from pathlib import Path

import nbformat
import yaml

from discrel.drafts import draft_folder
from discrel.errors import DiscrelError
from discrel.runner import fragments
from discrel.runner.archive import stage_results
from discrel.runner.chapters import CHAPTERS, STUDY, Chapter
from discrel.runner.destination import NOTEBOOK, PUBLISHED, Destination, place_of
from discrel.runner.downloads import write_notebooks
from discrel.runner.pdf import print_pages, require_browser
from discrel.runner.published_figures import published_figures
from discrel.runner.quotes import Quotes
from discrel.runner.staging import as_page, unlink_absent, without_absent_links
from discrel.runner.twins import twins_answers

# These pages quote results from across the chapters, so only the published book has them.
FINDINGS = "findings"
PDF = "discrel.pdf"
# A rerun's book keeps this many parts from the end of the contents. They hold the guide.
_GUIDE_PARTS = 2


def build_published(
    out: Path, repository: str | None = None, *, force: bool = False, pdf: bool = False
) -> Path:
    """Build the published book, with no data and no computing, and return the file to open.

    Parameters
    ----------
    out
        The folder to write to.
    repository
        The study's address on GitHub, which adds launch buttons.
    force
        Also replace files that are not as discrel wrote them.
    pdf
        Also print the main line as one PDF, and return that in place of the first page.
    """
    if repository:
        if not re.fullmatch(r"https://github\.com/[\w.-]+/[\w.-]+/?", repository):
            raise DiscrelError(f"The repository must read https://github.com/OWNER/NAME, not {repository!r}.")
        repository = repository.removesuffix("/")
    destination = Destination(out, force)
    destination.check(destination.page_places())
    if pdf:
        destination.check([PDF])
        require_browser()

    chapters = list(CHAPTERS.values())
    first_page = build(chapters, PUBLISHED, destination, rerun_profile=None, repository=repository)
    if not pdf:
        return first_page
    with destination.writing(PDF) as draft:
        print_pages(first_page.parent, [*main_line(), "guide/glossary", "guide/references"], draft)
    return out / PDF


def build(
    chapters: Sequence[Chapter],
    source: Path,
    destination: Destination,
    rerun_profile: str | None,
    repository: str | None = None,
) -> Path:
    """Build a book of the chapters and results in `source`, and return its first page.

    Without a `rerun_profile`, this is the published book.
    """
    is_rerun = rerun_profile is not None
    with draft_folder(destination.folder) as scratch:
        staging = (scratch / "book").resolve()
        _stage_prose(chapters, staging, is_rerun=is_rerun)
        stage_results(chapters, source, staging / "downloads", rerun_profile)
        _stage_chapters(chapters, source, staging, is_rerun=is_rerun)
        _stage_config(staging, repository)
        _stage_contents(chapters, staging, is_rerun=is_rerun)
        fragments.fill(staging, source, chapters, rerun_profile, repository)
        _run_sphinx(staging)
        site = staging / "_build" / "html"
        write_notebooks(chapters, source, site)
        destination.move_pages_in(site)
    return destination.folder / "html" / "index.html"


def main_line() -> list[str]:
    """List the first page and those of the first part, as the table of contents names them."""
    contents = yaml.safe_load((STUDY / "_toc.yml").read_bytes())
    first_part = contents["parts"][0]
    return [contents["root"]] + [entry["file"] for entry in first_part["chapters"]]


def _stage_prose(chapters: Sequence[Chapter], staging: Path, *, is_rerun: bool) -> None:
    """Copy the pages that are not chapters. A rerun has a first page of its own, and no findings."""
    left_out = ["chapters", "results", "_build", FINDINGS if is_rerun else "rerun.md"]
    shutil.copytree(PUBLISHED, staging, ignore=shutil.ignore_patterns(*left_out))
    if is_rerun:
        (staging / "rerun.md").replace(staging / "index.md")
        names = [chapter.name for chapter in chapters]
        for page in (staging / "guide").glob("*.md"):
            page.write_text(without_absent_links(page.read_text(encoding="utf-8"), names), encoding="utf-8")
        return
    quotes = Quotes(PUBLISHED / "results")
    for page in [staging / "index.md", *(staging / FINDINGS).glob("*.md")]:
        page.write_text(quotes.filled(page.read_text(encoding="utf-8")), encoding="utf-8")


def _stage_chapters(chapters: Sequence[Chapter], source: Path, staging: Path, *, is_rerun: bool) -> None:
    (staging / "chapters").mkdir()
    quotes = Quotes(source / "results")
    names = [chapter.name for chapter in chapters]
    for chapter in chapters:
        place = place_of(NOTEBOOK, chapter)
        notebook = nbformat.read(source / place, as_version=4)
        notebook.cells += twins_answers(chapter, chapters, source)
        if is_rerun:
            notebook.cells += published_figures(chapter, source)
            unlink_absent(notebook, names)
        nbformat.write(as_page(notebook, chapter, quotes, is_rerun=is_rerun), staging / place)


def _stage_config(staging: Path, repository: str | None) -> None:
    config = yaml.safe_load((STUDY / "_config.yml").read_bytes())
    if repository:
        config["repository"] = {"url": repository, "path_to_book": "book", "branch": "main"}
        config["launch_buttons"] = {
            "binderhub_url": "https://mybinder.org",
            "notebook_interface": "jupyterlab",
        }
        config["html"]["use_repository_button"] = True
    (staging / "_config.yml").write_text(yaml.safe_dump(config), encoding="utf-8")


def _stage_contents(chapters: Sequence[Chapter], staging: Path, *, is_rerun: bool) -> None:
    contents = yaml.safe_load((STUDY / "_toc.yml").read_bytes())
    if is_rerun:
        parts = []
        for caption, in_part in groupby(chapters, key=lambda chapter: chapter.part):
            entries = [{"file": f"chapters/{chapter.name}"} for chapter in in_part]
            parts.append({"caption": caption, "chapters": entries})
        contents["parts"] = parts + contents["parts"][-_GUIDE_PARTS:]
    (staging / "_toc.yml").write_text(yaml.safe_dump(contents), encoding="utf-8")


def _run_sphinx(staging: Path) -> None:
    """Build in this process, which has already imported much of what the API page describes."""
    # Only a build pays for loading Sphinx.
    from jupyter_book.cli.main import build as build_command

    arguments = [str(staging), "--warningiserror", "--keep-going", "--quiet"]
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()) as problems:
        try:
            build_command(arguments, standalone_mode=False)
        except (RuntimeError, SystemExit) as error:
            raise DiscrelError(f"The book did not build:\n{problems.getvalue() or error}") from error
