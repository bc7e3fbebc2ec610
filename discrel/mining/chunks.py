"""Text of any length, cut into chunks for the workers."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from discrel.corpora.raw import Passage
from discrel.mining.coverage import Coverage
from discrel.parallel import progress, stream

Found = TypeVar("Found")
Work = Callable[[list[Passage], Coverage], Found]

# In characters. It is fixed, so that no result depends on the number of workers.
CHUNK = 250_000


def by_chunk(
    work: Work[Found], passages: Iterable[Passage], coverage: Coverage, title: str
) -> Iterator[Found]:
    """Yield what `work` finds in each chunk, in text order, and keep `coverage` up to date."""
    with progress(None, title, unit=" words", unit_scale=True) as bar:
        for found, covered in stream(partial(_on_chunk, work), _chunks(passages)):
            coverage.add(covered)
            bar.update(covered.words)
            yield found


def _on_chunk(work: Work[Found], chunk: list[Passage]) -> tuple[Found, Coverage]:
    """Run in a worker, which has to send its own counts back."""
    coverage = Coverage()
    return work(chunk, coverage), coverage


def _chunks(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    chunk: list[Passage] = []
    length = 0
    for passage in passages:
        chunk.append(passage)
        length += len(passage.text) + 1
        if length >= CHUNK:
            yield chunk
            chunk, length = [], 0
    if chunk:
        yield chunk
