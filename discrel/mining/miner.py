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
from discrel.mining.candidates import Candidate, find_candidates
from discrel.mining.chunks import by_chunk
from discrel.mining.clauses import verify
from discrel.mining.connectives import Lexicon, load_lexicon
from discrel.mining.coverage import Coverage
from discrel.mining.own_connectives import read_connectives
from discrel.mining.pool import draw_pool, scan
from discrel.text.models import model_folder


def mine(
    files: Files,
    language: Language | str | PathLike[str],
    *,
    labels: str | None = None,
    encoding: str = "utf-8-sig",
    connectives: str | PathLike[str] | None = None,
    size: int | None = None,
    paragraph_per_line: bool = False,
) -> pd.DataFrame:
    """Mine examples from files or folders of text.

    Whatever is skipped is logged as a warning.

    Parameters
    ----------
    files : path or list of paths
        The files and folders to read.
    language : str or path
        A language's code, such as "en", or its file.
    labels : {"given", "text-order"}, optional
        "given" keeps each connective's relation, and "text-order" calls "Because A, B" a result. The
        default is the language's own choice.
    encoding : str, default "utf-8-sig"
        The encoding of the files.
    connectives : path, optional
        A YAML file to use in place of the language's list.
    size : int, optional
        Parse and return only a random sample of this many examples, as even over the relations as the text
        allows.
    paragraph_per_line : bool, default False
        Take each line of plain text as a paragraph, even if it is a single sentence.

    Returns
    -------
    pandas.DataFrame
        The examples table, without duplicates. It is in text order, unless it is a sample.

    Examples
    --------
    >>> from discrel.corpora.sample import SAMPLE
    >>> examples = mine(SAMPLE / "en" / "news.txt", "en", size=10)
    >>> len(examples), examples["relation"].nunique()
    (10, 5)
    """
    batches = mine_in_batches(files, language, labels, encoding, connectives, size, paragraph_per_line)
    return pd.concat(batches, ignore_index=True)


def mine_text(
    text: str,
    language: Language | str | PathLike[str],
    *,
    labels: str | None = None,
    connectives: str | PathLike[str] | None = None,
    size: int | None = None,
    paragraph_per_line: bool = False,
) -> pd.DataFrame:
    """Mine examples from a string, which is read as a file of plain text is.

    Parameters
    ----------
    text : str
        The text itself.
    language : str or path
        A language's code, such as "en", or its file.
    labels, connectives, size, paragraph_per_line
        As for `mine`.

    Returns
    -------
    pandas.DataFrame
        The examples table, without duplicates. Its `doc` is "text".

    Examples
    --------
    >>> examples = mine_text("The road was shut. Therefore, we took the train.", "en")
    >>> examples.loc[0, ["left", "right", "relation"]].tolist()
    ['The road was shut', 'We took the train', 'result']
    """
    if not isinstance(text, str):
        raise DiscrelError(f"text must be a string, not a {type(text).__name__}. For files, call mine.")
    lines = StringIO(text.removeprefix("\ufeff"), newline="")
    passages = plain_passages("text", lines, by_line=paragraph_per_line)
    batches = _mine_and_warn(passages, get_language(language), labels, connectives, size)
    return pd.concat(batches, ignore_index=True)


def mine_in_batches(
    files: Files,
    language: Language | str | PathLike[str],
    labels: str | None = None,
    encoding: str = "utf-8-sig",
    connectives: str | PathLike[str] | None = None,
    size: int | None = None,
    paragraph_per_line: bool = False,
) -> Iterator[pd.DataFrame]:
    """Yield the examples of `mine` in several tables, for more than fit in memory."""
    language = get_language(language)
    passages = read_own(files, language, encoding, paragraph_per_line=paragraph_per_line)
    yield from _mine_and_warn(passages, language, labels, connectives, size)


def mine_passages(passages: Iterable[Passage], language: Language, labels: str | None = None) -> pd.DataFrame:
    """Return all the examples of passages that are already read, and log nothing."""
    batches = _all_examples(passages, load_lexicon(language), language.resolve_labels(labels), Coverage())
    return pd.concat(batches, ignore_index=True)


def _mine_and_warn(
    passages: Iterable[Passage],
    language: Language,
    labels: str | None,
    connectives: str | PathLike[str] | None,
    size: int | None,
) -> Iterator[pd.DataFrame]:
    labels = language.resolve_labels(labels)
    if size is not None and size < 1:
        raise DiscrelError(f"size must be 1 or more, not {size}.")
    lexicon = read_connectives(connectives, language) if connectives else load_lexicon(language)

    coverage = Coverage()
    if size is None:
        yield from _all_examples(passages, lexicon, labels, coverage)
    else:
        # Some candidates fail the parser, and one relation may have to make up for the others.
        shortlist, _ = scan(passages, lexicon, labels, 2 * size + 100, coverage)
        yield draw_pool(shortlist, lexicon, size, balanced=False, held_out=(), parses=False)[list(COLUMNS)]

    logger = logging.getLogger("discrel")
    if coverage.skipped:
        logger.warning(coverage.skipped)
    # A user's own connectives may well be rare.
    if coverage.low_yield and not connectives:
        logger.warning(coverage.low_yield)


def _all_examples(
    passages: Iterable[Passage], lexicon: Lexicon, labels: str, coverage: Coverage
) -> Iterator[pd.DataFrame]:
    """Yield a table for each chunk of text, without the examples that an earlier one had."""
    model_folder(lexicon.parser)  # One download, rather than one for each worker.
    yield examples_table([])  # Even an empty text gives the columns.
    # A temporary database spills to disk, where a set would grow with the text.
    with closing(sqlite3.connect("")) as seen:
        seen.execute("CREATE TABLE ids (id PRIMARY KEY) WITHOUT ROWID")
        for table in by_chunk(partial(_mine_chunk, lexicon, labels), passages, coverage, "Mining"):
            is_new = [_add_if_new(seen, example_id) for example_id in table["id"]]
            yield table.loc[is_new]


def _add_if_new(seen: sqlite3.Connection, example_id: str) -> bool:
    return seen.execute("INSERT OR IGNORE INTO ids VALUES (?)", [example_id]).rowcount == 1


def _mine_chunk(lexicon: Lexicon, labels: str, chunk: list[Passage], coverage: Coverage) -> pd.DataFrame:
    first_with_id: dict[str, Candidate] = {}
    for candidate in find_candidates(lexicon, labels, chunk, coverage):
        first_with_id.setdefault(candidate.id, candidate)
    return verify(list(first_with_id.values()), lexicon, parses=False)[list(COLUMNS)]
