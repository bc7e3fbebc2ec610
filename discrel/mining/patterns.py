"""The seven patterns of Braud and Denis's Table 1: where a connective stands, and so what its arguments are.

Everything here works on strings. Whether the arguments are clauses is left to the parser, later.
"""

import re
from typing import NamedTuple

from discrel.mining.connectives import INTER_SENTENTIAL, Connective, Grammar, Lexicon

# An adverb further into its sentence than this is likely to sit in an embedded clause.
DEEPEST_ADVERB = 12
# "Because it rained." stands alone; a longer sentence without a comma may hold its main clause too.
LONGEST_FRAGMENT = 8
# A discourse use whose arguments cannot be found: its sentence gives no example.
UNCLEAR = "unclear"


class Cut(NamedTuple):
    """A connective in a discourse use. `left` is None where it is the sentence before."""

    connective: Connective
    pattern: str
    left: str | None
    right: str


def find_cuts(sentence: str, lexicon: Lexicon) -> list[Cut]:
    """The cuts of one normalised sentence, under the paper's rule for two connectives.

    One connective may modify the other, so two give examples only if one looks back to the sentence
    before and the other joins two clauses of this one.
    """
    lowered = sentence.lower()
    if len(lowered) != len(sentence):  # "İ" lowers to two characters, which would shift every offset.
        return []
    cuts = [
        cut
        for connective, start, end in lexicon.find(lowered)
        if (cut := _cut(connective, sentence[:start].rstrip(), sentence[end:].strip(), lexicon.grammar))
    ]
    if any(cut.pattern == UNCLEAR for cut in cuts):
        return []
    if len(cuts) > 1 and [cut.pattern in INTER_SENTENTIAL for cut in cuts] != [True, False]:
        return []
    return [cut for cut in cuts if cut.pattern in cut.connective.patterns]


def _cut(connective: Connective, before: str, after: str, grammar: Grammar) -> Cut | None:
    following = after.lstrip(",: ").lower()
    set_off = after[:1] in (",", ":") or not following.strip(".!?")
    if (
        (connective.comma and not set_off)
        or (connective.not_before and re.match(connective.not_before, following))
        or (connective.unpunctuated and not (before[-1:].isalnum() and after[:1] not in ",;:–"))
        or not re.match(connective.only_before, following)
        or (connective.subject_first and not _starts_like_clause(following, grammar))
        or (connective.category == "preposition" and not grammar.infinitive.match(following))
        or before.count("(") != before.count(")")
    ):
        return None
    if not before:
        return _opening(connective, after)
    if connective.category == "adverb":
        return _adverb(connective, before, after, grammar)
    if (before[-1] in ",;:" or connective.bare) and (
        not connective.pronoun_subject or grammar.subjects.match(following)
    ):
        return _joining(connective, "joining", before, after)
    return None


def _opening(connective: Connective, after: str) -> Cut:
    stands_alone = "," not in after and (
        "preposed" not in connective.patterns or len(after.split()) <= LONGEST_FRAGMENT
    )
    if not connective.subordinates or connective.heads_sentence or stands_alone:
        return Cut(connective, "initial", None, after)
    # With a second comma, the end of the subordinate clause would be a guess.
    first, *rest = _first_segment(after).split(", ")
    return (
        Cut(connective, "preposed", first, rest[0]) if len(rest) == 1 else Cut(connective, UNCLEAR, first, "")
    )


def _adverb(connective: Connective, before: str, after: str, grammar: Grammar) -> Cut | None:
    rest = after.lstrip(",: ")
    is_final = not rest.strip(".!?")
    if before[-1] in ";:–" and not is_final:
        return _joining(connective, "joining", before, rest)
    if before[-1] == "," and _starts_like_clause(rest.lower(), grammar) and _may_be_clause(before, grammar):
        return _joining(connective, "joining", before, rest)
    if "medial" not in connective.patterns or ((is_final or connective.comma) and before[-1] != ","):
        return None
    position = "final" if is_final else "medial"
    # After an opening phrase the comma stays; round the adverb alone, both go.
    keeps_comma = before[-1] == "," and _starts_like_clause(rest.lower(), grammar)
    start = before if keeps_comma else before.rstrip(",")
    earlier, clause = _last_clause(start, grammar)
    if grammar.clause_openers.search(clause.lower()) or (
        not is_final and len(clause.split()) > DEEPEST_ADVERB
    ):
        return Cut(connective, UNCLEAR, None, "")
    if earlier:
        return _joining(connective, f"joining-{position}", earlier, f"{clause} {rest}")
    return Cut(connective, position, None, f"{clause} {rest}")


def _joining(connective: Connective, pattern: str, before: str, after: str) -> Cut:
    return Cut(connective, pattern, re.split("[;:] ", before.rstrip(",;:– "))[-1], _first_segment(after))


def _first_segment(text: str) -> str:
    return text.lstrip(",: ").partition("; ")[0]


def _last_clause(text: str, grammar: Grammar) -> tuple[str, str]:
    """`text` split before its last main clause; the first part is empty if it seems to hold only one."""
    earlier, _, clause = text.rpartition("; ")
    if not earlier:
        earlier, _, clause = text.rpartition(", ")
        if not (grammar.subjects.match(clause.lower()) and _may_be_clause(earlier, grammar)):
            return "", text
    return earlier, clause


def _starts_like_clause(lowered: str, grammar: Grammar) -> bool:
    return bool(grammar.subjects.match(lowered) or grammar.determiners.match(lowered))


def _may_be_clause(text: str, grammar: Grammar) -> bool:
    return _starts_like_clause(text.lower(), grammar) and len(text.split()) >= 3
