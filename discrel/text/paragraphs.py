"""Find the paragraphs of plain text, as a stream. Each keeps its text as written, and its offset."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from discrel.text.normalise import CAPITAL, SMALL

# A longer run of lines is cut, so that a file without blank lines still streams.
LONGEST_PARAGRAPH = 100_000
# The layout is judged on this many lines.
OPENING_LINES = 50
# Nobody wraps text at a wider margin.
WIDEST_WRAP = 200
# Below this width, every line is as short as a heading.
NARROW = 55

# Short, with no punctuation at its end, and not cut off after an article or the like.
_HEADING = re.compile(r"[A-Z\d].{0,36}[^\W_]{4}")
_LIST_MARKER = re.compile(r"(?:[-–—*•◦▪‣·●■]|(?:\d{1,3}\.)+|\(?(?:\d{1,3}|[a-z])\))\s")
_SENTENCE_END = re.compile(r"""[.!?…]\s?["'’”“»«)]*$""")
# A word in lower case before the stop, since "Mrs. Moss" is no break.
_INNER_BREAK = re.compile(rf"""\b{SMALL}{{3,}}\s?[.!?]["”“»)]?\s+["“„«¿¡]?\s?{CAPITAL}""")


class Paragraph(NamedTuple):
    """A paragraph as written, without the white space round it."""

    text: str
    start: int
    """The number of characters before it."""
    is_cut: bool = False
    """It was too long, and goes on in the next. Its text then keeps the white space between the two."""


class _Line(NamedTuple):
    written: str
    stripped: str
    start: int


def find_paragraphs(lines: Iterable[str], *, by_line: bool | None, headings: bool) -> Iterator[Paragraph]:
    """Yield the paragraphs of `lines`, which keep their line endings. A giant line may come in pieces.

    A blank line or a list item starts a new paragraph, and with `by_line` every line does. If `by_line` is
    None, the opening lines decide. With `headings`, a heading in wrapped text is left out, and ends the
    paragraph before it.
    """
    numbered = _with_offsets(lines)
    opening = list(islice(numbered, OPENING_LINES))
    if by_line is None:
        by_line = _has_paragraph_per_line(opening)
    width = max((len(line.stripped) for line in opening), default=0)

    held: list[_Line] = []
    for line in chain(opening, numbered):
        width = max(width, len(line.stripped))
        is_new_line = bool(held) and held[-1].written.endswith(("\n", "\r"))
        if is_new_line and (by_line or not line.stripped or _parts_list(held, line.stripped, width)):
            yield from _joined(held)
            held = []
        elif is_new_line and headings and _ends_in_heading(held, line.stripped, width):
            yield from _joined(held[:-1])
            held = []
        elif held and line.start - held[0].start > LONGEST_PARAGRAPH:
            yield _cut_before(line, held)
            held = []
        if held or line.stripped:
            held.append(line)
    yield from _joined(held)


def _has_paragraph_per_line(lines: Sequence[_Line]) -> bool:
    """Tell whether lines end where sentences do, and hold several. Single sentences are running text."""
    neighbours = [
        (line.stripped, following.stripped)
        for line, following in pairwise(lines)
        if line.stripped and following.stripped
    ]
    texts = [line.stripped for line in lines if line.stripped]
    if not neighbours:
        return False
    width = max(map(len, texts))
    has_blank_lines = len(neighbours) < len(texts) - 1
    if has_blank_lines and len(neighbours) < 5 and width <= WIDEST_WRAP:
        # So few wrapped lines may all end with a sentence by chance.
        return False

    wrapped = [line for line, following in neighbours if _is_wrapped(line, following, width)]
    with_several_sentences = [text for text in texts if _INNER_BREAK.search(text)]
    return len(wrapped) < len(neighbours) / 4 and len(with_several_sentences) >= len(texts) / 10


def _with_offsets(lines: Iterable[str]) -> Iterator[_Line]:
    start = 0
    for line in lines:
        yield _Line(line, line.strip(), start)
        start += len(line)


def _joined(lines: Sequence[_Line]) -> Iterator[Paragraph]:
    """Yield the paragraph that the lines make, if there are any."""
    if lines:
        text = "".join(line.written for line in lines)
        yield Paragraph(text.strip(), lines[0].start + len(_indent(text)))


def _cut_before(following: _Line, lines: Sequence[_Line]) -> Paragraph:
    text = "".join(line.written for line in lines) + _indent(following.written)
    return Paragraph(text.lstrip(), lines[0].start + len(_indent(text)), is_cut=True)


def _indent(text: str) -> str:
    return text.removesuffix(text.lstrip())


def _ends_sentence(line: str) -> bool:
    return _SENTENCE_END.search(line[-8:]) is not None


def _ends_early(line: str, following: str, width: int) -> bool:
    """Tell whether the next word would have fitted easily. Proportional type has an uneven margin."""
    next_word = following.partition(" ")[0]
    return len(line) + len(next_word) < 0.8 * min(width, WIDEST_WRAP)


def _is_wrapped(line: str, following: str, width: int) -> bool:
    """Tell whether a line breaks off in the middle of a sentence."""
    if len(line) > WIDEST_WRAP or _ends_sentence(line):
        return False
    return following[0].islower() or not _ends_early(line, following, width)


def _parts_list(held: Sequence[_Line], line: str, width: int) -> bool:
    """Tell whether `line` opens a list item, or is the first line after a list."""
    previous = held[-1].stripped
    is_in_item = _LIST_MARKER.match(held[0].stripped) is not None
    ends_early = _ends_early(previous, line, width)
    if not _LIST_MARKER.match(line):
        return is_in_item and ends_early and line[0].isupper()
    if _ends_sentence(previous):
        # The turns of a dialogue are running text.
        return line[0] not in "–—"
    return is_in_item or ends_early or previous.endswith((":", ";"))


def _ends_in_heading(held: Sequence[_Line], line: str, width: int) -> bool:
    """Tell whether the last line that is held is a heading, above `line`."""
    heading = held[-1].stripped
    if not line[0].isupper() or not _HEADING.fullmatch(heading):
        return False
    if len(held) > 1 and not held[-2].stripped.endswith((".", "?", "!", '"')):
        return False
    if width < NARROW and " " in heading:
        return len(heading) + len(line.split()[0]) < width
    return True
