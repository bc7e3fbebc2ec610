"""The pairs in a user's files and folders: the rows of tables, and the adjacent sentences of raw text."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from discrel.classifier.pairs import BATCH, POSITIONS, skip_reasons, sort_pairs
from discrel.classifier.sentence_pairs import TEXT_COLUMNS, sentence_pairs
from discrel.classifier.signal_finder import SignalFinder
from discrel.classifier.signals import make_signals
from discrel.corpora.own_cells import SPANS
from discrel.corpora.own_rels import read_rels_rows
from discrel.corpora.own_rows import with_places
from discrel.corpora.own_text import DEFAULT_ENCODING, TextReader
from discrel.files.kinds import Kind, files_with_splits, kind_of
from discrel.files.sheets import MissingColumnError, Sheet, open_sheet
from discrel.languages import Language
from discrel.languages.guess import language_doubt

# A table's language is judged on this many rows.
OPENING_ROWS = 200


class Batch(NamedTuple):
    """Some pairs of a file or folder that the user has `given`, and the name of each pair's file."""

    given: Path
    file_names: list[str]
    pairs: pd.DataFrame


class PairReader:
    """A reader of files of any kind, which gives every batch the columns of them all.

    A file that cannot be read is refused on creation, before any work.

    Attributes
    ----------
    spellings : dict
        Each column's name as the first file with that column spells it, by its plain name.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        language: Language,
        encoding: str = DEFAULT_ENCODING,
        paragraph_per_line: bool = False,
    ) -> None:
        self.paths = list(paths)
        self._language = language
        self._encoding = encoding
        self._paragraph_per_line = paragraph_per_line
        self.spellings: dict[str, str] = {}
        # A table's cells are all text, so only a column that no table has can hold numbers.
        self._types: dict[str, str] = {}

        text = self._text_reader()
        for given in self.paths:
            for file, split in files_with_splits(given).items():
                self._add_columns(_open_table(file, split, text))

    def batches(self) -> Iterator[Batch]:
        """Yield the pairs, under their columns' plain names. Each input has a batch, which may be empty."""
        text = self._text_reader()
        for given in self.paths:
            # Each batch has a fixed cost, so a folder's short files share one.
            file_names: list[str] = []
            tables: list[pd.DataFrame] = []
            for file, pairs in self._read(given, text):
                if tables and len(file_names) + len(pairs) > BATCH:
                    yield Batch(given, file_names, pd.concat(tables))
                    file_names, tables = [], []
                file_names += [file.name] * len(pairs)
                if len(pairs) or not tables:
                    tables.append(pairs)
            yield Batch(given, file_names, pd.concat(tables))
        text.doubts.log_repeats()

    def _text_reader(self) -> TextReader:
        return TextReader(self._language, self._encoding, self._paragraph_per_line)

    def _add_columns(self, table: Sheet | None) -> None:
        """Note the columns of a table, or else those of raw text."""
        if table:
            for name, spelling in table.spellings.items():
                self.spellings.setdefault(name, spelling)
                self._types[name] = "str"
        else:
            for name, dtype in TEXT_COLUMNS.items():
                self.spellings.setdefault(name, name)
                self._types.setdefault(name, dtype)

    def _read(self, given: Path, text: TextReader) -> Iterator[tuple[Path, pd.DataFrame]]:
        """Yield each file's pairs, some at a time, with the columns of all the files."""
        blanks = {name: "" for name, dtype in self._types.items() if dtype == "str"}
        for file, split in files_with_splits(given).items():
            table = _open_table(file, split, text)
            if table:
                parts = _table_batches(file, table, text)
            else:
                parts = sentence_pairs(text.read(file, given), self._language, BATCH)
            for pairs in parts:
                yield file, pairs.reindex(columns=list(self._types)).astype(self._types).fillna(blanks)


def implicit_examples(paths: Sequence[Path], language: Language) -> Iterator[pd.DataFrame]:
    """Yield the usable pairs of files and folders that no connective joins, as batches of examples."""
    finder = SignalFinder(make_signals(language, []), language)
    skipped = 0
    for batch in PairReader(paths, language).batches():
        sorted_pairs = sort_pairs(batch.pairs, language, finder)
        skipped += len(batch.pairs) - len(sorted_pairs.examples)
        yield sorted_pairs.examples[sorted_pairs.is_implicit].reset_index(drop=True)
    if skipped:
        logging.getLogger("discrel").warning(
            f"Left out {skipped:,} unlabelled pairs with a masked, damaged, overlong or wordless span."
        )


def _open_table(file: Path, split: str | None, text: TextReader) -> Sheet | None:
    """Open a table of pairs, or return None for raw text. Nothing is logged until the batches are taken."""
    kind = kind_of(file)
    if kind is Kind.RELS:
        rows, warnings = read_rels_rows(file)
        if split:
            rows = rows.assign(split=split)
        return Sheet({name: name for name in rows.columns}, _after_warnings(rows, warnings))
    if not kind.is_table:
        text.check(file)
        return None
    try:
        sheet = open_sheet(file, SPANS, checked=POSITIONS, size=BATCH)
    except MissingColumnError:
        if text.has_text_column(file):
            return None
        raise
    return sheet


def _after_warnings(rows: pd.DataFrame, warnings: Iterable[str]) -> Iterator[pd.DataFrame]:
    for warning in warnings:
        logging.getLogger("discrel").warning(warning)
    for start in range(0, max(len(rows), 1), BATCH):
        yield rows[start : start + BATCH]


def _table_batches(file: Path, table: Sheet, text: TextReader) -> Iterator[pd.DataFrame]:
    for number, pairs in enumerate(table.batches):
        if number == 0:
            readable = pairs[skip_reasons(pairs) == ""][:OPENING_ROWS]
            opening = " ".join(readable["left"] + " " + readable["right"])
            text.doubts.add(file, language_doubt(opening, text.language))
        yield with_places(pairs, file)
