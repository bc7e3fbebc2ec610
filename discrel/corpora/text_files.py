"""A file of raw text as lines or as XML, compressed or not, in bounded memory."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from lxml import etree

from discrel.errors import DiscrelError

LONGEST_LINE = 100_000
LARGEST_XML = 200_000_000
COMPRESSIONS: dict[str, Any] = {".gz": gzip, ".bz2": bz2, ".xz": lzma}


def uncompressed_name(path: Path) -> str:
    return path.stem if path.suffix.lower() in COMPRESSIONS else path.name


def stem(path: Path) -> str:
    return Path(uncompressed_name(path)).stem


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    compression = COMPRESSIONS.get(path.suffix.lower())
    with compression.open(path) if compression else path.open("rb") as file:
        try:
            yield file
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            kind = compression.__name__ if compression else "readable"
            raise DiscrelError(f"{path} is not a whole {kind} file: {error}") from error


def lines(path: Path, encoding: str, longest: int = 0) -> Iterator[str]:
    """Stripped lines. A giant one comes in pieces, each of which ends with a sentence, or else a word."""
    longest = longest or LONGEST_LINE
    try:
        with opened(path) as binary, TextIOWrapper(binary, encoding) as file:
            rest = ""
            while line := rest + (piece := file.readline(longest)):
                if "\0" in line:
                    raise UnicodeError("it holds a NUL byte")
                end = len(line)
                if len(piece) == longest and piece[-1] != "\n":
                    end = line.rfind(". ", len(rest)) + 1 or line.rfind(" ", len(rest)) + 1 or end
                yield line[:end].strip()
                rest = line[end:]
    except UnicodeError as error:
        raise DiscrelError(
            f"{path} is not {encoding.removesuffix('-sig')} text ({error}). "
            "Save it as UTF-8, or name its encoding, such as cp1252 or utf-16."
        ) from error


def xml_root(path: Path) -> etree._Element:
    with opened(path) as file:
        content = file.read(LARGEST_XML + 1)
    if len(content) > LARGEST_XML:
        raise DiscrelError(f"{path} is XML of over {LARGEST_XML // 10**6} MB. Split it, or save it as text.")
    try:
        return etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise DiscrelError(f"{path} is not well-formed XML: {error}") from error
