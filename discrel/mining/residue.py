"""Reasons to reject a cut: debris of the removed connective, a doubtful boundary, or damaged text.

A classifier would learn such debris first: "not only" for contrast, a trailing "partly" for explanation.
"""

import re

from discrel.corpora.raw import HOLE
from discrel.mining.connectives import Lexicon
from discrel.mining.patterns import Cut

FEWEST_WORDS = 3
MOST_WORDS = 60

_DAMAGED = re.compile(rf"[{HOLE}<>=|{{}}\[\]_•]|://|www\.|\.\.\.|,,")
_SENTENCE_END = re.compile(r"""[.!?]["')]*$""")
_SENTENCE_START = re.compile(r'"?[¿¡]?([^\W_])')


def is_whole_sentence(sentence: str) -> bool:
    """Tell whether a sentence starts and ends as one should, and holds no markup or hole."""
    start = _SENTENCE_START.match(sentence)
    if not start or start[1].islower():
        return False
    return bool(_SENTENCE_END.search(sentence)) and not _DAMAGED.search(sentence)


def is_clean(cut: Cut, left: str, lexicon: Lexicon) -> bool:
    """Whether `left` and the cut's right argument can stand without the connective."""
    grammar = lexicon.grammar
    first, second = (span.lower().strip(' ,;:.!?"–') for span in (left, cut.right))
    if not all(map(_is_usable, (left, cut.right))) or grammar.correlatives.search(first):
        return False
    # The clause that held the connective must not open with a second one.
    host = first if cut.pattern == "preposed" else second
    if any(grammar.markers.match(span) or _opens_with_connective(span, lexicon) for span in (host, second)):
        return False
    if cut.connective.subordinates and not cut.connective.heads_sentence:
        if any(found is cut.connective for found, _, _ in lexicon.find(f"{first} {second}")):
            return False
        if grammar.new_clause.search(host):
            return False
    if cut.pattern.startswith("joining"):
        # The connective may belong to an embedded clause or an aside, whose start is unknown.
        if grammar.dangling.search(first) or grammar.relatives.search(first) or first.count(" – ") % 2:
            return False
        # In "she said that A because B", the relation holds inside the report.
        if grammar.frames.search(first):
            return False
        if cut.connective.bare and grammar.focus_adverbs.search(first):
            return False
    return True


def _is_usable(span: str) -> bool:
    balanced = span.count('"') % 2 == 0 and span.count("(") == span.count(")")
    return balanced and FEWEST_WORDS <= len(span.split()) <= MOST_WORDS


def _opens_with_connective(lowered: str, lexicon: Lexicon) -> bool:
    found = lexicon.finder.match(lowered)
    return found is not None and (not lexicon.by_form[found[0]].only_before)
