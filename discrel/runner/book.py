"""Build the HTML book in a staging folder, from executed chapters and the prose pages."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import nbformat
import yaml

from discrel.errors import DiscrelError
from discrel.report.formats import LANGUAGE_NAMES
from discrel.runner import fragments
from discrel.runner.chapters import CHAPTERS, STUDY, Chapter

PUBLISHED = STUDY / "book"


def build_published(out: Path) -> Path:
    """The published book, with no data and no computing."""
    return build(list(CHAPTERS.values()), PUBLISHED, out, rerun_profile=None)


def build(chapters: Sequence[Chapter], source: Path, out: Path, rerun_profile: str | None) -> Path:
    """A book of the chapters and results in `source`. Returns its first page, `out/html/index.html`."""
    check_destination(out)
    with tempfile.TemporaryDirectory() as scratch:
        staging = Path(scratch, "book")
        shutil.copytree(PUBLISHED, staging, ignore=shutil.ignore_patterns("chapters", "results", "_build"))
        shutil.copy(STUDY / "_config.yml", staging)
        shutil.copytree(source / "results", staging / "results")
        (staging / "chapters").mkdir()
        for chapter in chapters:
            _stage_chapter(chapter, source, staging)
        (staging / "_toc.yml").write_text(yaml.safe_dump(_contents(chapters)), encoding="utf-8")
        fragments.write(staging, chapters, rerun_profile)
        command = "from jupyter_book.cli.main import main; main()"
        arguments = ["build", str(staging), "--warningiserror", "--keep-going", "--quiet"]
        done = subprocess.run([sys.executable, "-c", command, *arguments], capture_output=True, text=True)
        if done.returncode:
            raise DiscrelError(f"The book did not build:\n{done.stderr}")
        shutil.rmtree(out / "html", ignore_errors=True)
        shutil.copytree(staging / "_build" / "html", out / "html")
    return out / "html" / "index.html"


def check_destination(out: Path) -> None:
    """Refuse a folder that a build would damage."""
    if out.resolve().is_relative_to(PUBLISHED.resolve()):
        raise DiscrelError(f"{out} is inside the published book, which only --publish may change.")
    if any((out / "html").glob("*")) and not (out / "html" / "_static" / "discrel.css").exists():
        raise DiscrelError(
            f"{out / 'html'} is not a discrel book, and would be replaced. Choose another --out."
        )
    out.mkdir(parents=True, exist_ok=True)


def _stage_chapter(chapter: Chapter, source: Path, staging: Path) -> None:
    notebook = nbformat.read(source / "chapters" / f"{chapter.name}.ipynb", as_version=4)
    title = notebook.cells[0]
    if language := chapter.settings.get("language"):
        title.source += f" ({LANGUAGE_NAMES[language]})"
    nbformat.write(notebook, staging / "chapters" / f"{chapter.name}.ipynb")


def _contents(chapters: Sequence[Chapter]) -> dict:
    """`_toc.yml`, with the chapters' parts put first."""
    contents = yaml.safe_load((STUDY / "_toc.yml").read_bytes())
    parts = [
        {"caption": part, "chapters": [{"file": f"chapters/{chapter.name}"} for chapter in own]}
        for part, own in groupby(chapters, lambda chapter: chapter.part)
    ]
    return contents | {"parts": parts + contents["parts"]}
