"""A user's own raw text: files and folders, compressed or not, in any format that has a reader."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from discrel.corpora import marked_up, raw
from discrel.corpora.raw import Passage
from discrel.corpora.text_files import lines, opened, stem, uncompressed_name
from discrel.errors import DiscrelError
from discrel.languages import Language, get_language
from discrel.languages.guess import can_be_told, function_words, likeliest_language

Files = str | PathLike[str] | Iterable[str | PathLike[str]]

# How much of a file's start tells its format: in bytes, and in lines.
OPENING_BYTES, OPENING_LINES = 4096, 200
# By suffix, or by their first bytes.
_DOCUMENTS = {
    "a PDF": ((".pdf",), b"%PDF"),
    "an RTF": ((".rtf",), b"{\\rtf"),
    "a Word": ((".doc", ".docx"), b"\xd0\xcf\x11\xe0"),
    "a zip or OpenDocument": ((".odt", ".epub", ".zip"), b"PK\x03\x04"),
}
_TEXT_FORMATS: dict[str, Any] = {
    r"<DOC id=": raw.read_gigaword,
    r"^<doc id=": raw.read_wikiextractor,
    r'\A\s*\{\s*"': marked_up.read_json_lines,
    r"^<(CHAPTER|SPEAKER) ID=": marked_up.read_europarl_source,
    r"(?i)^\*{3} ?START OF TH(E|IS) PROJECT GUTENBERG": marked_up.read_gutenberg,
}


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


def read_own(
    files: Files, language: Language | str, encoding: str = "utf-8-sig", *, paragraph_per_line: bool = False
) -> Iterator[Passage]:
    """The passages of all the files. One that does not even start as text fails here, before any work."""
    found, language = own_files(files), get_language(language)
    readers = {path: _reader(path, language.code, encoding, paragraph_per_line) for path in found}

    def named(path: Path, given: Path) -> Iterator[Passage]:
        # Two folders may hold files of one name.
        folders = "".join(f"{part}/" for part in path.relative_to(given).parts[:-1])
        source = given.resolve().name if given.is_dir() else uncompressed_name(given)
        for passage in readers[path](path):
            doc = folders + passage.doc if passage.doc == stem(path) else passage.doc
            yield passage._replace(doc=doc, source=source)

    return _with_warnings(((path, named(path, given)) for path, given in found.items()), language)


def _reader(path: Path, language: str, encoding: str, by_line: bool) -> Callable[[Path], Iterator[Passage]]:
    with opened(path) as file:
        start = file.read(OPENING_BYTES)
    suffix = Path(uncompressed_name(path)).suffix.lower()
    if kinds := [
        kind for kind, (names, sign) in _DOCUMENTS.items() if suffix in names or start.startswith(sign)
    ]:
        raise DiscrelError(f"{path} is {kinds[0]} file. Export its content as plain text, and mine that.")
    if b"<compteRendu" in start:
        return raw.read_assemblee
    if b"<DOCUMENT" in start:
        return partial(raw.read_europarl, language=language)
    if b"<TEI" in start or b"<teiCorpus" in start:
        return marked_up.read_tei
    with closing(lines(path, encoding)) as text:  # type: ignore[type-var]
        opening = "".join(f"{line}\n" for line in islice(text, OPENING_LINES))
    if re.search(r"^1(\t[^\t\n]*){9}$", opening, re.MULTILINE):
        return marked_up.read_conllu_text
    numbered = len(re.findall(r"^\d+\t.", opening, re.MULTILINE))
    if numbered > max(len(re.findall(".+", opening)) / 2, 1):
        return partial(marked_up.read_numbered, encoding=encoding)
    known = (reader for sign, reader in _TEXT_FORMATS.items() if re.search(sign, opening, re.MULTILINE))
    return partial(next(known, partial(raw.read_plain_text, by_line=by_line)), encoding=encoding)


def _with_warnings(files: Iterable[tuple[Path, Iterator[Passage]]], language: Language) -> Iterator[Passage]:
    """Each file's start is looked at on the way, and each kind of doubt is logged once."""
    doubted = defaultdict(list)
    for path, passages in files:
        opening = list(islice(passages, 20))
        if doubt := _doubt(" ".join(each.text for each in opening)[:5_000], language):
            doubted[doubt].append(path)
            if len(doubted[doubt]) == 1:
                logging.getLogger("discrel").warning(f"{path} {doubt}")
        yield from opening
        yield from passages
    for doubt, (_, *others) in doubted.items():
        if others:
            logging.getLogger("discrel").warning(f"Each of {len(others):,} more files {doubt}")


def _doubt(text: str, chosen: Language) -> str:
    likeliest = likeliest_language(text)
    if can_be_told(chosen) and function_words(text, likeliest) > 2 * function_words(text, chosen) + 1:
        return f"seems to be in {likeliest.name}, but the language is set to {chosen.name}."
    if can_be_told(chosen) and function_words(text, chosen) < text.count(" ") // 50:
        return f"does not seem to be in {chosen.name}, the language that is set."
    if text.islower() or len(re.findall(r" [.,](?: |$)", text)) > max(text.count(" ") // 30, 2):
        return "seems to be tokenised or lower-cased. The miner needs text as written, and may find little."
    return ""
