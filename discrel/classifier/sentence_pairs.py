"""Every two adjacent sentences of raw text, as written and with their place."""

from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import groupby, islice, pairwise
from typing import NamedTuple

import pandas as pd

from discrel.corpora.marked_up import without_html
from discrel.corpora.raw import HOLE, Passage, plain_passages
from discrel.errors import DiscrelError
from discrel.languages import Language
from discrel.mining.connectives import load_lexicon
from discrel.text.paragraphs import LONGEST_PARAGRAPH
from discrel.text.sentences import Splitter

TEXT_COLUMNS = {
    "source": "str",
    "doc": "str",
    "paragraph": "Int64",
    "left": "str",
    "right": "str",
    "left_start": "Int64",
    "left_end": "Int64",
    "right_start": "Int64",
    "right_end": "Int64",
    "inter_sentential": "boolean",
    "sentences_before": "Int64",
    "sentences_after": "Int64",
}


class _Piece(NamedTuple):
    """A paragraph, or part of a very long one, with the start and end of each sentence in its text."""

    paragraph: int
    passage: Passage
    sentences: list[tuple[int, int]]
    is_whole: bool


def sentence_pairs(
    passages: Iterable[Passage], language: Language, size: int | None
) -> Iterator[pd.DataFrame]:
    """Yield a row for every two adjacent sentences of a paragraph, `size` rows at a time.

    The first batch may be empty. The offsets are missing where a passage has none.
    """
    rows = _rows(passages, load_lexicon(language).split)
    batch = list(islice(rows, size))
    while True:
        yield pd.DataFrame(batch, columns=list(TEXT_COLUMNS), dtype=object).astype(TEXT_COLUMNS)
        batch = list(islice(rows, size))
        if not batch:
            return


def string_passages(text: str | Iterable[str], *, by_line: bool) -> Iterator[Passage]:
    """Yield the paragraphs of a string or several. Each string is a document, named by its position."""
    documents = text if isinstance(text, Iterable) and not isinstance(text, str) else [text]
    if isinstance(text, pd.DataFrame):
        raise DiscrelError("The text must be a string or several. For a table of pairs, use predict.")
    for position, document in enumerate(documents):
        if not isinstance(document, str):
            raise DiscrelError(f"Text {position} must be a string, not {type(document).__name__}.")
        yield from without_html(
            plain_passages(str(position), StringIO(document, newline=""), by_line=by_line)
        )


def _rows(passages: Iterable[Passage], split: Splitter) -> Iterator[dict[str, object]]:
    for _, document in groupby(passages, lambda passage: passage.doc):
        for piece in _pieces(document, split):
            yield from _adjacent(piece)


def _pieces(document: Iterable[Passage], split: Splitter) -> Iterator[_Piece]:
    """Yield the paragraphs. Where one was cut for its length, its next piece starts a sentence earlier."""
    paragraph = 0
    goes_on = False
    held = None
    for following in document:
        passage = _joined(held, following) if held else following
        if not goes_on:
            paragraph += 1
        sentences = split.spans(passage.text)

        # The last sentence may be unfinished, so it waits with the one before it.
        tail = min((start for start, _ in sentences[-2:]), default=0)
        held = None
        if passage.is_cut and len(passage.text) - tail < LONGEST_PARAGRAPH:
            start = None if passage.start is None else passage.start + tail
            held = passage._replace(text=passage.text[tail:], start=start)
            sentences = sentences[:-1]

        is_whole = passage.is_paragraph and not goes_on and not passage.is_cut
        yield _Piece(paragraph, passage, sentences, is_whole)
        goes_on = passage.is_cut
    if held:
        yield _Piece(paragraph, held, split.spans(held.text), is_whole=False)


def _joined(held: Passage, following: Passage) -> Passage:
    start = None if following.start is None else held.start
    return following._replace(text=held.text + following.text.removeprefix(HOLE), start=start)


def _adjacent(piece: _Piece) -> Iterator[dict[str, object]]:
    passage = piece.passage
    for position, (left, right) in enumerate(pairwise(piece.sentences)):
        row: dict[str, object] = {
            "source": passage.source,
            "doc": passage.doc,
            "paragraph": piece.paragraph,
            "inter_sentential": True,
        }
        for side, (start, end) in {"left": left, "right": right}.items():
            row[side] = passage.text[start:end]
            if passage.start is not None:
                row[f"{side}_start"] = passage.start + start
                row[f"{side}_end"] = passage.start + end
        if piece.is_whole:
            row["sentences_before"] = position
            row["sentences_after"] = len(piece.sentences) - position - 2
        yield row
