"""One spelling for typography and spacing, so that neither betrays where a span came from."""

import re
import unicodedata

from discrel.text.rewriting import Rewrite, rewritten

# Character classes for the Latin, Greek, Cyrillic and Armenian scripts. Python's `re` has none for case.
_LETTERS = [chr(code) for code in [*range(0x590), *range(0x1E00, 0x2000)]]
CAPITAL = f"[{''.join(filter(str.isupper, _LETTERS))}]"
SMALL = f"[{''.join(filter(str.islower, _LETTERS))}]"

# The numbers of footnotes, as text from a PDF has them: "stages.7,8 However".
_NOTE = r"[\d¹²³⁰⁴-⁹]{1,3}"
_FOOTNOTES = re.compile(
    rf"""([.!?](?:(?<={SMALL}{{3}}.)|(?<=[")].))"?){_NOTE}(?:[,–-] ?{_NOTE})*"""
    rf"""(?=\s[\s–"]*{CAPITAL}|\s*$)"""
)
_SPACES = " \n\r\t\u00a0\u2009\u202f"
_DASH_SIGNS = ("—", "–", "--", *(f"{space}-" for space in _SPACES))
_TYPOGRAPHY = [
    Rewrite(re.compile("[’‘ʼ`]"), "'", "’‘ʼ`"),
    # Guillemets that point inward, as in German books.
    Rewrite(re.compile(r"(?<![^\s(])»(\w[^«»]*)(?<!\s)«(?!\w)"), r'"\1"', "»"),
    Rewrite(re.compile(r"«\s*|(?<!\s)\s+»|[»“”„]"), '"', "«»“”„"),
    Rewrite(re.compile("[\u00ad\u200b\ufeff]"), "", "\u00ad\u200b\ufeff"),
    Rewrite(re.compile("[‐‑]"), "-", "‐‑"),
    Rewrite(re.compile("…"), "...", "…"),
    Rewrite(re.compile("œ"), "oe", "œ"),
    Rewrite(re.compile("Œ"), "Oe", "Œ"),
    Rewrite(re.compile(rf"[—–]\s|\s[—–]|—|--+|[{_SPACES}]-\s"), " – ", _DASH_SIGNS),
    Rewrite(_FOOTNOTES, r"\1", ".!?"),
    # Numeric citations.
    Rewrite(re.compile(r"\[[\d\s,–-]+\]"), "", "["),
]

_SINGLE_QUOTED = re.compile(r"'(?<![^ (]')(?=[^\W\d])((?:[^']|(?<=\w)'(?=\w))+)(?<! )'(?!\w)")
_SENTENCE_BREAK = re.compile(rf"[.!?] {CAPITAL}")


def _double_quoted(quotation: re.Match[str]) -> str:
    """Put several sentences in double quotes. Cut apart, their single ones would look like apostrophes."""
    return f'"{quotation[1]}"' if _SENTENCE_BREAK.search(quotation[1]) else quotation[0]


# These expect single spaces.
_PUNCTUATION = [
    # The spaces that a tokeniser leaves round punctuation, and after a French elision.
    Rewrite(re.compile(r" (?=[,;:!?)\]%]|\.(?!\d))"), ""),
    Rewrite(re.compile(r"([(\[]) "), r"\1", ("( ", "[ ")),
    Rewrite(re.compile(r"' (?:(?<=\b[cdjlmnstCDJLMNST]' )|(?<=[qQ]u' ))"), "'"),
    Rewrite(_SINGLE_QUOTED, _double_quoted),
]

# All that `normalise` does, for tracing. It composes accents and collapses spaces in quicker ways.
NORMALISATION = [
    Rewrite(
        re.compile(r"(?s).[^\x00-\x7f\s]+|[^\x00-\x7f]"), lambda run: unicodedata.normalize("NFC", run[0])
    ),
    *_TYPOGRAPHY,
    Rewrite(re.compile(r"\s{2,}|[^\S ]"), " "),
    Rewrite(re.compile(r"^ | $"), ""),
    *_PUNCTUATION,
]

_SPAN_EDGES = " ,;:.!?¿¡–-*•/"
_WORD = re.compile(r"\b(?:[cdjlmnst]|\w*qu)'|\w+(?:['-]\w+)*")
_NOT_LETTERS = re.compile(r"[\W\d_]+")


def normalise(text: str) -> str:
    """Return running text with plain quotes, single spaces and no numeric citations."""
    text = rewritten(unicodedata.normalize("NFC", text), _TYPOGRAPHY)
    return rewritten(" ".join(text.split()), _PUNCTUATION)


def normalise_span(text: str) -> str:
    """Return an argument as it is stored: with a capital, no quotes, and no punctuation at its edges."""
    span = normalise(normalise(text).replace('"', "")).strip(_SPAN_EDGES)
    if span.count("(") != span.count(")"):
        span = normalise(span.replace("(", " ").replace(")", " ")).strip(_SPAN_EDGES)
    return span[:1].upper() + span[1:]


def words(text: str) -> list[str]:
    """Return the words in lower case, with French elisions apart and no punctuation."""
    return _WORD.findall(text.lower())


def letters(text: str) -> str:
    """Return only the letters, in lower case. Two copies of a sentence share them, however tokenised."""
    return _NOT_LETTERS.sub("", text.lower().replace("œ", "oe"))
