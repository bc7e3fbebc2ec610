"""A file of raw text as lines or as XML, in bounded memory."""

from collections.abc import Iterator
from io import TextIOWrapper
from pathlib import Path

from lxml import etree

from discrel.errors import DiscrelError
from discrel.files.compression import opened

LONGEST_LINE = 100_000
LARGEST_XML = 200_000_000


def lines(path: Path, encoding: str, longest: int | None = None) -> Iterator[str]:
    """Yield the `written_lines` without the white space at their edges."""
    return (line.strip() for line in written_lines(path, encoding, longest))


def written_lines(path: Path, encoding: str, longest: int | None = None) -> Iterator[str]:
    """Yield the lines with their ends, so that together they are the decoded file.

    A line of over `longest` characters comes in pieces, each of which ends with a sentence, or else a word.
    """
    try:
        with opened(path) as binary, TextIOWrapper(binary, encoding, newline="") as file:
            yield from _pieces(file, longest or LONGEST_LINE)
    except UnicodeError as error:
        raise DiscrelError(
            f"{path} is not {encoding.removesuffix('-sig')} text ({error}). "
            "Save it as UTF-8, or name its encoding, such as cp1252 or utf-16."
        ) from error


def xml_root(path: Path) -> etree._Element:
    """Parse the whole file, and return its root element."""
    with opened(path) as file:
        content = file.read(LARGEST_XML + 1)
    if len(content) > LARGEST_XML:
        raise DiscrelError(f"{path} is XML of over {LARGEST_XML // 10**6} MB. Split it, or save it as text.")
    try:
        return etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise DiscrelError(f"{path} is not well-formed XML: {error}") from error


def _pieces(file: TextIOWrapper, longest: int) -> Iterator[str]:
    carried = ""
    while True:
        piece = file.readline(longest)
        line = carried + piece
        if not line:
            return
        if "\0" in line:
            raise UnicodeError("it holds a NUL byte")
        goes_on = len(piece) == longest and not piece.endswith(("\r", "\n"))
        end = _last_break(line, len(carried)) if goes_on else len(line)
        yield line[:end]
        carried = line[end:]


def _last_break(line: str, start: int) -> int:
    """Return where the last sentence after `start` ends, or else the last word, or else the line."""
    for separator in (". ", " "):
        position = line.rfind(separator, start)
        if position >= 0:
            return position + 1
    return len(line)
