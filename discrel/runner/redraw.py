"""Bring chapters' prose, tables and figures up to date, from their recorded results."""

from collections.abc import Sequence
from pathlib import Path

import nbformat

from discrel.errors import DiscrelError, require_choice
from discrel.runner.book import build
from discrel.runner.chapters import CHAPTERS, IS_CHECKOUT, Chapter
from discrel.runner.destination import BOOK, NOTEBOOK, Destination, place_of
from discrel.runner.executions import redraw_chapter
from discrel.runner.judging import finish_publishing, judge
from discrel.runner.lag import CELLS, find_lag
from discrel.runner.lanes import in_two_lanes


def redraw_run(names: Sequence[str], out: Path | None, *, force: bool = False) -> Path:
    """Redraw the named chapters of a run, or all that it has, and return the first page of its book.

    The run is that in `out`, or else the latest in `runs/`.
    """
    _require_known(names)
    destination = Destination(out or _latest_run(), force)
    redrawn = _redraw(names, destination)

    # A folder may have gathered several runs. Its book shows those of one profile.
    as_they_ran = [_as_it_ran(chapter, destination.folder) for chapter in _chapters_in(destination.folder)]
    profile = str(_as_it_ran(redrawn[0], destination.folder).parameters["profile"])
    shown = [chapter for chapter in as_they_ran if chapter.parameters.get("profile") == profile]
    judge(shown, destination, profile)
    return build(shown, destination.folder, destination, rerun_profile=profile)


def redraw_published(names: Sequence[str]) -> None:
    """Redraw the named chapters of the checkout's book, or all."""
    _require_known(names)
    if not IS_CHECKOUT:
        raise DiscrelError("--publish needs a checkout.")
    _redraw(names, BOOK)
    finish_publishing()


def _require_known(names: Sequence[str]) -> None:
    for name in names:
        require_choice("chapter", name, CHAPTERS)


def _redraw(names: Sequence[str], destination: Destination) -> list[Chapter]:
    """Redraw the chapters once all of them have proved fit for it, and return them."""
    folder = destination.folder
    present = _chapters_in(folder)
    absent = [name for name in names if CHAPTERS[name] not in present]
    if absent or not present:
        missing = ", ".join(absent) or "any chapter"
        raise DiscrelError(f"{folder} holds no run of {missing}. `discrel run` makes one.")
    chapters = [CHAPTERS[name] for name in names] if names else present
    destination.check(destination.run_places(chapters))

    changed = [chapter.name for chapter in chapters if find_lag(chapter, folder) == CELLS]
    if changed:
        raise DiscrelError(
            f"The compute cells or default parameters of {', '.join(changed)} have changed since the results "
            f"in {folder} were made, so nothing was redrawn. `discrel run` computes them again."
        )
    in_two_lanes(chapters, lambda chapter: redraw_chapter(chapter, destination))
    return chapters


def _chapters_in(folder: Path) -> list[Chapter]:
    return [chapter for chapter in CHAPTERS.values() if (folder / place_of(NOTEBOOK, chapter)).exists()]


def _as_it_ran(chapter: Chapter, folder: Path) -> Chapter:
    """Return the chapter with the parameters of its run. A notebook of the user's under its name has none."""
    notebook = nbformat.read(folder / place_of(NOTEBOOK, chapter), as_version=4)
    record = notebook.metadata.get("discrel", {})
    return chapter.given(record.get("parameters", {}))


def _latest_run() -> Path:
    notebooks = list(Path("runs").glob("*/chapters/*.ipynb"))
    if not notebooks:
        raise DiscrelError(
            "There is no run in runs/. Name its folder with --out, or the book with --publish."
        )
    latest = max(notebooks, key=lambda path: path.stat().st_mtime)
    return latest.parents[1]
