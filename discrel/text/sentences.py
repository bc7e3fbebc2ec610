"""Sentences, by sentencex."""

import re
from typing import NamedTuple

import sentencex

# Sentencex never breaks inside these, but a span must hold one sentence even in a long quotation.
_ENCLOSING = re.compile(r"""["()\[\]{}<>‹›‚「」『』]|'(?:(?<!\w')|(?!\w))""")
_OPENING = re.compile(r"""["'(]*(\w)""")


class Splitter(NamedTuple):
    """The patterns are for abbreviations that sentencex does not know, and words that it takes for some."""

    language: str
    abbreviations: str = ""
    not_abbreviations: str = ""

    def __call__(self, paragraph: str) -> list[str]:
        """The sentences of a normalised paragraph. Only a capital or a digit starts one."""
        sentences, start = [], 0
        for found in sentencex.get_sentence_boundaries(self.language, self._masked(paragraph))[1:]:
            gap = paragraph.rfind(" ", start, found["start_index"] + 1)
            opening = _OPENING.match(paragraph, gap + 1)
            if (
                gap > start
                and opening
                and not opening[1].islower()
                and not self._is_cut_short(paragraph, gap)
            ):
                sentences.append(paragraph[start:gap])
                start = gap + 1
        return [*sentences, paragraph[start:]] if paragraph else []

    def _masked(self, paragraph: str) -> str:
        """Of the same length, without what would hide a boundary from sentencex."""
        if self.not_abbreviations:
            word = rf"""(?<![\w.])(?:{self.not_abbreviations})(?=\.["')]* ["'(]*[^\W\d])"""
            paragraph = re.sub(word, lambda found: "x" * len(found[0]), paragraph)
        return _ENCLOSING.sub(" ", paragraph)

    def _is_cut_short(self, paragraph: str, end: int) -> bool:
        word = re.split("""[ '"(]""", paragraph[max(end - 12, 0) : end])[-1]
        is_abbreviation = word != "." and re.fullmatch(rf"(?:{self.abbreviations})\.", word) is not None
        return paragraph[end - 1].isalnum() or is_abbreviation
