"""Cut a paragraph into sentences. sentencex proposes the breaks, and a language's file corrects them."""

import re
from dataclasses import dataclass
from itertools import pairwise

import sentencex

from discrel.text.normalise import CAPITAL, NORMALISATION, SMALL, normalise
from discrel.text.rewriting import Rewrite, Span, rewritten, traced

# sentencex never breaks inside these, but a span must hold one sentence even in a long quotation.
_ENCLOSING = re.compile(r"""["()\[\]{}<>‹›‚「」『』]|'(?:(?<!\w')|(?!\w))""")
# In German, sentencex never breaks before a digit. So it is shown a capital in the digit's place,
# unless that would pass for an initial, as in "(see Fig. 2)."
_STOP_AND_DIGIT = re.compile(r"""\. \d(?![)\]"']*\.)""")
_FULL_STOP = re.compile(r"""\.["')]* """)
# The dash of a speaker's turn, a bullet, or "a)".
_MARKER = r"[-–*•◦▪‣·●■]|\(?(?:\d{1,2}|[a-z])\)"
# What follows a break: perhaps a marker, then any opening marks, and a letter or digit.
_OPENING = re.compile(rf"""(?:(?:{_MARKER}) )?(?P<marks>["'(¿¡]*)(?P<first>\w)""")
_LONGEST_ABBREVIATION = 12
_LIST_NUMBER = re.compile(r"(?:\d{1,3}\.)+")

HYPHEN_AT_LINE_END = re.compile(r"([-\u00ad‐])(?<=[^\W\d_].)[^\S\r\n]*[\r\n]\s*(?=[^\W\d_])")

_EMOJI = "[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff][\ufe0f\u200d]*"
_EMOTICON = r"(?:[:;=]['-]?(?:[()]+|[DPpO/|*])|[xX]D|</?3|\^_?\^)(?!\S)"
# An emoji after a sentence belongs to neither that one nor the next.
_EMOJI_AFTER_STOP = Rewrite(
    re.compile(rf"""([.!?…]["”»)]?)(?:\s*(?:{_EMOJI}|{_EMOTICON}))+\s*"""),
    r"\1 ",
)
_EMOJI_AFTER_WORD = re.compile(rf"{_EMOJI}(?:\s?{_EMOJI}){{0,20}}\s+(?={CAPITAL})")


def _with_space(stop: re.Match[str]) -> str:
    """Add the space that "neck.The" lacks, unless the stop is inside an address or a dotted name."""
    before = stop.string[max(stop.start() - 40, 0) : stop.start()].rpartition(" ")[2]
    return stop[0] if re.search("[./@]", before) else f"{stop[0]} "


_MISSING_SPACE = Rewrite(
    re.compile(rf"[.!?](?={CAPITAL}{SMALL}*[ ,'])(?:(?<={SMALL}{{2}}.)|(?<=\).))"),
    _with_space,
)


@dataclass(frozen=True)
class Splitter:
    """The sentence splitter of one language. It takes a paragraph as written, hard-wrapped or not.

    The patterns are those of the language's file, which the guide explains.
    """

    rules: str
    """The code of the language whose rules sentencex applies."""
    abbreviations: re.Pattern[str]
    final_abbreviations: re.Pattern[str]
    not_abbreviations: re.Pattern[str]
    openers: re.Pattern[str]
    """The words that have a capital only at the start of a sentence, in lower case."""
    attributions: re.Pattern[str]
    after_suspended_hyphen: re.Pattern[str]

    def __call__(self, paragraph: str) -> list[str]:
        """Return the sentences, normalised."""
        text = normalise(rewritten(paragraph, self._repairs()))
        text = rewritten(text, [_MISSING_SPACE])
        return [text[start:end] for start, end in self._sentence_spans(text)]

    def spans(self, paragraph: str) -> list[Span]:
        """Return the start and end in `paragraph` of each sentence that a call returns."""
        text, origins = traced(paragraph, [*self._repairs(), *NORMALISATION, _MISSING_SPACE])
        return [(origins[start][0], origins[end - 1][1]) for start, end in self._sentence_spans(text)]

    def _repairs(self) -> list[Rewrite]:
        return [
            Rewrite(HYPHEN_AT_LINE_END, self._rejoined, "\r\n"),
            _EMOJI_AFTER_STOP,
            Rewrite(_EMOJI_AFTER_WORD, self._emoji_as_stop),
        ]

    def _rejoined(self, hyphen: re.Match[str]) -> str:
        """Return what a hyphen at a line's end stands for, as in "Ein- und", "spo-ken" or "Anglo-Saxon"."""
        if self.after_suspended_hyphen.match(hyphen.string, hyphen.end()):
            return f"{hyphen[1]} "
        return "" if hyphen.string[hyphen.end()].islower() else hyphen[1]

    def _emoji_as_stop(self, emoji: re.Match[str]) -> str:
        """Return a full stop for an emoji that ends a sentence, as in "It was great 😍 The salad"."""
        follows_word = emoji.string[max(emoji.start() - 2, 0) : emoji.start()].rstrip()[-1:].isalnum()
        return ". " if follows_word and self._is_opener(emoji.string, emoji.end()) else emoji[0]

    def _sentence_spans(self, text: str) -> list[Span]:
        """Find the sentences of normalised text. A list's numbers and a turn's dash are part of none."""
        spans = []
        for gap, end in pairwise([-1, *self._breaks(text), len(text)]):
            opening = _OPENING.match(text, gap + 1)
            start = opening.start("marks") if opening else gap + 1
            if start < end and not _LIST_NUMBER.fullmatch(text, start, end):
                spans.append((start, end))
        return spans

    def _breaks(self, text: str) -> list[int]:
        """Return the positions of the spaces that part two sentences."""
        masked = _ENCLOSING.sub(" ", _STOP_AND_DIGIT.sub(". X", text))
        boundaries = sentencex.get_sentence_boundaries(self.rules, masked)
        proposed = {text.rfind(" ", 0, boundary["start_index"] + 1) for boundary in boundaries[1:]} - {-1}
        after_stops = {stop.end() - 1 for stop in _FULL_STOP.finditer(text)}
        return [gap for gap in sorted(proposed | after_stops) if self._is_break(text, gap, gap in proposed)]

    def _is_break(self, text: str, gap: int, is_proposed: bool) -> bool:
        opening = _OPENING.match(text, gap + 1)
        if not opening or opening["first"].islower() or text[gap - 1].isalnum():
            return False
        if text.endswith(('?"', '!"', "?'", "!'"), 0, gap) and self.attributions.match(text, gap + 1):
            return False

        word_start = _last_word_start(text, gap)
        if text[gap - 1] == ".":
            if self.abbreviations.match(text, word_start):
                return False
            if self.final_abbreviations.match(text, word_start):
                return self._is_opener(text, opening.start("first"))
        if self.not_abbreviations.match(text, word_start):
            return is_proposed or opening["first"].isalpha()
        return is_proposed

    def _is_opener(self, text: str, position: int) -> bool:
        following = text[position : position + 40]
        is_initial = following[1:2] == "."
        return not is_initial and self.openers.match(following.lower()) is not None


def _last_word_start(text: str, end: int) -> int:
    """Find the word that ends at `end`, without its opening marks or an elided article."""
    start = max(end - _LONGEST_ABBREVIATION, 0)
    unclosed = text[start:end].rstrip("\"')")
    return start + max(map(unclosed.rfind, " '\"(")) + 1
