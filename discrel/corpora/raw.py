"""Readers of raw text. Each streams one file as passages."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from discrel.corpora.text_files import lines, stem, xml_root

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
    source: str = ""
    is_cut: bool = False
    """Its paragraph was too long, and goes on in the next passage."""


def read_plain_text(
    path: Path,
    *,
    encoding: str = "utf-8-sig",
    headings: bool = True,
    by_line: bool = False,
    hyphenated: bool = True,
) -> Iterator[Passage]:
    """Paragraphs between blank lines, hard-wrapped or not, or with `by_line` one on each line."""
    if by_line:
        return (Passage(stem(path), line) for line in lines(path, encoding) if line)
    return paragraphs(stem(path), lines(path, encoding), headings=headings, hyphenated=hyphenated)


_LINE_END_HYPHEN = re.compile(r"(?<=[^\W\d_])([-\u00ad‐])\n(?=[^\W\d_])")


def paragraphs(
    doc: str, text: Iterator[str], *, headings: bool = True, hyphenated: bool = True
) -> Iterator[Passage]:
    """`headings` also breaks at a heading's line. If `hyphenated`, a hyphen at a line's end breaks a word."""

    def joined() -> str:
        def rejoin(found: re.Match[str]) -> str:
            return "" if hyphenated and found.string[found.end()].islower() else found[1]

        return _LINE_END_HYPHEN.sub(rejoin, "\n".join(paragraph)).replace("\n", " ")

    paragraph: list[str] = []
    length, opening = 0, list(islice(text, 50))
    # In narrow text, every line is as short as a heading. Only one well short of the margin may be one.
    width = max(map(len, opening), default=0)
    for line in chain(opening, text):
        width = max(width, len(line))
        follows_heading = headings and line[:1].isupper() and _ends_in_heading(paragraph)
        if follows_heading and width < _NARROW and " " in paragraph[-1]:
            follows_heading = len(paragraph[-1]) + len(line.split()[0]) < width
        if follows_heading:
            paragraph.pop()
        is_cut = bool(line) and not follows_heading and length > LONGEST_PASSAGE
        if follows_heading or is_cut or not line:
            if paragraph:
                yield Passage(doc, joined(), is_cut=is_cut)
            # The end of a sentence must not pass for a whole one.
            paragraph, length = [HOLE] if is_cut and not paragraph[-1].endswith(".") else [], 0
        if line:
            paragraph.append(line)
            length += len(line)
    if paragraph:
        yield Passage(doc, joined())


# Short, with no punctuation at its end, and not cut off after an article or the like.
_HEADING = re.compile(r"[A-Z\d].{0,36}[^\W_]{4}")
_NARROW = 55


def _ends_in_heading(text: list[str]) -> bool:
    after_sentence = len(text) == 1 or (len(text) > 1 and text[-2].endswith((".", "?", "!", '"')))
    return after_sentence and _HEADING.fullmatch(text[-1]) is not None


_STORY_START = re.compile(r'<DOC id="([^"]*)"')
_TAG_LINE = re.compile(r"</?[A-Z]+( [^>]*)?>")


def read_gigaword(path: Path, *, encoding: str = "utf-8-sig") -> Iterator[Passage]:
    """Gigaword's SGML: the wrapped paragraphs in each `<DOC>`'s `<TEXT>`, with a tag alone on its line."""

    def body() -> Iterator[tuple[str, str]]:
        doc, in_text = stem(path), False
        for line in lines(path, encoding):
            if start := _STORY_START.match(line):
                doc = start[1]
            in_text = line == "<TEXT>" or (in_text and line != "</TEXT>")
            if in_text:
                yield doc, "" if _TAG_LINE.fullmatch(line) else re.sub("``|''", '"', html.unescape(line))

    for doc, story in groupby(body(), lambda pair: pair[0]):
        yield from paragraphs(doc, (line for _, line in story), headings=False, hyphenated=False)


_WIKI_START = re.compile(r'<doc id="([^"]*)"')
# A dropped template leaves a double space, a space before punctuation, or an empty bracket.
_WIKI_HOLE = re.compile(r"formula_\d+|codice_\d+|  | (?=[,.;)](?:\s|$))|(?<=\()(?=[ ,;)])|^(?=[,.;])")


def read_wikiextractor(path: Path, *, encoding: str = "utf-8-sig") -> Iterator[Passage]:
    """WikiExtractor's output: `<doc>` elements with one paragraph on a line, the first being the title."""
    doc, at_title = stem(path), False
    for line in lines(path, encoding):
        if start := _WIKI_START.match(line):
            doc, at_title = start[1], True
        elif line and line != "</doc>":
            if not at_title:
                yield Passage(doc, _WIKI_HOLE.sub(HOLE, html.unescape(line)))
            at_title = False


# What precedes a speech: "on behalf of the group. - (DE) "
_TURN_OPENING = re.compile(r"^(?:[^.]{0,120}\. ?[-–] ?)?(?:[-–] )?(?:\([A-Z]{2}\) )?")


def read_europarl(path: Path, language: str) -> Iterator[Passage]:
    """One language of Europarl-ConcoDisco, in unbroken runs of a speaker's turn, without the chair's."""
    for speaker in xml_root(path).iter("Speaker"):
        if speaker.get("name") != "President":
            for run in _unbroken_runs(speaker.iter("ParallelChunk"), language):
                yield Passage(stem(path), _TURN_OPENING.sub("", run), is_paragraph=False)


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
    for turn in xml_root(path).iter("{*}paragraphe"):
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
                yield Passage(stem(path), " ".join(paragraph.split()))
