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
STYLE = "_static/discrel.css"
# It lists the files of the last build, so that the next can remove those that it no longer makes.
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

    def page_places(self) -> list[str]:
        """List the places that a build may replace or delete, as far as that is known beforehand."""
        pages = [f"chapters/{notebook.stem}" for notebook in PUBLISHED.glob("chapters/*")]
        pages += [page.relative_to(PUBLISHED).with_suffix("").as_posix() for page in PUBLISHED.rglob("*.md")]
        names = [f"{page}.html" for page in [*pages, "genindex", "search"]]
        html = self.folder / "html"
        if (html / LISTING).exists():
            names += _last_build(html)
        else:
            # This may be a site of the user's, which a book would be mixed into.
            names += [name for name in _file_names(html) if not name.startswith(".") and name != "CNAME"]
        return [f"html/{name}" for name in names]

    def move_pages_in(self, built: Path) -> None:
        """Move a built book to `html`, file by file, so that a repository or a CNAME there stays."""
        html = self.folder / "html"
        names = _file_names(built)
        outdated = sorted(set(_last_build(html)) - set(names))
        # All are checked first, so that a page that was edited during the build leaves the old book whole.
        self.check(f"html/{name}" for name in [*names, *outdated])
        for name in outdated:
            self.remove(f"html/{name}")
        html.mkdir(exist_ok=True)
        (built / LISTING).write_text("\n".join(names), encoding="utf-8")
        (built / LISTING).replace(html / LISTING)
        for name in names:
            self.move_in(built / name, f"html/{name}")


BOOK = Destination(PUBLISHED, is_published=True)


def place_of(name: str, chapter: Chapter) -> str:
    """Return the place of one of a chapter's files, such as its `RESULTS`."""
    return PLACES[name].format(chapter.name)


def chapter_files(chapter: Chapter, folder: Path) -> dict[str, Path]:
    """Return the path of each of a chapter's files in a run's folder or in the book."""
    return {name: folder / place_of(name, chapter) for name in PLACES}


def chapter_places(chapters: Iterable[Chapter]) -> list[str]:
    """List the places that a run of these chapters writes to, apart from its book."""
    places = []
    for chapter in chapters:
        places += [place_of(name, chapter) for name in PLACES]
    return [*places, CLAIMS]


def _file_names(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _last_build(html: Path) -> list[str]:
    listing = html / LISTING
    if not listing.exists():
        return []
    names = listing.read_text(encoding="utf-8").splitlines()
    return [name for name in names if (html / name).resolve().is_relative_to(html.resolve())]
