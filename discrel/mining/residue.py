"""Reasons to reject a cut: debris of the removed connective, a doubtful boundary, or damaged text.

A classifier would learn such debris first: "not only" for contrast, a trailing "partly" for explanation.
"""

import re

from discrel.corpora.raw import HOLE
from discrel.mining.connectives import Grammar, Lexicon
from discrel.mining.patterns import Cut

FEWEST_WORDS = 3
MOST_WORDS = 60

_EDGES = ' ,;:.!?"–'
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
    """Tell whether `left` and the cut's right argument can stand without the connective."""
    if not _is_usable(left) or not _is_usable(cut.right):
        return False
    first = left.lower().strip(_EDGES)
    second = cut.right.lower().strip(_EDGES)
    # The clause that held the connective.
    host = first if cut.pattern == "preposed" else second

    if lexicon.grammar.correlatives.search(first):
        return False
    if _opens_with_marker(host, lexicon) or _opens_with_marker(second, lexicon):
        return False
    if cut.connective.subordinates and not cut.connective.heads_sentence:
        is_repeated = any(found is cut.connective for found, _, _ in lexicon.find(f"{first} {second}"))
        if is_repeated or lexicon.grammar.new_clause.search(host):
            return False
    return not (cut.pattern.startswith("joining") and _is_doubtful_first_clause(first, cut, lexicon.grammar))


def _is_usable(span: str) -> bool:
    balanced = span.count('"') % 2 == 0 and span.count("(") == span.count(")")
    return balanced and FEWEST_WORDS <= len(span.split()) <= MOST_WORDS


def _opens_with_marker(lowered: str, lexicon: Lexicon) -> bool:
    """Tell whether a span opens with a second connective, or a like word such as "also"."""
    if lexicon.grammar.markers.match(lowered):
        return True
    found = lexicon.finder.match(lowered)
    # A form such as "for", which is a connective only before certain words, is mostly none.
    return found is not None and not lexicon.by_form[found[0]].only_before


def _is_doubtful_first_clause(lowered: str, cut: Cut, grammar: Grammar) -> bool:
    """Tell whether what precedes a joining connective may be more than its argument."""
    # The connective may belong to an embedded clause or an aside, whose start is unknown.
    is_in_aside = lowered.count(" – ") % 2 == 1
    if is_in_aside or grammar.dangling.search(lowered) or grammar.relatives.search(lowered):
        return True
    # In "she said that A because B", the relation holds inside the report.
    if grammar.frames.search(lowered):
        return True
    # In "A mainly because B", the adverb belongs to the connective.
    return cut.connective.bare and grammar.focus_adverbs.search(lowered) is not None
