"""Mine all the examples of a text."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from os import PathLike
from pathlib import Path

import pandas as pd

from discrel.corpora.raw import Passage
from discrel.corpora.raw_sources import read_any
from discrel.errors import DiscrelError
from discrel.examples import COLUMNS, resolve_labels
from discrel.mining.candidates import Candidate, find_candidates
from discrel.mining.clauses import verify

BATCH = 5_000

Files = str | PathLike[str] | Iterable[str | PathLike[str]]


def mine(
    files: Files, language: str, *, labels: str = "default", encoding: str = "utf-8-sig"
) -> pd.DataFrame:
    """The artificial examples of one or more text files, in text order and without duplicates.

    `labels` is "given" to keep each connective's relation, or "text-order" to call "Because A, B" a result.
    The default is the first for French and the second for English.
    """
    return pd.concat(mine_in_batches(files, language, labels=labels, encoding=encoding), ignore_index=True)


def mine_in_batches(
    files: Files, language: str, *, labels: str = "default", encoding: str = "utf-8-sig"
) -> Iterator[pd.DataFrame]:
    """`mine` as a stream of tables, for more examples than fit in memory."""
    labels = resolve_labels(language, labels)
    paths = [Path(file) for file in ([files] if isinstance(files, str | PathLike) else files)]
    if missing := [str(path) for path in paths if not path.is_file()]:
        raise DiscrelError(f"Not a file: {', '.join(missing)}")
    candidates = (
        find_candidates(read_any(path, language, encoding), language, labels, path.name) for path in paths
    )
    return _verified(chain.from_iterable(candidates), language)


def mine_passages(passages: Iterable[Passage], language: str, labels: str = "default") -> pd.DataFrame:
    """`mine` for text that is already in memory."""
    candidates = find_candidates(passages, language, resolve_labels(language, labels), source="")
    return pd.concat(_verified(candidates, language), ignore_index=True)


def _verified(candidates: Iterable[Candidate], language: str) -> Iterator[pd.DataFrame]:
    fresh = _without_duplicates(candidates)
    while True:
        batch = list(islice(fresh, BATCH))
        yield verify(batch, language)[list(COLUMNS)]
        if len(batch) < BATCH:
            return


def _without_duplicates(candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    seen: set[str] = set()
    for candidate in candidates:
        if candidate.id not in seen:
            seen.add(candidate.id)
            yield candidate
