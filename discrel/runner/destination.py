"""The folder that a run or a build writes to, in which discrel replaces only what it wrote itself."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from discrel.drafts import draft_folder
from discrel.errors import DiscrelError
from discrel.files.ownership import move_into_place, require_all_replaceable
from discrel.runner.chapters import STUDY, Chapter

PUBLISHED = STUDY / "book"
# A chapter's files, by the names that they have in the folder that its notebook writes to.
RESULTS = "results.csv"
PREDICTIONS = "predictions.csv"
EVIDENCE = "evidence.csv.gz"
NOTES = "notes.json"
NOTEBOOK = "chapter.ipynb"
# Their places in a run's folder or in the book.
PLACES = {
    RESULTS: "results/{}.csv",
    PREDICTIONS: "results/predictions/{}.csv",
    EVIDENCE: "results/evidence/{}.csv.gz",
    NOTES: "results/notes/{}.json",
    NOTEBOOK: "chapters/{}.ipynb",
}
CLAIMS = "results/claims.csv"
# The folder of a chapter's tables and figures as files, and the one file that it always has.
EXPORTS = "exports/{}"
EXPORTS_INDEX = "contents.txt"
STYLE = "_static/discrel.css"
# It lists the files that we last moved into its folder, so that those which we no longer make can go.
LISTING = ".discrel-files"


@dataclass(frozen=True)
class Destination:
    """A folder to write to. A *place* is a path inside it.

    Attributes
    ----------
    folder
        A run's folder, or the published book.
    force
        Whether files that are not as discrel wrote them may be replaced too.
    is_published
        Whether this is the book of a checkout. Git keeps its history, so it needs no record of ours.
    """

    folder: Path
    force: bool = False
    is_published: bool = False

    def check(self, places: Iterable[str], inputs: Sequence[Path] = ()) -> None:
        """Refuse to go on if writing to these places would replace an input or a file of the user's."""
        if self.is_published:
            return
        if self.folder.resolve().is_relative_to(PUBLISHED.resolve()):
            raise DiscrelError(
                f"{self.folder} is inside the published book, which only --publish may change."
            )
        require_all_replaceable([self.folder / place for place in places], force=self.force, inputs=inputs)

    @contextmanager
    def writing(self, place: str) -> Iterator[Path]:
        """Yield a draft, and move it to its place once the block has ended without error."""
        with draft_folder(self.folder) as scratch:
            draft = scratch / Path(place).name
            yield draft
            self.move_in(draft, place)

    def move_in(self, draft: Path, place: str) -> None:
        """Move a finished draft to its place."""
        target = self.folder / place
        if self.is_published:
            target.parent.mkdir(parents=True, exist_ok=True)
            draft.replace(target)
        else:
            move_into_place(draft, target, force=self.force)

    def remove(self, place: str) -> None:
        """Delete what an earlier run has left at a place, if anything."""
        self.check([place])
        (self.folder / place).unlink(missing_ok=True)

    def run_places(self, chapters: Sequence[Chapter]) -> list[str]:
        """List the places that a run of these chapters and its book may replace or delete."""
        return [*chapter_places(chapters), *self.export_places(chapters), *self.page_places()]

    def export_places(self, chapters: Iterable[Chapter]) -> list[str]:
        """List the places of the chapters' exported tables and figures, as far as the last run shows them."""
        places = []
        for chapter in chapters:
            exports = EXPORTS.format(chapter.name)
            places += [f"{exports}/{name}" for name in [EXPORTS_INDEX, *_listed(self.folder / exports)]]
        return places

    def page_places(self) -> list[str]:
        """List the places that a build may replace or delete, as far as that is known beforehand."""
        pages = [f"chapters/{notebook.stem}" for notebook in PUBLISHED.glob("chapters/*")]
        pages += [page.relative_to(PUBLISHED).with_suffix("").as_posix() for page in PUBLISHED.rglob("*.md")]
        names = [f"{page}.html" for page in [*pages, "genindex", "search"]]
        html = self.folder / "html"
        if (html / LISTING).exists():
            names += _listed(html)
        else:
            # This may be a site of the user's, which a book would be mixed into.
            names += [name for name in _file_names(html) if not name.startswith(".") and name != "CNAME"]
        return [f"html/{name}" for name in names]

    def move_pages_in(self, built: Path) -> None:
        """Move a built book to `html`, file by file, so that a repository or a CNAME there stays."""
        self.move_files_in(built, "html")

    def move_files_in(self, drafts: Path, place: str) -> None:
        """Move a folder's files to a place, and remove those that came last time and are not among them."""
        target = self.folder / place
        names = _file_names(drafts)
        outdated = sorted(set(_listed(target)) - set(names))
        # All are checked first, so that a file that was edited meanwhile leaves the old folder whole.
        self.check(f"{place}/{name}" for name in [*names, *outdated])
        for name in outdated:
            self.remove(f"{place}/{name}")
        target.mkdir(parents=True, exist_ok=True)
        (drafts / LISTING).write_text("\n".join(names), encoding="utf-8")
        (drafts / LISTING).replace(target / LISTING)
        for name in names:
            self.move_in(drafts / name, f"{place}/{name}")


BOOK = Destination(PUBLISHED, is_published=True)


def place_of(name: str, chapter: Chapter) -> str:
    """Return the place of one of a chapter's files, such as its `RESULTS`."""
    return PLACES[name].format(chapter.name)


def chapter_files(chapter: Chapter, folder: Path) -> dict[str, Path]:
    """Return the path of each of a chapter's files in a run's folder or in the book."""
    return {name: folder / place_of(name, chapter) for name in PLACES}


def chapter_places(chapters: Iterable[Chapter]) -> list[str]:
    """List the places that a run of these chapters writes to, apart from its book and its exports."""
    places = []
    for chapter in chapters:
        places += [place_of(name, chapter) for name in PLACES]
    return [*places, CLAIMS]


def _file_names(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _listed(folder: Path) -> list[str]:
    listing = folder / LISTING
    if not listing.exists():
        return []
    names = listing.read_text(encoding="utf-8").splitlines()
    return [name for name in names if (folder / name).resolve().is_relative_to(folder.resolve())]
