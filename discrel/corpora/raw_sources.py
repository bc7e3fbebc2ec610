"""Which files and which reader make up each source of raw text."""

from collections.abc import Iterator
from pathlib import Path

from discrel.corpora.raw import (
    Passage,
    paragraphs,
    read_assemblee,
    read_europarl,
    read_gnad,
    read_wikiextractor,
)
from discrel.corpora.sample import SAMPLE
from discrel.corpora.sources import SOURCES
from discrel.corpora.text_files import lines
from discrel.files.compression import stem


def raw_files(source: str, language: str) -> list[Path]:
    """Return a source's files, which the first call may download."""
    if source.startswith("sample-"):
        return [SAMPLE / language / f"{source.removeprefix('sample-')}.txt"]
    return SOURCES[source].glob("*.csv" if source == "gnad" else "*")


def read_raw(source: str, language: str) -> Iterator[Passage]:
    """Yield all the passages of a source, with document names that are unique across sources."""
    for path in raw_files(source, language):
        for passage in _read_file(source, language, path):
            yield passage._replace(doc=f"{source}/{passage.doc}", source=source)


def _read_file(source: str, language: str, path: Path) -> Iterator[Passage]:
    if source == "europarl":
        return read_europarl(path, language)
    if source == "gnad":
        return read_gnad(path)
    if source == "assemblee":
        return read_assemblee(path)
    if source == "oanc-technical":
        # Its blank lines do not reliably mark paragraphs.
        passages = paragraphs(stem(path), lines(path, "utf-8-sig"), hyphenated=False)
        return (passage._replace(is_paragraph=False) for passage in passages)
    if source in ("oanc-slate", "wikinews-fr"):
        # Blank lines are reliable here, and Slate's short first lines look like headings.
        return paragraphs(stem(path), lines(path, "utf-8-sig"), headings=False, hyphenated=False)
    # Wikipedia and the sample.
    return read_wikiextractor(path)
