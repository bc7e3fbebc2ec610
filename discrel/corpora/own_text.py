"""A user's own raw text: files and folders, each file read as its kind says."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from os import PathLike
from pathlib import Path

from discrel.corpora import marked_up, raw
from discrel.corpora.raw import Passage
from discrel.corpora.text_files import lines
from discrel.errors import DiscrelError
from discrel.files.compression import stem, uncompressed_name
from discrel.files.kinds import OPENING_LINES, Kind, files_in, kind_of
from discrel.files.sheets import MissingColumnError, open_sheet
from discrel.languages import Language, get_language
from discrel.languages.guess import language_doubt

Files = str | PathLike[str] | Iterable[str | PathLike[str]]

DEFAULT_ENCODING = "utf-8-sig"

# These files declare their encoding, or their format fixes it.
_READERS_WITHOUT_ENCODING = {
    Kind.TEI: marked_up.read_tei,
    Kind.ASSEMBLEE: raw.read_assemblee,
    Kind.CONLLU: marked_up.read_conllu_text,
}
_READERS_WITH_ENCODING: dict[Kind, Callable[..., Iterator[Passage]]] = {
    Kind.GUTENBERG: marked_up.read_gutenberg,
    Kind.NUMBERED: marked_up.read_numbered,
    Kind.EUROPARL: marked_up.read_europarl_source,
    Kind.GIGAWORD: raw.read_gigaword,
    Kind.WIKIEXTRACTOR: raw.read_wikiextractor,
}


def read_own(
    files: Files,
    language: Language | str,
    encoding: str = DEFAULT_ENCODING,
    *,
    paragraph_per_line: bool = False,
) -> Iterator[Passage]:
    """Return the passages of all the files. One that is no text is refused at once, before any work."""
    reader = TextReader(get_language(language), encoding, paragraph_per_line)
    paths = [files] if isinstance(files, str | PathLike) else files
    # Each file, with the file or folder that named it.
    given_by = {file: Path(given) for given in paths for file in files_in(Path(given))}
    for file in given_by:
        reader.check(file)

    def passages() -> Iterator[Passage]:
        for file, given in given_by.items():
            yield from reader.read(file, given)
        reader.doubts.log_repeats()

    return passages()


class Doubts:
    """Warnings about files, each of which is logged for the first file that it fits."""

    def __init__(self) -> None:
        self._counts: defaultdict[str, int] = defaultdict(int)

    def add(self, path: Path, doubt: str | None) -> None:
        """Note a file's doubt, which is a sentence without its subject."""
        if doubt:
            self._counts[doubt] += 1
            if self._counts[doubt] == 1:
                logging.getLogger("discrel").warning(f"{path} {doubt}")

    def log_repeats(self) -> None:
        """Say how many more files each doubt fits."""
        for doubt, count in self._counts.items():
            if count > 1:
                logging.getLogger("discrel").warning(f"Each of {count - 1:,} more files {doubt}")


class TextReader:
    """A reader of raw text of any kind, with the user's options."""

    def __init__(
        self, language: Language, encoding: str = DEFAULT_ENCODING, paragraph_per_line: bool = False
    ) -> None:
        self.language = language
        self.encoding = encoding
        self.paragraph_per_line = paragraph_per_line
        self.doubts = Doubts()

    def check(self, path: Path) -> None:
        """Refuse a file that is no raw text, or does not start in the encoding that is set."""
        kind = kind_of(path)
        if kind is Kind.RELS:
            raise DiscrelError(f"{path} is {kind.value}, not raw text. Name its .conllu file instead.")
        if kind.is_table:
            open_sheet(path, ["text"], encoding=self._table_encoding)
        elif kind not in _READERS_WITHOUT_ENCODING and kind is not Kind.CONCODISCO:
            list(islice(lines(path, self.encoding), OPENING_LINES))

    def has_text_column(self, table: Path) -> bool:
        """Tell whether a table can be read as raw text."""
        try:
            self.check(table)
        except MissingColumnError:
            return False
        return True

    def read(self, path: Path, given: Path) -> Iterator[Passage]:
        """Yield a file's passages, named after the file or folder that the user has `given`."""
        # Two folders may hold files of one name.
        folders = "".join(f"{part}/" for part in path.relative_to(given).parts[:-1])
        source = given.resolve().name if given.is_dir() else uncompressed_name(given)
        name = stem(path)

        def named(passage: Passage) -> Passage:
            is_named_after_file = passage.doc == name or passage.doc.startswith(f"{name}:")
            doc = folders + passage.doc if is_named_after_file else passage.doc
            return passage._replace(doc=doc, source=source)

        passages = map(named, self._passages(path))
        opening = list(islice(passages, 20))
        self.doubts.add(path, _doubt(" ".join(passage.text for passage in opening)[:5_000], self.language))
        yield from opening
        yield from passages

    @property
    def _table_encoding(self) -> str | None:
        # Unless the user names another, a table may be in any encoding that a spreadsheet writes.
        return None if self.encoding == DEFAULT_ENCODING else self.encoding

    def _passages(self, path: Path) -> Iterator[Passage]:
        kind = kind_of(path)
        if kind in _READERS_WITHOUT_ENCODING:
            return _READERS_WITHOUT_ENCODING[kind](path)
        if kind in _READERS_WITH_ENCODING:
            return _READERS_WITH_ENCODING[kind](path, encoding=self.encoding)
        if kind is Kind.CONCODISCO:
            return raw.read_europarl(path, self.language.code)

        if kind is Kind.JSON_TEXT:
            passages = marked_up.read_json_lines(path, encoding=self.encoding)
        elif kind.is_table:
            passages = marked_up.read_text_column(path, encoding=self._table_encoding)
        else:
            passages = raw.read_plain_text(path, encoding=self.encoding, by_line=self.paragraph_per_line)
        return marked_up.without_html(passages)


def _doubt(text: str, language: Language) -> str | None:
    doubt = language_doubt(text, language)
    if doubt:
        return doubt
    loose_marks = len(re.findall(r" [.,](?: |$)", text))
    if text.islower() or loose_marks > max(text.count(" ") // 30, 2):
        return "seems to be tokenised or lower-cased. The miner needs text as written, and may find little."
    return None
