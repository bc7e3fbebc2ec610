"""One spelling for typography and spacing, so that neither betrays where a span came from."""

import re
import unicodedata

# A pattern runs only on text that has one of its signs, which is far quicker to find out.
_TYPOGRAPHY = [
    (signs, re.compile(pattern or f"[{signs}]"), replacement)
    for signs, pattern, replacement in [
        ("’‘ʼ`", "", "'"),
        # Guillemets that point inward, as in German books.
        ("»", r"(?<![^\s(])»(\w[^«»]*)(?<!\s)«(?!\w)", r'"\1"'),
        ("«»“”„", r"«\s*|(?<!\s)\s+»|[»“”„]", '"'),
        ("\u00ad\u200b\ufeff", "", ""),
        ("‐‑", "", "-"),
        ("…", "", "..."),
        ("œ", "", "oe"),
        ("Œ", "", "Oe"),
        ("—–-", r"[—–]\s|\s[—–]|—|--+|\s-\s", " – "),
        # The number of a footnote, as text from a PDF has it.
        (".!?", r"([.!?])(?<=[a-zé]{3}.)[\d¹²³⁰-⁹]{1,3}(?= [A-ZÀ-Þ])", r"\1"),
        ("[", r"\[[\d\s,–-]+\]", ""),
    ]
]
_SINGLE_QUOTED = re.compile(r"'(?<![^ (]')(?=[^\W\d])((?:[^']|(?<=\w)'(?=\w))+)(?<! )'(?!\w)")
_SENTENCE_BREAK = re.compile(r"[.!?] [A-ZÀ-Þ]")
_LOOSE_SPACE = re.compile(r" (?=[,;:!?)\]%]|\.(?!\d))|(?<=[(\[]) ")
_LOOSE_ELISION = re.compile(r"' (?:(?<=\b[cdjlmnstCDJLMNST]' )|(?<=[qQ]u' ))")
_SPAN_EDGES = " ,;:.!?–-*•/"
_WORD = re.compile(r"\b(?:[cdjlmnst]|\w*qu)'|\w+(?:['-]\w+)*")
_NOT_LETTERS = re.compile(r"[\W\d_]+")


def normalise(text: str) -> str:
    """Running text with plain quotes, single spaces and no numeric citations."""
    text = unicodedata.normalize("NFC", text)
    for signs, pattern, replacement in _TYPOGRAPHY:
        if any(map(text.__contains__, signs)):
            text = pattern.sub(replacement, text)
    text = _LOOSE_ELISION.sub("'", _LOOSE_SPACE.sub("", " ".join(text.split())))
    return _SINGLE_QUOTED.sub(_double_quoted, text)


def _double_quoted(quotation: re.Match[str]) -> str:
    """Once it is cut into sentences, a quotation's single marks could not be told from apostrophes."""
    return f'"{quotation[1]}"' if _SENTENCE_BREAK.search(quotation[1]) else quotation[0]


def normalise_span(text: str) -> str:
    """An argument as it is stored: no quotes, no punctuation at its edges, and always a capital."""
    span = normalise(normalise(text).replace('"', "")).strip(_SPAN_EDGES)
    if span.count("(") != span.count(")"):
        span = normalise(span.replace("(", " ").replace(")", " ")).strip(_SPAN_EDGES)
    return span[:1].upper() + span[1:]


def words(text: str) -> list[str]:
    """Lower-case words, with French elisions apart and no punctuation."""
    return _WORD.findall(text.lower())


def letters(text: str) -> str:
    """Only the letters, in lower case: equal for two copies of a sentence, however each is tokenised."""
    return _NOT_LETTERS.sub("", text.lower().replace("œ", "oe"))
