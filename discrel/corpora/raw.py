"""Readers of raw text. Each streams one file as passages."""

import csv
import html
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from discrel.corpora.text_files import lines, written_lines, xml_root
from discrel.files.compression import stem
from discrel.text.paragraphs import Paragraph, find_paragraphs
from discrel.text.sentences import HYPHEN_AT_LINE_END

# Stands where the source lost some text. The miner skips a sentence that holds it.
HOLE = "\ufffd"


class Passage(NamedTuple):
    """A run of sentences. No example crosses from one passage to the next."""

    doc: str
    text: str
    is_paragraph: bool = True
    """False where the source does not mark paragraphs."""
    source: str = ""
    is_cut: bool = False
    """Its paragraph was too long, and goes on in the next passage."""
    start: int | None = None
    """For plain text, which is kept as written: the offset of `text` in the decoded file."""


def read_plain_text(path: Path, *, encoding: str = "utf-8-sig", by_line: bool = False) -> Iterator[Passage]:
    """Read a file's paragraphs as written, with their offsets in the decoded file."""
    return plain_passages(stem(path), written_lines(path, encoding), by_line=by_line)


def plain_passages(doc: str, text: Iterable[str], *, by_line: bool = False) -> Iterator[Passage]:
    """Yield the paragraphs as written, with their offsets, from lines that keep their endings.

    `by_line` says that each line is a paragraph. Otherwise the opening lines show whether that is so.
    """
    return _passages(doc, find_paragraphs(text, by_line=True if by_line else None, headings=True))


def paragraphs(
    doc: str, text: Iterable[str], *, headings: bool = True, hyphenated: bool = True
) -> Iterator[Passage]:
    """Join stripped lines into the paragraphs that blank lines part.

    `headings` also breaks at a heading's line. Unless the text is `hyphenated`, a hyphen at a line's end is
    part of its word.
    """
    found = find_paragraphs((f"{line}\n" for line in text), by_line=False, headings=headings)
    for passage in _passages(doc, found):
        joined = passage.text if hyphenated else HYPHEN_AT_LINE_END.sub(r"\1", passage.text)
        yield passage._replace(text=joined, start=None)


def _passages(doc: str, found: Iterable[Paragraph]) -> Iterator[Passage]:
    starts_mid_sentence = False
    for text, start, is_cut in found:
        if starts_mid_sentence:
            # The end of a sentence must not pass for a whole one. The hole takes the place of a space.
            yield Passage(doc, HOLE + text, is_cut=is_cut, start=start - 1)
        else:
            yield Passage(doc, text, is_cut=is_cut, start=start)
        starts_mid_sentence = is_cut and not text.rstrip().endswith(".")


_STORY_START = re.compile(r'<DOC id="([^"]*)"')
_TAG_LINE = re.compile(r"</?[A-Z]+( [^>]*)?>")


def read_gigaword(path: Path, *, encoding: str = "utf-8-sig") -> Iterator[Passage]:
    """Read Gigaword's SGML: the wrapped paragraphs in each `<DOC>`'s `<TEXT>`."""
    for doc, story in groupby(_story_lines(path, encoding), itemgetter(0)):
        yield from paragraphs(doc, (line for _, line in story), headings=False, hyphenated=False)


def _story_lines(path: Path, encoding: str) -> Iterator[tuple[str, str]]:
    """Yield each line of text with its story's id. A tag stands alone on its line, which becomes blank."""
    doc = stem(path)
    in_text = False
    for line in lines(path, encoding):
        start = _STORY_START.match(line)
        if start:
            doc = start[1]
        if line in ("<TEXT>", "</TEXT>"):
            in_text = line == "<TEXT>"
        if not in_text:
            continue
        if _TAG_LINE.fullmatch(line):
            yield doc, ""
        else:
            yield doc, re.sub("``|''", '"', html.unescape(line))


_WIKI_START = re.compile(r'<doc id="([^"]*)"')
# A dropped template leaves a double space, a space before punctuation, or an empty bracket.
_WIKI_HOLE = re.compile(r"formula_\d+|codice_\d+|  | (?=[,.;)](?:\s|$))|(?<=\()(?=[ ,;)])|^(?=[,.;])")


def read_wikiextractor(path: Path, *, encoding: str = "utf-8-sig") -> Iterator[Passage]:
    """Read WikiExtractor's output: `<doc>` elements with a title, and then a paragraph on each line."""
    doc = stem(path)
    expects_title = False
    for line in lines(path, encoding):
        start = _WIKI_START.match(line)
        if start:
            doc = start[1]
            expects_title = True
        elif not line or line == "</doc>":
            continue
        elif expects_title:
            expects_title = False
        else:
            yield Passage(doc, _WIKI_HOLE.sub(HOLE, html.unescape(line)))


def read_gnad(path: Path) -> Iterator[Passage]:
    """Read Ten Thousand German News Articles: a topic and an article on each line, with no paragraphs."""
    with path.open(encoding="utf-8", newline="") as file:
        for number, (_, article) in enumerate(csv.reader(file, delimiter=";", quotechar="'"), start=1):
            yield Passage(f"{stem(path)}:{number}", article, is_paragraph=False)


# What precedes a speech: "on behalf of the group. - (DE) "
_TURN_OPENING = re.compile(r"^(?:[^.]{0,120}\. ?[-–] ?)?(?:[-–] )?(?:\([A-Z]{2}\) )?")


def read_europarl(path: Path, language: str) -> Iterator[Passage]:
    """Read one language of Europarl-ConcoDisco, in unbroken runs of each turn but the chair's."""
    for speaker in xml_root(path).iter("Speaker"):
        if speaker.get("name") != "President":
            for run in _unbroken_runs(speaker.iter("ParallelChunk"), language):
                yield Passage(stem(path), _TURN_OPENING.sub("", run), is_paragraph=False)


def _unbroken_runs(chunks: Iterable[etree._Element], language: str) -> Iterator[str]:
    """Join the chunks of a turn. A missing or empty chunk, or a stage direction, ends a run."""
    run: list[str] = []
    next_offset = None
    for chunk in chunks:
        side = chunk.find(language)
        text = "" if side is None else _without_indentation(side)
        is_speech = bool(text) and not (text.startswith("(") and text.endswith(")"))
        offset = int(chunk.get("docOffset", -1))
        if run and (not is_speech or offset != next_offset):
            yield " ".join(run)
            run = []
        if is_speech:
            run.append(text)
        next_offset = offset + 1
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
_PARAGRAPH_SEPARATOR = "\u2029"


def read_assemblee(path: Path) -> Iterator[Passage]:
    """Read an Assemblée nationale sitting, without the chair, interruptions or stage directions."""
    for turn in xml_root(path).iter("{*}paragraphe"):
        text = turn.find("{*}texte")
        if text is None or not _is_speech(turn):
            continue
        _drop_stage_directions(text)
        for line_break in text.iter("{*}br"):
            line_break.text = _PARAGRAPH_SEPARATOR
        for paragraph in "".join(text.itertext()).split(_PARAGRAPH_SEPARATOR):
            if paragraph.strip():
                yield Passage(stem(path), " ".join(paragraph.split()))


def _is_speech(turn: etree._Element) -> bool:
    speaker = turn.findtext("{*}orateurs/{*}orateur/{*}nom", "").strip()
    is_chair = turn.get("roledebat") == "president" or _CHAIR.fullmatch(speaker) is not None
    is_interruption = turn.get("code_grammaire", "").startswith("INTERRUPTION")
    return turn.get("code_style") == "NORMAL" and not is_chair and not is_interruption


def _drop_stage_directions(text: etree._Element) -> None:
    for italic in text.iter("{*}italique"):
        # A direction's italics often take in the full stop before it, which must stay.
        direction = re.match(r"(?P<stop>[\s.!?…]*)\(", "".join(italic.itertext()))
        if direction:
            del italic[:]
            italic.text = f"{direction['stop']} "
