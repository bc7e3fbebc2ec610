"""A sentence splitter that is fast enough to read every paragraph, for English and French."""

import re

_BREAK = re.compile(r"""[.!?]["')]* (?=["'(]?[A-ZÀ-ÖØ-Þ0-9])""")
_ABBREVIATIONS = (
    "Mr Mrs Ms Messrs Dr Prof St Mt Ft Jr Sr Gen Col Lt Maj Capt Sgt Adm Gov Sen Rep Rev Hon Inc Corp Co Ltd "
    "No Nos no Fig Figs Vol vol Art art ca cf vs al pp approx Jan Feb Aug Sept Oct Nov Dec MM Mme Mgr av"
)
_ABBREVIATED = re.compile(rf"(?:^|[\s.(\"-]|\b[lLdD]')(?:[^\W\d]|{'|'.join(_ABBREVIATIONS.split())})$")
_LONGEST_ABBREVIATION = 8


def split_sentences(paragraph: str) -> list[str]:
    """The sentences of a normalised paragraph. A full stop after an initial or abbreviation ends none."""
    sentences, start = [], 0
    for gap in _BREAK.finditer(paragraph):
        stop = gap.start()
        if paragraph[stop] == "." and _ABBREVIATED.search(
            paragraph, max(0, stop - _LONGEST_ABBREVIATION), stop
        ):
            continue
        sentences.append(paragraph[start : gap.end() - 1])
        start = gap.end()
    return [*sentences, paragraph[start:]] if paragraph else []
