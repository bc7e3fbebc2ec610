"""The costly half of mining: parse each candidate's arguments, and keep it if both are clauses."""

from collections.abc import Collection, Sequence

import pandas as pd

from discrel.examples import examples_table
from discrel.mining.candidates import Candidate
from discrel.mining.connectives import Lexicon
from discrel.text.parsing import Token, dependents, parse_spans, root, tokens

SIDES = ("left", "right")


def verify(candidates: Sequence[Candidate], lexicon: Lexicon, *, parses: bool = True) -> pd.DataFrame:
    """Return the candidates whose arguments are clauses, as an examples table.

    With `parses`, the table has each span's parse. Without, only the spans in doubt are parsed.
    """
    prepositions = {entry.name for entry in lexicon.connectives if entry.category == "preposition"}
    kept = dict(enumerate(candidates))
    parse_of: dict[str, dict[int, str]] = {}
    # One side after the other, so that a candidate that has failed costs no second parse.
    for side in SIDES:
        spans = {
            number: getattr(candidate, side)
            for number, candidate in kept.items()
            if parses or not _is_plainly_finite(candidate, side, prepositions, lexicon)
        }
        parse_of[side] = dict(zip(spans, parse_spans(list(spans.values()), lexicon.parser), strict=True))
        for number, parse in parse_of[side].items():
            if not _is_argument(tokens(parse), kept[number], side, prepositions):
                del kept[number]

    table = pd.DataFrame(list(kept.values()), columns=Candidate._fields).assign(origin="artificial")
    if parses:
        for side in SIDES:
            table[f"{side}_parse"] = pd.Series([parse_of[side][number] for number in kept])
    return examples_table(table)


def _is_plainly_finite(
    candidate: Candidate, side: str, prepositions: Collection[str], lexicon: Lexicon
) -> bool:
    """Tell whether the span is a whole sentence with a word, such as "was", that needs no parser."""
    is_sentence = candidate.inter_sentential and candidate.connective not in prepositions
    return is_sentence and lexicon.grammar.finite.search(getattr(candidate, side)) is not None


def _is_argument(
    span: Sequence[Token], candidate: Candidate, side: str, prepositions: Collection[str]
) -> bool:
    if candidate.connective in prepositions:
        # An infinitive will do after the preposition.
        side_after_preposition = "left" if candidate.pattern == "preposed" else "right"
        return _has_verb(span) if side == side_after_preposition else _is_main_clause(span)
    return _has_finite_verb(span) if candidate.inter_sentential else _is_main_clause(span)


def _has_verb(span: Sequence[Token]) -> bool:
    return any(token.is_verb for token in span)


def _has_finite_verb(span: Sequence[Token]) -> bool:
    return any(token.is_verb and token.feature("VerbForm") == "Fin" for token in span)


def _is_main_clause(span: Sequence[Token]) -> bool:
    """Tell whether the head has a subject and a finite verb, and nothing that subordinates it."""
    head = root(span)
    children = [span[position] for position in dependents(span, head)]
    auxiliaries = [token for token in children if token.dep.startswith(("aux", "cop"))]
    has_subject = any("subj" in token.dep or token.dep.startswith("expl") for token in children)
    is_subordinate = any(token.dep == "mark" for token in children)
    return has_subject and _has_finite_verb([span[head], *auxiliaries]) and not is_subordinate
