"""Find the chapters that were computed by other code than the present.

`python -m discrel.runner.lag` lists the published ones anew, in `book/lagging.yml`.
"""

from pathlib import Path

import nbformat
import yaml

from discrel.runner.chapters import CHAPTERS, Chapter
from discrel.runner.computing import computing_text, package_source_digest
from discrel.runner.destination import NOTEBOOK, PUBLISHED, place_of

# The two things that a chapter can lag behind.
CELLS = "cells"
PACKAGE = "package"
LIST = PUBLISHED / "lagging.yml"
_HEADER = """\
# The published chapters that other code than the present computed. A test holds this list to the truth.
# Publishing a chapter takes it off, and `python -m discrel.runner.lag` writes the list anew.
#   cells: its compute cells or default parameters have changed, so that it cannot be redrawn.
#   package: its cells are the same, but the package's code or data that they call has changed.
"""


def find_lag(chapter: Chapter, folder: Path) -> str | None:
    """Return what has changed since the chapter in `folder` was computed: `CELLS`, `PACKAGE` or None.

    The versions of libraries count for nothing here, since they differ from one machine to the next.
    """
    stored = nbformat.read(folder / place_of(NOTEBOOK, chapter), as_version=4)
    present = nbformat.read(chapter.notebook, as_version=4)
    if computing_text(stored) != computing_text(present):
        return CELLS
    if stored.metadata["discrel"].get("package") != package_source_digest(present):
        return PACKAGE
    return None


def published_lag() -> dict[str, list[str]]:
    """Return the names of the published chapters that lag, by what they lag behind."""
    lagging: dict[str, list[str]] = {CELLS: [], PACKAGE: []}
    for name, chapter in CHAPTERS.items():
        cause = find_lag(chapter, PUBLISHED)
        if cause:
            lagging[cause].append(name)
    return lagging


def listed_lag() -> dict[str, list[str]]:
    """Return what the committed list says, in the form of `published_lag`."""
    return yaml.safe_load(LIST.read_bytes())


def shorten_list() -> None:
    """Take the chapters that no longer lag off the list. Adding one is left to a deliberate step."""
    found = published_lag()
    kept = {}
    for cause, names in listed_lag().items():
        kept[cause] = [name for name in names if name in found[cause]]
    _write_list(kept)


def _write_list(lagging: dict[str, list[str]]) -> None:
    LIST.write_text(_HEADER + yaml.safe_dump(lagging), encoding="utf-8")


if __name__ == "__main__":
    _write_list(published_lag())
