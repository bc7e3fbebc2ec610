"""The whole content of a table's file, as bytes or as text."""

from collections.abc import Sequence
from pathlib import Path

import chardet

from discrel.errors import DiscrelError
from discrel.files.compression import opened

LARGEST_FILE = 1_000_000_000
# What spreadsheet programs write in Western Europe.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman"]

# A row's number in its file, and its cells.
Row = tuple[int, Sequence[object]]


def read_content(path: Path) -> bytes:
    """Return the file's uncompressed bytes, unless there are too many to hold."""
    if path.stat().st_size <= LARGEST_FILE:
        with opened(path) as file:
            content = file.read(LARGEST_FILE + 1)
        if len(content) <= LARGEST_FILE:
            return content
    raise DiscrelError(
        f"{path} is over {LARGEST_FILE // 10**9} GB. Split it, or mine fewer examples, with --size."
    )


def decoded(path: Path, encoding: str | None = None) -> str:
    """Return the file's text. Unless `encoding` is given, chardet chooses among `ENCODINGS`."""
    content = read_content(path)
    # chardet weighs only the start of what it gets, and lines of ASCII tell it nothing.
    evidence = b"".join(line for line in content.splitlines(keepends=True) if not line.isascii())
    chosen = encoding or chardet.detect(evidence, include_encodings=ENCODINGS)["encoding"]
    expected = encoding or "UTF-8, UTF-16, Windows-1252 or Mac Roman"
    refusal = f"{path} is not text in {expected}. Save it as 'CSV UTF-8'."
    if chosen is None:
        raise DiscrelError(refusal)
    try:
        text = content.decode(chosen)
    except UnicodeError as error:
        raise DiscrelError(refusal) from error
    if "\0" in text:
        raise DiscrelError(refusal)
    return text
