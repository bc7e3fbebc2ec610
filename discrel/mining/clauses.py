"""The costly half of mining: parse each candidate's arguments, and keep it if both are clauses."""

from collections.abc import Sequence

import pandas as pd

from discrel.examples import examples_table
from discrel.mining.candidates import Candidate
from discrel.mining.connectives import Lexicon
from discrel.text.parsing import Token, dependents, parse_spans, root, tokens


def verify(candidates: Sequence[Candidate], lexicon: Lexicon) -> pd.DataFrame:
    """The candidates that pass, as examples with their parses."""
    connectives = {connective.name: connective for connective in lexicon.connectives}
    parses = parse_spans(
        [span for candidate in candidates for span in (candidate.left, candidate.right)], lexicon.parser
    )
    rows = []
    for candidate, left, right in zip(candidates, parses[::2], parses[1::2], strict=True):
        host, other = (left, right) if candidate.pattern == "preposed" else (right, left)
        if connectives[candidate.connective].category == "preposition":
            passes = _has_verb(tokens(host)) and _is_main_clause(tokens(other))
        else:
            check = _has_finite_verb if candidate.inter_sentential else _is_main_clause
            passes = check(tokens(host)) and check(tokens(other))
        if passes:
            rows.append(
                candidate._asdict() | {"origin": "artificial", "left_parse": left, "right_parse": right}
            )
    return examples_table(
        pd.DataFrame(rows, columns=[*Candidate._fields, "origin", "left_parse", "right_parse"])
    )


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
