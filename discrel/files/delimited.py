"""The rows of a CSV or TSV file, whose header may stand below a title."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from discrel.errors import DiscrelError
from discrel.files.content import LARGEST_FILE, Row
from discrel.files.kinds import DEEPEST_HEADER
from discrel.files.writing import as_written

# The tab comes first, so that a comma stays text in a table of one column.
DELIMITERS = "\t,;"

_QUOTED_BETWEEN_TABS = re.compile(r'(?<![^\t\r\n])"(?:[^"\t]|"")*+"(?![^\t\r\n])')
_QUOTED_CELL = re.compile(r'(?<![^\t,;\r\n])"(?:[^"]|"")*+"(?![^\t,;\r\n])')
_QUOTED_BY_R = re.compile(r'(?<![^\t,;\r\n])"(?:\\"|[^"])*+"(?![^\t,;\r\n])')
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def delimited_readings(path: Path, text: str) -> Iterator[Iterator[Row]]:
    """Yield a reading for each of the first lines and each delimiter, with that line as its header."""
    # A cell may hold a whole document.
    csv.field_size_limit(LARGEST_FILE)
    if _is_quoted_by_r(text):
        text = text.replace('\\"', '""')
    for number, line in enumerate(islice(lines_of(text), DEEPEST_HEADER), start=1):
        for delimiter in DELIMITERS:
            yield _rows(path, text, (number, line), delimiter)


def lines_of(text: str) -> Iterator[str]:
    """Yield the lines with their ends. A list of them would take several times the text's memory."""
    return (line[0] for line in _LINE.finditer(text))


def _is_quoted_by_r(text: str) -> bool:
    """Tell whether only R's way of quoting, with a backslash before an inner quote, explains every quote."""
    return '\\"' in text and '"' not in _QUOTED_BY_R.sub("", text) and '"' in _QUOTED_CELL.sub("", text)


def _rows(path: Path, text: str, header: tuple[int, str], delimiter: str) -> Iterator[Row]:
    header_number, header_line = header
    names = next(csv.reader([header_line], delimiter=delimiter, skipinitialspace=True))
    yield header_number, [as_written(name.strip()) for name in names]

    # A spreadsheet quotes a whole cell or none. Any other quote among tabs is a script's plain text.
    quotes_are_text = delimiter == "\t" and '"' in _QUOTED_BETWEEN_TABS.sub("", text)
    reader = csv.reader(
        islice(lines_of(text), header_number, None),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if quotes_are_text else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    number = header_number + 1
    try:
        for cells in reader:
            yield number, [as_written(cell.strip()) for cell in cells]
            number = header_number + reader.line_num + 1
    except csv.Error as error:
        raise DiscrelError(f"{path}, line {number}: {error}. Is a quote missing, or not doubled?") from error
