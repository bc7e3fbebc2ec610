"""The seven patterns of Braud and Denis's Table 1: where a connective stands, and so what its arguments are.

Everything here works on strings. Whether the arguments are clauses is left to the parser, later.
`before` and `after` are the parts of a sentence on either side of the connective.
"""

import re
from typing import NamedTuple

from discrel.mining.connectives import INTER_SENTENTIAL, Connective, Grammar, Lexicon

# An adverb further into its sentence than this many words is likely to sit in an embedded clause.
DEEPEST_ADVERB = 12
# "Because it rained." stands alone; a longer sentence without a comma may hold its main clause too.
LONGEST_FRAGMENT = 8
# A discourse use whose arguments cannot be found: its sentence gives no example.
UNCLEAR = "unclear"


class Cut(NamedTuple):
    """A connective in a discourse use, and its arguments."""

    connective: Connective
    pattern: str
    left: str | None
    """None where it is the sentence before."""
    right: str


def find_cuts(sentence: str, lexicon: Lexicon) -> list[Cut]:
    """Return the cuts of one normalised sentence, under the paper's rule for two connectives.

    One connective may modify the other, so two give examples only if one looks back to the sentence
    before and the other joins two clauses of this one.
    """
    lowered = sentence.lower()
    if len(lowered) != len(sentence):  # "İ" lowers to two characters, which would shift every offset.
        return []
    cuts = []
    for connective, start, end in lexicon.find(lowered):
        cut = _cut(connective, sentence[:start].rstrip(), sentence[end:].strip(), lexicon.grammar)
        if cut is not None:
            cuts.append(cut)
    if any(cut.pattern == UNCLEAR for cut in cuts):
        return []
    if len(cuts) > 1 and not _is_inter_then_intra(cuts):
        return []
    return [cut for cut in cuts if cut.pattern in cut.connective.patterns]


def _is_inter_then_intra(cuts: list[Cut]) -> bool:
    return len(cuts) == 2 and cuts[0].pattern in INTER_SENTENTIAL and cuts[1].pattern not in INTER_SENTENTIAL


def _cut(connective: Connective, before: str, after: str, grammar: Grammar) -> Cut | None:
    """Return the arguments of one occurrence of a form, or None if it is no discourse use."""
    following = after.lstrip(",: ").lower()
    if not _has_its_punctuation(connective, before, after) or not _may_precede(
        connective, following, grammar
    ):
        return None
    is_in_brackets = before.count("(") != before.count(")")
    if is_in_brackets:
        return None
    if not before:
        return _opening(connective, after)
    if connective.category == "adverb":
        return _adverb(connective, before, after, grammar)
    if before[-1] not in ",;:" and not connective.bare:
        return None
    if connective.pronoun_subject and not grammar.subjects.match(following):
        return None
    return _joining(connective, "joining", before, after)


def _has_its_punctuation(connective: Connective, before: str, after: str) -> bool:
    if connective.comma and not after.startswith((",", ":")) and not _is_sentence_end(after):
        return False
    if connective.unpunctuated:
        return before[-1:].isalnum() and bool(after) and after[0] not in ",;:–"
    return True


def _may_precede(connective: Connective, following: str, grammar: Grammar) -> bool:
    """Tell whether the lower-case text that follows meets the connective's conditions."""
    if connective.not_before and re.match(connective.not_before, following):
        return False
    if connective.only_before and not re.match(connective.only_before, following):
        return False
    if connective.subject_first and not _starts_like_clause(following, grammar):
        return False
    return connective.category != "preposition" or grammar.infinitive.match(following) is not None


def _opening(connective: Connective, after: str) -> Cut:
    """Cut a sentence that starts with its connective."""
    has_one_clause = "," not in after and (
        "preposed" not in connective.patterns or len(after.split()) <= LONGEST_FRAGMENT
    )
    if not connective.subordinates or connective.heads_sentence or has_one_clause:
        return Cut(connective, "initial", None, after)
    clauses = _first_segment(after).split(", ")
    if len(clauses) != 2:
        # Without exactly one comma, the end of the subordinate clause would be a guess.
        return Cut(connective, UNCLEAR, None, "")
    return Cut(connective, "preposed", clauses[0], clauses[1])


def _adverb(connective: Connective, before: str, after: str, grammar: Grammar) -> Cut | None:
    """Cut at an adverb that stands between two clauses, inside one, or at its end."""
    rest = after.lstrip(",: ")
    is_final = _is_sentence_end(rest)
    follows_comma = before[-1] == ","
    opens_clause = follows_comma and _starts_like_clause(rest.lower(), grammar)
    if (before[-1] in ";:–" and not is_final) or (opens_clause and _may_be_clause(before, grammar)):
        return _joining(connective, "joining", before, rest)

    needs_comma = is_final or connective.comma
    if "medial" not in connective.patterns or (needs_comma and not follows_comma):
        return None
    # After an opening phrase the comma stays; round the adverb alone, both go.
    earlier, clause = _split_off_last_clause(before if opens_clause else before.rstrip(","), grammar)
    is_too_deep = not is_final and len(clause.split()) > DEEPEST_ADVERB
    if is_too_deep or grammar.clause_openers.search(clause.lower()):
        return Cut(connective, UNCLEAR, None, "")
    position = "final" if is_final else "medial"
    if earlier:
        return _joining(connective, f"joining-{position}", earlier, f"{clause} {rest}")
    return Cut(connective, position, None, f"{clause} {rest}")


def _joining(connective: Connective, pattern: str, before: str, after: str) -> Cut:
    """Cut between two clauses of one sentence. Each reaches as far as a semicolon, or back to a colon."""
    last_segment = re.split("[;:] ", before.rstrip(",;:– "))[-1]
    return Cut(connective, pattern, last_segment, _first_segment(after))


def _first_segment(text: str) -> str:
    return text.lstrip(",: ").partition("; ")[0]


def _is_sentence_end(text: str) -> bool:
    return not text.lstrip(",: ").strip(".!?")


def _split_off_last_clause(text: str, grammar: Grammar) -> tuple[str | None, str]:
    """Return what precedes the last main clause, if there seem to be several, and that clause."""
    earlier, _, clause = text.rpartition("; ")
    if earlier:
        return earlier, clause
    earlier, _, clause = text.rpartition(", ")
    if grammar.subjects.match(clause.lower()) and _may_be_clause(earlier, grammar):
        return earlier, clause
    return None, text


def _starts_like_clause(lowered: str, grammar: Grammar) -> bool:
    return bool(grammar.subjects.match(lowered) or grammar.determiners.match(lowered))


def _may_be_clause(text: str, grammar: Grammar) -> bool:
    return _starts_like_clause(text.lower(), grammar) and len(text.split()) >= 3
