"""Readers of raw text. Each streams one file as passages."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from discrel.errors import DiscrelError

# Stands where the source lost some text. The miner skips a sentence that holds it.
HOLE = "\ufffd"
# A longer run of lines is cut, so that a file without blank lines still streams.
LONGEST_PASSAGE = 100_000


class Passage(NamedTuple):
    """A run of sentences. No example crosses from one passage to the next."""

    doc: str
    text: str
    is_paragraph: bool = True
    """False where the source does not mark paragraphs."""


def read_plain_text(path: Path, *, encoding: str = "utf-8-sig", headings: bool = True) -> Iterator[Passage]:
    """Paragraphs between blank lines, hard-wrapped or not. `headings` also breaks at a heading's line."""
    paragraph: list[str] = []
    length = 0
    for line in _lines(path, encoding):
        follows_heading = headings and line[:1].isupper() and _ends_in_heading(paragraph)
        if follows_heading:
            paragraph.pop()
        if follows_heading or not line or length > LONGEST_PASSAGE:
            if paragraph:
                yield Passage(path.stem, " ".join(paragraph))
            paragraph, length = [], 0
        if line:
            paragraph.append(line)
            length += len(line)
    if paragraph:
        yield Passage(path.stem, " ".join(paragraph))


# Short, with no punctuation at its end, and not cut off after an article or the like.
_HEADING = re.compile(r"[A-Z\d].{0,36}[^\W_]{4}")


def _ends_in_heading(lines: list[str]) -> bool:
    after_sentence = len(lines) == 1 or (len(lines) > 1 and lines[-2].endswith((".", "?", "!", '"')))
    return after_sentence and _HEADING.fullmatch(lines[-1]) is not None


def _lines(path: Path, encoding: str) -> Iterator[str]:
    try:
        with path.open(encoding=encoding) as file:
            while line := file.readline(LONGEST_PASSAGE):
                if "\0" in line:
                    raise UnicodeError("it holds a NUL byte")
                yield line.strip()
    except UnicodeError as error:
        raise DiscrelError(
            f"{path} is not {encoding.removesuffix('-sig')} text ({error}). "
            "Save it as UTF-8, or name its encoding, such as cp1252 or utf-16."
        ) from error


_WIKI_START = re.compile(r'<doc id="([^"]*)"')
# A dropped template leaves a double space, a space before punctuation, or an empty bracket.
_WIKI_HOLE = re.compile(r"formula_\d+|codice_\d+|  | (?=[,.;)](?:\s|$))|(?<=\()(?=[ ,;)])|^(?=[,.;])")


def read_wikiextractor(path: Path, *, encoding: str = "utf-8-sig") -> Iterator[Passage]:
    """WikiExtractor's output: `<doc>` elements with one paragraph on a line, the first being the title."""
    doc, at_title = path.stem, False
    for line in _lines(path, encoding):
        if start := _WIKI_START.match(line):
            doc, at_title = start[1], True
        elif line and line != "</doc>":
            if not at_title:
                yield Passage(doc, _WIKI_HOLE.sub(HOLE, line))
            at_title = False


# What precedes a speech: "on behalf of the group. - (DE) "
_TURN_OPENING = re.compile(r"^(?:[^.]{0,120}\. ?[-–] ?)?(?:[-–] )?(?:\([A-Z]{2}\) )?")


def read_europarl(path: Path, language: str) -> Iterator[Passage]:
    """One language of Europarl-ConcoDisco, in unbroken runs of a speaker's turn, without the chair's."""
    for speaker in _parse_xml(path).iter("Speaker"):
        if speaker.get("name") != "President":
            for run in _unbroken_runs(speaker.iter("ParallelChunk"), language):
                yield Passage(path.stem, _TURN_OPENING.sub("", run), is_paragraph=False)


def _unbroken_runs(chunks: Iterable[etree._Element], language: str) -> Iterator[str]:
    run: list[str] = []
    expected = -1
    for chunk in chunks:
        side = chunk.find(language)
        text = "" if side is None else _without_indentation(side)
        is_speech = bool(text) and not (text.startswith("(") and text.endswith(")"))
        offset = int(chunk.get("docOffset", -1))
        if run and (not is_speech or offset != expected):
            yield " ".join(run)
            run = []
        if is_speech:
            run.append(text)
        expected = offset + 1
    if run:
        yield " ".join(run)


def _without_indentation(side: etree._Element) -> str:
    # The white space inside <Alignment> is layout, and would mark each tagged connective.
    for alignment in side.iter("Alignment"):
        alignment.text = (alignment.text or "").strip()
        if len(alignment):
            alignment[-1].tail = (alignment[-1].tail or "").strip()
    return " ".join("".join(side.itertext()).split())


_CHAIR = re.compile(r"(?:M\. le|Mme la) présidente?")


def read_assemblee(path: Path) -> Iterator[Passage]:
    """An Assemblée nationale sitting, without the chair, interruptions or stage directions."""
    for turn in _parse_xml(path).iter("{*}paragraphe"):
        text = turn.find("{*}texte")
        if (
            text is None
            or turn.get("code_style") != "NORMAL"
            or turn.get("code_grammaire", "").startswith("INTERRUPTION")
            or turn.get("roledebat") == "president"
            or _CHAIR.fullmatch(turn.findtext("{*}orateurs/{*}orateur/{*}nom", "").strip())
        ):
            continue
        for italic in text.iter("{*}italique"):
            # A direction's italics often take in the full stop before it.
            if direction := re.match(r"([\s.!?…]*)\(", "".join(italic.itertext())):
                italic[:], italic.text = [], f"{direction[1]} "
        for line_break in text.iter("{*}br"):
            line_break.text = "\u2029"
        for paragraph in "".join(text.itertext()).split("\u2029"):
            if paragraph.strip():
                yield Passage(path.stem, " ".join(paragraph.split()))


def _parse_xml(path: Path) -> etree._ElementTree:
    try:
        return etree.parse(path, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise DiscrelError(f"{path} is not well-formed XML: {error}") from error
