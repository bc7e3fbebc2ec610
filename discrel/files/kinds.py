"""What kind of file a path is. No other module decides that.

The suffix decides. Where one suffix covers several formats, the signature that the file declares at its start
tells them apart: its root element, its header or its keys. Anything else is refused by name.
"""

import re
from enum import Enum
from pathlib import Path

from discrel.errors import DiscrelError
from discrel.files.compression import opened, uncompressed_name
from discrel.languages import LANGUAGES


class Kind(Enum):
    """A format that discrel reads. Its value names it in a message."""

    DELIMITED = "a table"
    WORKBOOK = "a workbook"
    PARQUET = "a Parquet table"
    JSON_TABLE = "a table in JSON Lines"
    RELS = "a DISRPT file of relations"

    PLAIN_TEXT = "plain text"
    GUTENBERG = "a book of Project Gutenberg"
    NUMBERED = "numbered sentences"
    JSON_TEXT = "text in JSON Lines"
    WIKIEXTRACTOR = "WikiExtractor's output"
    GIGAWORD = "Gigaword's SGML"
    EUROPARL = "a source file of Europarl"
    CONLLU = "CoNLL-U"
    TEI = "TEI"
    CONCODISCO = "Europarl-ConcoDisco"
    ASSEMBLEE = "a sitting of the Assemblée nationale"

    @property
    def is_table(self) -> bool:
        """Tell whether it has rows and named columns."""
        return self in _TABLE_SUFFIXES.values()


# The header of a table must be among this many first rows.
DEEPEST_HEADER = 50
# How much of a file's start is searched for a signature.
OPENING_BYTES = 100_000
OPENING_LINES = 200
SPLITS = ("train", "dev", "test")

_TABLE_SUFFIXES = {
    ".csv": Kind.DELIMITED,
    ".tsv": Kind.DELIMITED,
    ".txt": Kind.DELIMITED,
    ".xlsx": Kind.WORKBOOK,
    ".parquet": Kind.PARQUET,
    ".jsonl": Kind.JSON_TABLE,
    ".ndjson": Kind.JSON_TABLE,
    ".json": Kind.JSON_TABLE,
    ".rels": Kind.RELS,
}
_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_XML_SUFFIXES = (".xml", ".tei")
# The halves of a parallel corpus end in their language's code.
_TEXT_SUFFIXES = ("", ".txt", ".text", *(f".{code}" for code in LANGUAGES))

_XML_ROOTS = {
    "TEI": Kind.TEI,
    "TEI.2": Kind.TEI,
    "teiCorpus": Kind.TEI,
    "teiCorpus.2": Kind.TEI,
    "DOCUMENT": Kind.CONCODISCO,
    "compteRendu": Kind.ASSEMBLEE,
}
# The first element, after any declaration, comment or document type.
_ROOT_ELEMENT = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)*+<(?:\w+:)?(?P<name>[A-Za-z][\w.-]*)[\s>/]",
    re.DOTALL | re.IGNORECASE,
)
# What text from the web may start with. Its reader removes these.
_TAGS_IN_TEXT = ("p", "br", "blockquote", "a", "b", "i", "u", "em", "strong", "span", "font")
_SIGNATURE_LINES = {
    Kind.CONLLU: r"^1(\t[^\t\n]*){9}$",
    Kind.GIGAWORD: r"^<DOC id=",
    Kind.WIKIEXTRACTOR: r"^<doc id=",
    Kind.EUROPARL: r"^<(CHAPTER|SPEAKER) ID=",
    Kind.GUTENBERG: r"(?i)^\*{3} ?START OF TH(E|IS) PROJECT GUTENBERG",
}
_JSON_LINE = re.compile(r'\s*\{[ \t]*"')
_ANY_JSON = re.compile(r'\s*(\{\s*"|\[\s*(\{|\[?\s*"))')
# A spreadsheet may have quoted the number, or given it a decimal point.
_NUMBERED_SENTENCE = re.compile(r'"?\d+(\.0)?"?\t[^\t]+\t*')
# Three cells or more between tabs, or an id before a comma or a semicolon.
_ROW_OF_CELLS = re.compile(r'\t*[^\t]+\t+[^\t]+\t+[^\t]|"?\d+"?[,;]["A-Za-z]')
# Two names or more, with nothing but a delimiter between them. R and pandas leave the first one empty.
_NAME = r'"?[A-Za-z_](?:[\w.-]*\w)?"?'
_BARE_HEADER = re.compile(rf'(?:{_NAME}|""|)(?:(?P<delimiter>[\t,;]){_NAME})+')

# Formats that are mistaken for text: their suffixes, and the bytes that they start with.
_DOCUMENTS = {
    "a PDF": ((".pdf",), b"%PDF"),
    "an RTF": ((".rtf",), b"{\\rtf"),
    "a Word": ((".doc", ".docx"), b"\xd0\xcf\x11\xe0"),
    "a zip or OpenDocument": ((".odt", ".epub", ".zip"), b"PK\x03\x04"),
    "an HTML": ((".html", ".htm", ".xhtml"), b"<!DOCTYPE html"),
}


def kind_of(path: Path) -> Kind:
    """Return the kind of a file that may be a table or raw text, or refuse it by name."""
    suffix = _suffix(path)
    if suffix in (".csv", ".xlsx", ".parquet", ".rels"):
        return _TABLE_SUFFIXES[suffix]
    if suffix == ".conllu":
        return Kind.CONLLU
    if suffix in (".xls", ".xlsm", ".ods", ".numbers"):
        raise DiscrelError(f"{path} is a spreadsheet that discrel does not read. Save it as .xlsx or .csv.")

    with opened(path) as file:
        start = file.read(OPENING_BYTES)
    _refuse_documents(path, start)
    # Every signature is ASCII in every encoding that a file may have, once UTF-16's zeros are gone.
    opening = re.sub(r"\r\n?", "\n", start.replace(b"\0", b"").decode("ascii", "ignore"))
    lines = [line.strip(" ") for line in opening.split("\n")[:OPENING_LINES] if line.strip()]

    if suffix == ".tsv":
        has_no_header = bool(lines) and all(_NUMBERED_SENTENCE.fullmatch(line) for line in lines[:2])
        return Kind.NUMBERED if has_no_header else Kind.DELIMITED
    if suffix in _JSON_SUFFIXES or _ANY_JSON.match(opening):
        return _json_kind(path, opening)
    return _declared_kind(path, opening, lines) or _undeclared_kind(path, lines)


def table_kind(path: Path) -> Kind:
    """Return the kind of a file that is given as a table, or refuse it by name."""
    if not path.is_file():
        raise DiscrelError(f"Not a file: {path}")
    suffix = _suffix(path)
    if suffix in _TABLE_SUFFIXES and suffix != ".json":
        return _TABLE_SUFFIXES[suffix]
    if suffix in (".json", *_TEXT_SUFFIXES):
        kind = kind_of(path)
        if kind.is_table:
            return kind
    suffixes = sorted(_TABLE_SUFFIXES.keys() - {".json"})
    raise DiscrelError(f"{path} is not a table: it must end in one of {', '.join(suffixes)}.")


def files_in(path: Path) -> list[Path]:
    """List a folder's files at any depth, without the hidden ones. A file stands for itself."""
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise DiscrelError(f"Not a file or folder: {path}")
    files = [file for file in sorted(path.rglob("*")) if file.is_file() and _is_shown(file.relative_to(path))]
    if not files:
        raise DiscrelError(f"The folder {path} holds no file.")
    return files


def files_with_splits(path: Path) -> dict[Path, str | None]:
    """List the files to read for a path, each with its split. Only those of a DISRPT folder have one.

    A folder with a `.rels` file is a DISRPT corpus, whose other files only accompany the `.rels` ones.
    """
    rels_files = [file for file in path.glob("*.rels") if _is_shown(file.relative_to(path))]
    if not rels_files:
        return dict.fromkeys(files_in(path))

    files: dict[Path, str | None] = {}
    corpora = set()
    for split in SPLITS:
        for file in rels_files:
            name = re.fullmatch(rf"(?P<corpus>.+)[_.-]{split}", file.stem)
            if name:
                files[file] = split
                corpora.add(name["corpus"])
    if len(corpora) != 1:
        raise DiscrelError(
            f"The folder {path} must hold one DISRPT corpus, in files named NAME_train.rels, NAME_dev.rels "
            f"or NAME_test.rels. It has {', '.join(sorted(corpora)) or 'none'}."
        )
    return files


def _is_shown(relative: Path) -> bool:
    # Excel and Word keep a lock file, which starts with ~$, beside an open document.
    return not any(part.startswith((".", "~$")) for part in relative.parts)


def _suffix(path: Path) -> str:
    """Return the suffix that names the format. A number, as in `news.2020`, names none."""
    suffix = Path(uncompressed_name(path)).suffix.lower()
    return suffix if re.fullmatch(r"\.\d*[a-z][a-z\d]*", suffix) else ""


def _refuse_documents(path: Path, start: bytes) -> None:
    by_suffix = [name for name, (suffixes, _) in _DOCUMENTS.items() if _suffix(path) in suffixes]
    by_start = [name for name, (_, signature) in _DOCUMENTS.items() if start.startswith(signature)]
    names = by_suffix + by_start
    if names:
        raise DiscrelError(f"{path} is {names[0]} file. Export its content as plain text, and use that.")


def _json_kind(path: Path, opening: str) -> Kind:
    if opening.strip() and not _JSON_LINE.match(opening):
        raise DiscrelError(
            f"{path} is not JSON Lines, the only JSON that discrel reads. "
            "Save it with one object on each line, or as CSV."
        )
    keys = set(re.findall(r'"(\w+)"\s*:', opening.lower()))
    is_text = "text" in keys and not keys >= {"left", "right"}
    return Kind.JSON_TEXT if is_text else Kind.JSON_TABLE


def _declared_kind(path: Path, opening: str, lines: list[str]) -> Kind | None:
    """Return the kind that the file's root element or a line of its own names, if there is one."""
    root = _ROOT_ELEMENT.match(opening)
    if root and root["name"] in _XML_ROOTS:
        return _XML_ROOTS[root["name"]]
    if _names_both_spans(lines):
        return Kind.DELIMITED
    for kind, signature in _SIGNATURE_LINES.items():
        if any(re.match(signature, line) for line in lines):
            return kind
    if (root and _is_markup(root["name"], opening)) or _suffix(path) in _XML_SUFFIXES:
        found = f"markup that starts with <{root['name']}>" if root else "XML with no root element"
        raise DiscrelError(
            f"{path} is {found}. discrel reads no HTML, and of XML only TEI, Europarl-ConcoDisco and the "
            "Assemblée nationale's. Export its content as plain text, and use that."
        )
    return None


def _is_markup(first_element: str, opening: str) -> bool:
    """Tell whether a file that starts with this element is markup, and not text with a few tags."""
    if re.match(r"\s*<[?!]", opening):
        return True
    # A corpus may also start with a placeholder such as <unk>, which is never closed.
    return first_element.lower() not in _TAGS_IN_TEXT and re.search(r"</[\w:]+>", opening) is not None


def _undeclared_kind(path: Path, lines: list[str]) -> Kind:
    """Return the kind of a file with no markup, which only a suffix of plain text allows."""
    suffix = _suffix(path)
    if suffix not in _TEXT_SUFFIXES:
        raise DiscrelError(
            f"{path} ends in {suffix}, which discrel does not read. "
            "If it is plain text, add .txt to its name."
        )
    if _has_columns(lines):
        return Kind.DELIMITED
    numbered = sum(1 for line in lines if _NUMBERED_SENTENCE.fullmatch(line))
    if numbered > 1 and numbered > len(lines) / 2:
        return Kind.NUMBERED
    return Kind.PLAIN_TEXT


def _names_both_spans(lines: list[str]) -> bool:
    for line in lines[:DEEPEST_HEADER]:
        names = {cell.strip(' "') for cell in re.split(r"[\t,;]", line.lower())}
        # Prose may say "up, left, right, and down."
        is_prose = ", " in line and any(" " in name for name in names)
        if names >= {"left", "right"} and not is_prose:
            return True
    return False


def _has_columns(lines: list[str]) -> bool:
    """Tell whether the first line is a header, or most lines are rows of cells."""
    if len(lines) < 2:
        return False
    header = _BARE_HEADER.fullmatch(lines[0].strip())
    if header and header["delimiter"] in lines[1]:
        return True
    rows = sum(1 for line in lines if _ROW_OF_CELLS.match(line))
    return rows > len(lines) / 2
