"""Build the HTML book in a staging folder, from executed chapters and the prose pages."""

import re
import shutil
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from itertools import groupby
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
import yaml

from discrel.drafts import draft_folder
from discrel.errors import DiscrelError
from discrel.runner import fragments
from discrel.runner.chapters import CHAPTERS, STUDY, Chapter
from discrel.runner.destination import CLAIMS, PLACES, PUBLISHED, Destination
from discrel.runner.pdf import print_pages, require_browser
from discrel.runner.predictions import derive_predictions
from discrel.runner.published_figures import published_figures
from discrel.runner.quotes import Quotes
from discrel.runner.staging import as_page, unlink_absent

# These pages quote results from across the chapters, so only the published book has them.
FINDINGS = "findings"
PDF = "discrel.pdf"


def build_published(out: Path, repository: str = "", *, force: bool = False, pdf: bool = False) -> Path:
    """The published book, with no data and no computing. Its `repository` on GitHub adds launch buttons.

    Returns its first page, or with `pdf` the PDF of its main line.
    """
    if repository and not re.fullmatch(r"https://github\.com/[\w.-]+/[\w.-]+/?", repository):
        raise DiscrelError(f"The repository must read https://github.com/OWNER/NAME, not {repository!r}.")
    destination = Destination(out, force)
    destination.check(destination.page_places())
    if pdf:
        destination.check([PDF])
        require_browser()
    first_page = build(
        list(CHAPTERS.values()), PUBLISHED, destination, rerun_profile=None, repository=repository
    )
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
    repository: str = "",
) -> Path:
    """A book of the chapters and results in `source`. Returns its first page, `html/index.html`."""
    is_rerun = rerun_profile is not None
    with draft_folder(destination.folder) as scratch:
        staging = Path(scratch, "book").resolve()
        _stage_prose(staging, is_rerun=is_rerun)
        _stage_downloads(chapters, source, staging / "downloads")
        _stage_chapters(chapters, source, staging / "chapters", is_rerun=is_rerun)
        settings = {"_config.yml": _config(repository), "_toc.yml": _contents(chapters, is_rerun=is_rerun)}
        for name, content in settings.items():
            (staging / name).write_text(yaml.safe_dump(content), encoding="utf-8")
        fragments.fill(staging / "generated", source, chapters, rerun_profile, repository.rstrip("/"))
        _run_sphinx(staging)
        destination.move_pages_in(staging / "_build" / "html")
    return destination.folder / "html" / "index.html"


def _run_sphinx(staging: Path) -> None:
    """In this process, which has already imported what the API page describes."""
    from jupyter_book.cli.main import build

    with redirect_stdout(StringIO()), redirect_stderr(StringIO()) as problems:
        try:
            build([str(staging), "--warningiserror", "--keep-going", "--quiet"], standalone_mode=False)
        except (RuntimeError, SystemExit) as error:
            raise DiscrelError(f"The book did not build:\n{problems.getvalue() or error}") from error


def _stage_prose(staging: Path, *, is_rerun: bool) -> None:
    left_out = ["chapters", "results", "_build", FINDINGS if is_rerun else "rerun.md"]
    shutil.copytree(PUBLISHED, staging, ignore=shutil.ignore_patterns(*left_out))
    if is_rerun:
        (staging / "rerun.md").replace(staging / "index.md")
        return
    quotes = Quotes(PUBLISHED / "results")
    for page in [staging / "index.md", *(staging / FINDINGS).glob("*.md")]:
        page.write_text(quotes.filled(page.read_text(encoding="utf-8")), encoding="utf-8")


def _stage_chapters(chapters: Sequence[Chapter], source: Path, folder: Path, *, is_rerun: bool) -> None:
    folder.mkdir()
    quotes, present = Quotes(source / "results"), [chapter.name for chapter in chapters]
    for chapter in chapters:
        notebook = nbformat.read(source / "chapters" / f"{chapter.name}.ipynb", as_version=4)
        if is_rerun:
            notebook.cells += published_figures(chapter, source / "results", PUBLISHED / "results")
            unlink_absent(notebook, present)
        page = as_page(notebook, chapter, quotes, is_rerun=is_rerun)
        nbformat.write(page, folder / f"{chapter.name}.ipynb")


def _stage_downloads(chapters: Sequence[Chapter], source: Path, folder: Path) -> None:
    """Write each file of results under a name that is distinct in one folder, and all in one archive."""
    folder.mkdir()
    shutil.copyfile(source / CLAIMS, folder / "claims.csv")
    with ZipFile(folder / "discrel-results.zip", "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.write(folder / "claims.csv", CLAIMS)
        for chapter in chapters:
            for name, content in _results_of(chapter, source).items():
                download = folder / f"{chapter.name}-{name}"
                download.write_bytes(content)
                archive.write(download, PLACES[name].format(chapter.name))


def _results_of(chapter: Chapter, source: Path) -> dict[str, bytes]:
    """Return the contents of a chapter's files of results, by their names in `PLACES`."""
    paths = {name: source / place.format(chapter.name) for name, place in PLACES.items()}
    del paths["chapter.ipynb"]
    contents = {name: path.read_bytes() for name, path in paths.items() if path.exists()}
    predictions = derive_predictions(paths["evidence.csv.gz"], paths["notes.json"])
    if predictions is not None:
        contents["predictions.csv"] = predictions
    return contents


def _config(repository: str) -> dict:
    config = yaml.safe_load((STUDY / "_config.yml").read_bytes())
    if repository:
        config["repository"] = {"url": repository.rstrip("/"), "path_to_book": "book", "branch": "main"}
        config["launch_buttons"] = {
            "binderhub_url": "https://mybinder.org",
            "notebook_interface": "jupyterlab",
        }
        config["html"]["use_repository_button"] = True
    return config


def _contents(chapters: Sequence[Chapter], *, is_rerun: bool) -> dict:
    contents = yaml.safe_load((STUDY / "_toc.yml").read_bytes())
    parts = [
        {"caption": part, "chapters": [{"file": f"chapters/{chapter.name}"} for chapter in own]}
        for part, own in groupby(chapters, lambda chapter: chapter.part)
    ]
    return contents | {"parts": parts + contents["parts"][-2:]} if is_rerun else contents


def main_line() -> list[str]:
    contents = _contents([], is_rerun=False)
    return [contents["root"], *(each["file"] for each in contents["parts"][0]["chapters"])]
