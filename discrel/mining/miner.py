"""Mine the examples of a user's text."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from io import StringIO
from os import PathLike

import pandas as pd

from discrel.corpora.own_text import Files, read_own
from discrel.corpora.raw import Passage, plain_passages
from discrel.errors import DiscrelError
from discrel.examples import COLUMNS, examples_table
from discrel.languages import Language, get_language
from discrel.mining.candidates import find_candidates
from discrel.mining.chunks import by_chunk
from discrel.mining.clauses import verify
from discrel.mining.connectives import Lexicon, load_lexicon
from discrel.mining.coverage import Coverage
from discrel.mining.own_connectives import read_connectives
from discrel.mining.pool import draw_pool, scan
from discrel.text.models import model_folder


def mine(
    files: Files,
    language: Language | str,
    *,
    labels: str = "default",
    encoding: str = "utf-8-sig",
    connectives: str | PathLike[str] | None = None,
    size: int | None = None,
    paragraph_per_line: bool = False,
) -> pd.DataFrame:
    """The artificial examples of files or folders of text, in text order and without duplicates.

    `labels` is "given" to keep each connective's relation, or "text-order" to call "Because A, B" a result.
    The default is the language's own. `connectives` is a YAML file to use in
    place of the language's list. With `size`, the result is a random sample of that many examples, as even
    over the relations as the text allows, and only those are parsed. In plain text, blank lines end the
    paragraphs, unless it has a `paragraph_per_line`. What is skipped is logged as a warning.
    """
    batches = mine_in_batches(files, language, labels, encoding, connectives, size, paragraph_per_line)
    return pd.concat(batches, ignore_index=True)


def mine_in_batches(
    files: Files,
    language: Language | str,
    labels: str = "default",
    encoding: str = "utf-8-sig",
    connectives: str | PathLike[str] | None = None,
    size: int | None = None,
    paragraph_per_line: bool = False,
) -> Iterator[pd.DataFrame]:
    """`mine` as a stream of tables, for more examples than fit in memory."""
    language = get_language(language)
    labels, coverage = language.resolve_labels(labels), Coverage()
    if size is not None and size < 1:
        raise DiscrelError(f"size must be 1 or more, not {size}.")
    lexicon = read_connectives(connectives, language) if connectives else load_lexicon(language)
    passages = read_own(files, language, encoding, paragraph_per_line=paragraph_per_line)
    if size is None:
        yield from _all_examples(passages, lexicon, labels, coverage)
    else:
        # Some candidates fail the parser, and one relation may have to make up for the others.
        shortlist, _ = scan(passages, lexicon, labels, 2 * size + 100, coverage)
        yield draw_pool(shortlist, lexicon, size, balanced=False, held_out=(), parses=False)[list(COLUMNS)]
    # A user's own connectives may well be rare.
    for warning in filter(None, [coverage.skipped, "" if connectives else coverage.low_yield]):
        logging.getLogger("discrel").warning(warning)


def mine_text(text: str, language: Language | str, *, labels: str | None = None) -> pd.DataFrame:
    """Mine the examples of a string, which is read as a file of plain text is."""
    return mine_passages(
        plain_passages("text", StringIO(text, newline="")), get_language(language), labels or "default"
    )


def mine_passages(passages: Iterable[Passage], language: Language, labels: str = "default") -> pd.DataFrame:
    """`mine` for text that is already in memory."""
    batches = _all_examples(passages, load_lexicon(language), language.resolve_labels(labels), Coverage())
    return pd.concat(batches, ignore_index=True)


def _all_examples(
    passages: Iterable[Passage], lexicon: Lexicon, labels: str, coverage: Coverage
) -> Iterator[pd.DataFrame]:
    model_folder(lexicon.parser)  # One download, rather than one for each worker.
    yield examples_table([])
    # A temporary database spills to disk, where a set would grow with the text.
    with closing(sqlite3.connect("")) as seen:
        seen.execute("CREATE TABLE ids (id PRIMARY KEY) WITHOUT ROWID")
        for table in by_chunk(partial(_mine_chunk, lexicon, labels), passages, coverage, "Mining"):
            added = (seen.execute("INSERT OR IGNORE INTO ids VALUES (?)", [each]) for each in table["id"])
            yield table.loc[[cursor.rowcount == 1 for cursor in added]]


def _mine_chunk(lexicon: Lexicon, labels: str, chunk: list[Passage], coverage: Coverage) -> pd.DataFrame:
    candidates = find_candidates(lexicon, labels, chunk, coverage)
    firsts = {candidate.id: candidate for candidate in reversed(candidates)}
    distinct = [each for each in candidates if firsts[each.id] is each]
    return verify(distinct, lexicon, parses=False)[list(COLUMNS)]
