"""`discrel redraw`: bring chapters' prose, tables and figures up to date, from their recorded results."""

from collections.abc import Sequence
from pathlib import Path

import nbformat

from discrel.errors import DiscrelError, require_choice
from discrel.runner.book import build
from discrel.runner.chapters import CHAPTERS, IS_CHECKOUT
from discrel.runner.destination import PUBLISHED, Destination, chapter_places
from discrel.runner.executions import redraw_chapter
from discrel.runner.lag import CELLS, find_lag
from discrel.runner.run import finish_publishing, in_lanes, judge


def redraw(names: Sequence[str], out: Path | None, *, publish: bool, force: bool = False) -> Path | None:
    """The named chapters, or all that the folder has. Returns the page to open, unless it is the book's."""
    for name in names:
        require_choice("chapter", name, CHAPTERS)
    if publish and (out or not IS_CHECKOUT):
        raise DiscrelError("--publish needs a checkout, and takes no --out.")
    folder = PUBLISHED if publish else out or _latest_run()
    present = {name: path for name in CHAPTERS if (path := folder / "chapters" / f"{name}.ipynb").exists()}
    if absent := [name for name in names if name not in present] or ([] if present else ["any chapter"]):
        raise DiscrelError(f"{folder} holds no run of {', '.join(absent)}. `discrel run` makes one.")
    chapters = [CHAPTERS[name] for name in names or present]
    destination = Destination(folder, force, is_published=publish)
    destination.check([*chapter_places(chapters), *destination.page_places()])
    if changed := [chapter.name for chapter in chapters if find_lag(chapter, folder) == CELLS]:
        raise DiscrelError(
            f"The compute cells or default parameters of {', '.join(changed)} have changed since the results "
            f"in {folder} were made, so nothing was redrawn. `discrel run` computes them again."
        )
    in_lanes(chapters, lambda chapter: redraw_chapter(chapter, destination))
    if publish:
        finish_publishing()
        return None
    # A folder may have gathered several runs. Its book shows those of one profile.
    runs = {
        name: nbformat.read(path, 4).metadata.get("discrel", {}).get("parameters", {})
        for name, path in present.items()
    }
    profile = runs[chapters[0].name]["profile"]
    shown = [CHAPTERS[name].given(run) for name, run in runs.items() if run.get("profile") == profile]
    judge(shown, destination, profile)
    return build(shown, folder, destination, rerun_profile=profile)


def _latest_run() -> Path:
    if not (notebooks := list(Path("runs").glob("*/chapters/*.ipynb"))):
        raise DiscrelError(
            "There is no run in runs/. Name its folder with --out, or the book with --publish."
        )
    return max(notebooks, key=lambda path: path.stat().st_mtime).parents[1]
