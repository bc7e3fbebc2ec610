"""Readers of the formats in which users keep text, such as TEI, JSON Lines, CoNLL-U and tables."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import lxml.html
from lxml import etree

from discrel.corpora.annotated import read_conllu
from discrel.corpora.raw import Passage, paragraphs
from discrel.corpora.text_files import LARGEST_XML, lines, xml_root
from discrel.errors import DiscrelError
from discrel.files.compression import stem
from discrel.files.sheets import open_sheet

# What TEI's editors and transcribers add to a text.
_EDITORIAL = "note fw del desc figure vocal kinesic incident bibl rdg speaker stage"
# Of the two readings in a <choice>, the one that the other corrects.
_SUPERSEDED = ("sic", "orig", "abbr")
_SOFT_HYPHEN = "\u00ad"

_GUTENBERG_EDGE = re.compile(r"\*{3} ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG", re.IGNORECASE)

_HTML_BLOCKS = ("br", "p", "div", "li", "blockquote", "td", "h1", "h2", "h3", "h4", "h5", "h6")
# A line break or a closing tag. Prose may well hold "<p>" or "a <b and c> d".
_HTML_TAG = re.compile(
    rf"<br\s*/?>|</(?:{'|'.join(_HTML_BLOCKS)}|a|b|i|u|em|strong|span|font|sup|sub|script|style)>",
    re.IGNORECASE,
)
_PARAGRAPH_BREAK = "\u2029"


def read_tei(path: Path) -> Iterator[Passage]:
    """Yield the paragraphs and speeches of a TEI file's body, without editorial matter."""
    for body in xml_root(path).iterfind(".//{*}body"):
        _remove_editorial_matter(body)
        _restore_spaces(body)
        for block in body.iter("{*}p", "{*}ab", "{*}u", "{*}seg"):
            if _is_paragraph(block):
                text = re.sub(rf"-?\s*{_SOFT_HYPHEN}\s*", "", "".join(block.itertext()))
                yield Passage(stem(path), " ".join(text.split()))


def _remove_editorial_matter(body: etree._Element) -> None:
    for name in _SUPERSEDED:
        for reading in body.findall(f".//{{*}}choice/{{*}}{name}"):
            reading.tag = "del"
    etree.strip_elements(body, *(f"{{*}}{name}" for name in _EDITORIAL.split()), with_tail=False)


def _restore_spaces(body: etree._Element) -> None:
    """Put white space where only the markup parts two words."""
    for gap in body.iter("{*}lb", "{*}pb", "{*}cb"):
        # A soft hyphen marks where a word goes on, in spite of the white space round it.
        gap.text = _SOFT_HYPHEN if gap.get("break") == "no" else " "
    for unit in body.iter("{*}s", "{*}l", "{*}item", "{*}cell"):
        unit.tail = f" {unit.tail or ''}"
        if " " not in "".join(unit.itertext()).strip():
            for token in unit.iter("{*}w", "{*}pc"):
                token.tail = "" if token.get("join") in ("right", "both") else " "


def _is_paragraph(block: etree._Element) -> bool:
    """Tell whether a block is read. A speech's segments are its paragraphs, if it has any."""
    name = etree.QName(block).localname
    if name == "u":
        return block.find("{*}seg") is None
    if name == "seg":
        return etree.QName(block.getparent()).localname == "u"
    return True


def read_json_lines(path: Path, *, encoding: str) -> Iterator[Passage]:
    """Yield the lines of each record's `text` as paragraphs, as WikiExtractor writes them."""
    for number, line in enumerate(lines(path, encoding, LARGEST_XML), start=1):
        if not line:
            continue
        try:
            record = json.loads(line)
            texts = html.unescape(record["text"]).splitlines()
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise DiscrelError(
                f'{path}, line {number}: not a JSON object with a string as "text".'
            ) from error
        doc = str(record.get("id", f"{stem(path)}:{number}"))
        yield from (Passage(doc, text) for text in texts if text)


def read_text_column(path: Path, *, encoding: str | None) -> Iterator[Passage]:
    """Yield the lines of each cell in a table's column `text` as paragraphs. Each row is a document."""
    for batch in open_sheet(path, ["text"], size=1_000, encoding=encoding).batches:
        rows = batch.reindex(columns=["doc", "id", "text"], fill_value="")
        for number, doc, row_id, text in rows.itertuples():
            name = doc or row_id or f"{stem(path)}:{number}"
            yield from (Passage(name, line) for line in html.unescape(text).splitlines() if line.strip())


def without_html(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Remove the tags that text from the web keeps. One that breaks a line ends a paragraph."""
    for passage in passages:
        if "<" not in passage.text or not _HTML_TAG.search(passage.text):
            yield passage
            continue
        # lxml takes no control character but a tab or a line's end.
        markup = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", passage.text)
        page = lxml.html.document_fromstring(f"<div>{markup}</div>")
        etree.strip_elements(page, "script", "style", with_tail=False)
        for block in page.iter(*_HTML_BLOCKS):
            block.text = _PARAGRAPH_BREAK + (block.text or "")
            block.tail = _PARAGRAPH_BREAK + (block.tail or "")
        texts = [text.strip() for text in page.text_content().split(_PARAGRAPH_BREAK) if text.strip()]
        for number, text in enumerate(texts, start=1):
            # Offsets into the text without its tags would not be those of the file.
            yield passage._replace(text=text, start=None, is_cut=passage.is_cut and number == len(texts))


def read_europarl_source(path: Path, *, encoding: str) -> Iterator[Passage]:
    """Yield the paragraphs of Europarl as Koehn publishes it, where a line with a tag ends one."""
    text = ("" if line.startswith("<") else line for line in lines(path, encoding))
    return paragraphs(stem(path), text, headings=False)


def read_conllu_text(path: Path) -> Iterator[Passage]:
    """Yield a treebank's paragraphs. If it marks no document or paragraph, each sentence stands alone."""
    for document in read_conllu(path).values():
        may_be_shuffled = document.name == stem(path) and not document.paragraph_starts
        if may_be_shuffled:
            for sentence in document.sentences:
                yield Passage(document.name, document.text(sentence), is_paragraph=False)
        else:
            yield from document.passages()


def read_numbered(path: Path, *, encoding: str) -> Iterator[Passage]:
    """Yield each line's sentence without its number. Such collections are shuffled, so each stands alone."""
    for line in lines(path, encoding):
        if line:
            yield Passage(stem(path), line.split("\t", 1)[-1], is_paragraph=False)


def read_gutenberg(path: Path, *, encoding: str) -> Iterator[Passage]:
    """Yield a book's paragraphs, without Project Gutenberg's licence or its underscores for italics."""
    is_in_book = False
    for edge, section in groupby(lines(path, encoding), _gutenberg_edge):
        if edge:
            is_in_book = edge == "START"
        elif is_in_book:
            yield from paragraphs(stem(path), (line.replace("_", "") for line in section))


def _gutenberg_edge(line: str) -> str | None:
    """Return "START" or "END" for the lines that enclose the book."""
    edge = _GUTENBERG_EDGE.match(line)
    return edge[1].upper() if edge else None
