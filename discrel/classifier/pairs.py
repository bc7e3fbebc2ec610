"""Pairs of spans to label: the rows of a table, or the adjacent sentences of raw text."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from pathlib import Path

import pandas as pd

from discrel.corpora.own_cells import SPANS, checked, filled, is_missing, masked_rows
from discrel.corpora.own_rels import read_rels_rows
from discrel.corpora.own_rows import with_places
from discrel.corpora.own_text import DEFAULT_ENCODING, TextReader
from discrel.corpora.raw import HOLE, Passage
from discrel.datasets.implicit import is_implicit
from discrel.errors import DiscrelError
from discrel.examples import examples_table
from discrel.files.kinds import Kind, files_with_splits, kind_of
from discrel.files.sheets import MissingColumnError, Sheet, open_sheet
from discrel.languages import Language
from discrel.languages.guess import language_doubt
from discrel.mining.connectives import load_lexicon
from discrel.mining.coverage import LONGEST_SENTENCE
from discrel.text.normalise import letters, normalise_span

BATCH = 1_000
POSITIONS = ["inter_sentential", "sentences_before", "sentences_after"]
TEXT_COLUMNS = ["source", "doc", *SPANS, *POSITIONS]


class PairReader:
    """A reader of the pairs in files of any kind, which counts those that it has to skip."""

    def __init__(
        self, language: Language, encoding: str = DEFAULT_ENCODING, paragraph_per_line: bool = False
    ) -> None:
        self._language = language
        self._text = TextReader(language, encoding, paragraph_per_line)
        self._skipped: Counter[str] = Counter()

    def sheets(self, paths: Iterable[Path]) -> Iterator[tuple[Path, Sheet]]:
        """Yield each file of the files and folders, with its pairs. Only taking the batches logs anything."""
        for given in paths:
            for file, split in files_with_splits(given).items():
                yield file, self._open(file, given, split)

    def log_skipped(self) -> None:
        """Say what was skipped or in doubt, once all is read."""
        self._text.doubts.log_repeats()
        for cause, count in self._skipped.items():
            logging.getLogger("discrel").warning(f"Skipped {count:,} pairs, in which a sentence {cause}.")

    def _open(self, file: Path, given: Path, split: str | None) -> Sheet:
        kind = kind_of(file)
        if kind is Kind.RELS:
            rows, warnings = read_rels_rows(file)
            rows = rows.assign(split=split) if split else rows
            return Sheet({name: name for name in rows}, self._table_batches(file, iter([rows]), warnings))
        if kind.is_table:
            try:
                sheet = open_sheet(file, SPANS, checked=POSITIONS, size=BATCH)
            except MissingColumnError:
                if not self._text.has_text_column(file):
                    raise
            else:
                return Sheet(sheet.spellings, self._table_batches(file, sheet.batches))
        else:
            self._text.check(file)
        batches = self._sentence_batches(self._text.read(file, given))
        return Sheet({name: name for name in TEXT_COLUMNS}, batches)

    def _table_batches(
        self, file: Path, batches: Iterator[pd.DataFrame], warnings: Iterable[str] = ()
    ) -> Iterator[pd.DataFrame]:
        for warning in warnings:
            logging.getLogger("discrel").warning(warning)
        for number, batch in enumerate(batches):
            if number == 0:
                shown = batch[~is_masked(batch)][:200]
                opening = " ".join(shown["left"] + " " + shown["right"])
                self._text.doubts.add(file, language_doubt(opening, self._language))
            yield with_places(batch, file)

    def _sentence_batches(self, passages: Iterable[Passage]) -> Iterator[pd.DataFrame]:
        """Yield the adjacent sentences that no connective joins. There is always a first batch."""
        rows = self._adjacent_sentences(passages)
        while True:
            table = pd.DataFrame(list(islice(rows, BATCH)), columns=TEXT_COLUMNS, dtype=object).astype("str")
            examples = examples_table(table[list(SPANS)].assign(inter_sentential=True))
            yield table[is_implicit(examples, self._language)]
            if len(table) < BATCH:
                return

    def _adjacent_sentences(self, passages: Iterable[Passage]) -> Iterator[tuple[object, ...]]:
        split = load_lexicon(self._language).split
        for passage in passages:
            sentences = split(passage.text)
            for at, (left, right) in enumerate(pairwise(sentences)):
                fault = _fault(left) or _fault(right)
                if fault:
                    self._skipped[fault] += 1
                    continue
                before, after = (at, len(sentences) - at - 2) if passage.is_paragraph else ("", "")
                yield passage.source, passage.doc, left, right, True, before, after


def read_pairs(path: Path, language: Language) -> Iterator[pd.DataFrame]:
    """Yield the pairs of a file or folder in batches of text, without those that lack words."""
    reader = PairReader(language)
    for _, sheet in reader.sheets([path]):
        for batch in sheet.batches:
            yield batch[~lacks_words(batch)]
    reader.log_skipped()


def as_examples(pairs: pd.DataFrame) -> pd.DataFrame:
    """Return an examples table of the spans, normalised as the study's are.

    Where the position is not given, a pair joins two sentences unless its left span ends in a comma or its
    right one starts in lower case.
    """
    missing = [side for side in SPANS if side not in pairs]
    if missing:
        raise DiscrelError(f"The pairs have no column {', '.join(missing)}. They need left and right.")
    rows = pairs.filter([*SPANS, *POSITIONS]).astype(object).fillna("").map(lambda cell: str(cell).strip())
    places = [label if isinstance(label, str) else f"Row {label}" for label in pairs.index]
    rows = rows.astype("str").set_axis(places)
    goes_on = rows["left"].str.endswith((",", ";", ":")) | rows["right"].str[:1].str.islower()
    rows = checked(rows.assign(inter_sentential=filled(rows, "inter_sentential", (~goes_on).astype("str"))))
    for side in SPANS:
        rows[side] = rows[side].map(lambda span: normalise_span(span) or "-")
    return examples_table(rows.assign(origin="natural"))


def is_masked(pairs: pd.DataFrame) -> pd.Series:
    """Tell which pairs are masked with underscores. A pair with no document is judged alone."""
    return masked_rows(pairs.assign(doc=filled(pairs, "doc", pairs.index.to_series().astype("str"))))


def lacks_words(pairs: pd.DataFrame) -> pd.Series:
    """Tell which pairs have a span with no letter, or with only a program's word for no value."""
    lacks = pd.Series(False, pairs.index)
    for side in SPANS:
        spans = pairs[side]
        # An empty span is a fault of the file, which `as_examples` names.
        has_no_letter = (spans != "") & (spans.map(letters) == "")
        lacks |= has_no_letter | is_missing(spans)
    return lacks


def _fault(sentence: str) -> str | None:
    """Say why a sentence cannot be labelled, if it cannot."""
    if len(sentence) > LONGEST_SENTENCE:
        return f"runs to over {LONGEST_SENTENCE:,} characters"
    if HOLE in sentence:
        return "has lost some of its text, or holds the replacement character U+FFFD"
    if not letters(sentence):
        return "has no word"
    return None
