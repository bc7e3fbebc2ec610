"""Readers of the formats in which users keep corpora: TEI, JSON Lines, Europarl's source and CoNLL-U."""

import html
import json
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from lxml import etree

from discrel.corpora.annotated import read_conllu
from discrel.corpora.raw import Passage, paragraphs
from discrel.corpora.text_files import LARGEST_XML, lines, stem, xml_root
from discrel.errors import DiscrelError

# What editors and transcribers add, and the first of two readings.
_EDITORIAL = "note fw del desc figure vocal kinesic incident bibl rdg speaker stage"
_SUPERSEDED = ("sic", "orig", "abbr")
_BLOCKS = ("{*}p", "{*}ab", "{*}u", "{*}seg")


def read_tei(path: Path) -> Iterator[Passage]:
    """The paragraphs and speeches of a TEI file's body, without editorial matter."""
    for body in xml_root(path).iterfind(".//{*}body"):
        for reading in [
            each for name in _SUPERSEDED for each in body.iterfind(f".//{{*}}choice/{{*}}{name}")
        ]:
            reading.tag = "del"
        etree.strip_elements(body, *(f"{{*}}{name}" for name in _EDITORIAL.split()), with_tail=False)
        for gap in body.iter("{*}lb", "{*}pb", "{*}cb"):
            # A soft hyphen marks where a word goes on, in spite of the white space round it.
            gap.text = "\u00ad" if gap.get("break") == "no" else " "
        for block in body.iter(*_BLOCKS):
            is_speech, parent = etree.QName(block).localname == "u", etree.QName(block.getparent()).localname
            # A seg is a paragraph only within a speech, which then is none.
            if (is_speech and block.find("{*}seg") is not None) or (
                block.tag.endswith("seg") and parent != "u"
            ):
                continue
            text = re.sub(r"-?\s*\u00ad\s*", "", "".join(block.itertext()))
            yield Passage(stem(path), " ".join(text.split()))


def read_json_lines(path: Path, *, encoding: str) -> Iterator[Passage]:
    """A document on each line, whose `text` has a paragraph on each line, as WikiExtractor writes it."""
    for number, line in enumerate(lines(path, encoding, LARGEST_XML), start=1):
        try:
            record = json.loads(line) if line else {"text": ""}
            texts = html.unescape(record["text"]).splitlines()
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise DiscrelError(
                f'{path}, line {number}: not a JSON object with a string as "text".'
            ) from error
        yield from (Passage(str(record.get("id", f"{stem(path)}:{number}")), text) for text in texts if text)


def read_europarl_source(path: Path, *, encoding: str) -> Iterator[Passage]:
    """Europarl as Koehn publishes it: a line with a tag ends a paragraph."""
    text = ("" if line.startswith("<") else line for line in lines(path, encoding))
    return paragraphs(stem(path), text, headings=False)


def read_conllu_text(path: Path) -> Iterator[Passage]:
    """A treebank that marks no document or paragraph may be shuffled, so its sentences then stand alone."""
    for document in read_conllu(path).values():
        if document.name == stem(path) and not document.paragraph_starts:
            yield from (Passage(document.name, document.text(each), False) for each in document.sentences)
        else:
            yield from document.passages()


def read_numbered(path: Path, *, encoding: str) -> Iterator[Passage]:
    """A number and a sentence on each line. Such collections are shuffled, so each line stands alone."""
    return (Passage(stem(path), line.split("\t", 1)[-1], False) for line in lines(path, encoding) if line)


_GUTENBERG = re.compile(r"\*{3} ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG", re.IGNORECASE)


def read_gutenberg(path: Path, *, encoding: str) -> Iterator[Passage]:
    """Project Gutenberg's books, without the licence or the underscores that stand for italics."""
    is_book = False
    for edge, text in groupby(
        lines(path, encoding), lambda line: (found := _GUTENBERG.match(line)) and found[1]
    ):
        if edge:
            is_book = edge.upper() == "START"
        elif is_book:
            yield from paragraphs(stem(path), (line.replace("_", "") for line in text))
