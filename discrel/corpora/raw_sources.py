"""Which files and which reader make up each source of raw text."""

from collections.abc import Iterator
from pathlib import Path

from discrel.corpora.raw import Passage, read_assemblee, read_europarl, read_plain_text, read_wikiextractor
from discrel.corpora.sample import SAMPLE
from discrel.corpora.sources import SOURCES


def read_any(path: Path, language: str, encoding: str) -> Iterator[Passage]:
    """A user's file: either parliament's XML, WikiExtractor's output, or else plain text."""
    with path.open("rb") as file:
        start = file.read(1000)
    if b"<compteRendu" in start:
        return read_assemblee(path)
    if b"<DOCUMENT" in start:
        return read_europarl(path, language)
    if b"<doc id=" in start:
        return read_wikiextractor(path, encoding=encoding)
    return read_plain_text(path, encoding=encoding)


def raw_files(source: str, language: str) -> list[Path]:
    if source.startswith("sample-"):
        return [SAMPLE / language / f"{source.removeprefix('sample-')}.txt"]
    return SOURCES[source].glob("*")


def read_raw(source: str, language: str, path: Path) -> Iterator[Passage]:
    """One file of a source, with document names that are unique across sources."""
    match source:
        case "europarl":
            passages = read_europarl(path, language)
        case "assemblee":
            passages = read_assemblee(path)
        case "oanc-technical":
            passages = (passage._replace(is_paragraph=False) for passage in read_plain_text(path))
        case "oanc-slate" | "wikinews-fr":
            # Blank lines are reliable here, and Slate's short first lines look like headings.
            passages = read_plain_text(path, headings=False)
        case _:
            passages = read_wikiextractor(path)
    return (passage._replace(doc=f"{source}/{passage.doc}") for passage in passages)
