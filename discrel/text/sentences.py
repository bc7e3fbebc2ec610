"""Sentences, by sentencex."""

import re
from typing import NamedTuple

import sentencex

# Sentencex never breaks inside these, but a span must hold one sentence even in a long quotation.
_ENCLOSING = re.compile(r'["()]')
_OPENING = re.compile(r"""["'(]*(\w)""")


class Splitter(NamedTuple):
    """`abbreviations` is a pattern for those that sentencex does not know in the language."""

    language: str
    abbreviations: str = ""

    def __call__(self, paragraph: str) -> list[str]:
        """The sentences of a normalised paragraph. Only a capital or a digit starts one."""
        sentences, start = [], 0
        for found in sentencex.get_sentence_boundaries(self.language, _ENCLOSING.sub(" ", paragraph))[1:]:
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

    def _is_cut_short(self, paragraph: str, end: int) -> bool:
        word = re.split("""[ '"(]""", paragraph[max(end - 12, 0) : end])[-1]
        is_abbreviation = word != "." and re.fullmatch(rf"(?:{self.abbreviations})\.", word) is not None
        return paragraph[end - 1].isalnum() or is_abbreviation
