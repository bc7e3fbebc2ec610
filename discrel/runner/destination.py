"""A run's folder, in which discrel replaces only what it wrote itself."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from discrel.errors import DiscrelError
from discrel.files.ownership import has_header, require_replaceable
from discrel.report.results import CURVE_COLUMNS, RESULT_COLUMNS
from discrel.runner.chapters import STUDY, Chapter

PUBLISHED = STUDY / "book"
# A chapter's files, and their places in a run's folder or in the book.
PLACES = {
    "results.csv": "results/{}.csv",
    "predictions.csv": "results/predictions/{}.csv",
    "evidence.csv.gz": "results/evidence/{}.csv.gz",
    "notes.json": "results/notes/{}.json",
    "chapter.ipynb": "chapters/{}.ipynb",
}
STYLE = "_static/discrel.css"
# It lists the files of the last build, so that the next can remove those that it no longer makes.
LISTING = ".discrel-files"


def check_destination(out: Path, chapters: Sequence[Chapter] = (), *, force: bool = False) -> None:
    """Refuse a folder in which these chapters' files, or a book, would replace something of the user's."""
    if out.resolve().is_relative_to(PUBLISHED.resolve()):
        raise DiscrelError(f"{out} is inside the published book, which only --publish may change.")
    if force:
        return
    for chapter in chapters:
        _check_chapter(*(out / place.format(chapter.name) for place in PLACES.values()))
    if chapters:
        require_replaceable(
            out / "results" / "claims.csv",
            has_header("claim,verdict,paper,ours", "claim,verdict,paper,ours,"),
        )
    html = out / "html"
    pages = [*(f"chapters/{each.stem}" for each in PUBLISHED.glob("chapters/*")), "genindex", "search"]
    pages += [each.relative_to(PUBLISHED).with_suffix("").as_posix() for each in PUBLISHED.rglob("*.md")]
    others = [] if (html / STYLE).exists() else sorted(set(html.glob("[!.]*")) - {html / "CNAME"})
    for path in [*others, *(html / f"{page}.html" for page in pages)]:
        require_replaceable(path, lambda page: STYLE in page.read_text(encoding="utf-8"))


def _check_chapter(results: Path, predictions: Path, evidence: Path, notes: Path, notebook: Path) -> None:
    def is_a_run(_: Path) -> bool:
        return notebook.exists() and "discrel" in json.loads(notebook.read_bytes())["metadata"]

    require_replaceable(results, has_header(*map(",".join, [RESULT_COLUMNS, RESULT_COLUMNS + CURVE_COLUMNS])))
    require_replaceable(predictions, has_header("repeat,fold,id,relation,"))
    require_replaceable(notebook, is_a_run)
    require_replaceable(evidence, is_a_run)
    require_replaceable(notes, is_a_run)


def move_pages(built: Path, html: Path) -> None:
    """File by file, so that whatever else the folder holds stays: a repository, a CNAME."""
    names = sorted(path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file())
    listing = html / LISTING
    earlier: Iterable[str] = listing.read_text(encoding="utf-8").splitlines() if listing.exists() else ()
    for name in {*earlier} - {*names}:
        if (html / name).resolve().is_relative_to(html.resolve()):
            (html / name).unlink(missing_ok=True)
    # The style comes first, since it marks the folder as a book of ours.
    for name in sorted(names, key=STYLE.__ne__):
        (html / name).parent.mkdir(parents=True, exist_ok=True)
        (built / name).replace(html / name)
    listing.write_text("\n".join(names), encoding="utf-8")
