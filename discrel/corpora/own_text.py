"""A user's own raw text: files and folders, compressed or not, in any format that has a reader."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from os import PathLike
from pathlib import Path

from discrel.corpora import raw
from discrel.corpora.raw import Passage
from discrel.corpora.text_files import lines, opened, stem
from discrel.errors import DiscrelError

Files = str | PathLike[str] | Iterable[str | PathLike[str]]


def own_files(files: Files) -> dict[Path, Path]:
    """Each file to read, with the file or folder that named it. A folder's hidden files are left out."""
    found: dict[Path, Path] = {}
    for given in map(Path, [files] if isinstance(files, str | PathLike) else files):
        if not given.is_dir() and not given.is_file():
            raise DiscrelError(f"Not a file or folder: {given}")
        inside = (path for path in sorted(given.rglob("*")) if path.is_file())
        shown = [path for path in inside if not any(part[0] == "." for part in path.relative_to(given).parts)]
        if given.is_dir() and not shown:
            raise DiscrelError(f"The folder {given} holds no file.")
        found |= dict.fromkeys(shown or [given], given)
    return found


def read_own(files: Files, language: str, encoding: str = "utf-8-sig") -> Iterator[Passage]:
    """The passages of all the files. One that does not even start as text fails here, before any work."""
    found = own_files(files)
    readers = {path: _reader(path, language, encoding) for path in found}

    def named(path: Path, given: Path) -> Iterator[Passage]:
        # Two folders may hold files of one name.
        folders = "".join(f"{part}/" for part in path.relative_to(given).parts[:-1])
        source = given.resolve().name if given.is_dir() else given.name.removesuffix(".gz")
        for passage in readers[path](path):
            doc = folders + passage.doc if passage.doc == stem(path) else passage.doc
            yield passage._replace(doc=doc, source=source)

    return (passage for path, given in found.items() for passage in named(path, given))


def _reader(path: Path, language: str, encoding: str) -> Callable[[Path], Iterator[Passage]]:
    with opened(path) as file:
        start = file.read(1000)
    if b"<compteRendu" in start:
        return raw.read_assemblee
    if b"<DOCUMENT" in start:
        return partial(raw.read_europarl, language=language)
    if b"<TEI" in start:
        return raw.read_tei
    next(lines(path, encoding), None)
    if b"<DOC id=" in start:
        return partial(raw.read_gigaword, encoding=encoding)
    return partial(raw.read_wikiextractor if b"<doc id=" in start else raw.read_plain_text, encoding=encoding)
