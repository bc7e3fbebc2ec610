"""The costly half of mining: parse each candidate's arguments, and keep it if both are clauses."""

from collections.abc import Callable, Sequence

import pandas as pd

from discrel.examples import examples_table
from discrel.mining.candidates import Candidate
from discrel.mining.connectives import Lexicon
from discrel.text.parsing import Token, dependents, parse_spans, root, tokens


def verify(candidates: Sequence[Candidate], lexicon: Lexicon, *, parses: bool = True) -> pd.DataFrame:
    """The candidates that pass, as examples. Without their `parses`, only the spans in doubt are parsed."""
    prepositions = {each.name for each in lexicon.connectives if each.category == "preposition"}
    passing = [(each, each._asdict() | {"origin": "artificial"}) for each in candidates]
    # One side after the other, so that a candidate that has failed costs no second parse.
    for side in ("left", "right"):
        checks = [_check(each, side, each.connective in prepositions) for each, _ in passing]
        due = [
            at
            for at, (_, row) in enumerate(passing)
            if parses or checks[at] is not _has_finite_verb or not lexicon.grammar.finite.search(row[side])
        ]
        failed = set()
        for at, parse in zip(
            due, parse_spans([passing[at][1][side] for at in due], lexicon.parser), strict=True
        ):
            passing[at][1][f"{side}_parse"] = parse
            if not checks[at](tokens(parse)):
                failed.add(at)
        passing = [each for at, each in enumerate(passing) if at not in failed]
    columns = [*Candidate._fields, "origin", *(["left_parse", "right_parse"] if parses else ())]
    return examples_table(pd.DataFrame([row for _, row in passing], columns=columns))


def _check(candidate: Candidate, side: str, is_preposition: bool) -> Callable[[Sequence[Token]], bool]:
    if is_preposition:
        return _has_verb if (side == "left") == (candidate.pattern == "preposed") else _is_main_clause
    return _has_finite_verb if candidate.inter_sentential else _is_main_clause


def _has_verb(span: Sequence[Token]) -> bool:
    return any(token.is_verb for token in span)


def _is_finite(token: Token) -> bool:
    return token.is_verb and token.feature("VerbForm") == "Fin"


def _has_finite_verb(span: Sequence[Token]) -> bool:
    return any(map(_is_finite, span))


def _is_main_clause(span: Sequence[Token]) -> bool:
    """A head with a subject and a finite verb, and nothing that subordinates it."""
    head = root(span)
    below = [span[position] for position in dependents(span, head)]
    verbs = [span[head], *(token for token in below if token.dep.startswith(("aux", "cop")))]
    has_subject = any("subj" in token.dep or token.dep.startswith("expl") for token in below)
    return has_subject and _has_finite_verb(verbs) and not any(token.dep == "mark" for token in below)
