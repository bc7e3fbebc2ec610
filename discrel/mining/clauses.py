"""The costly half of mining: parse each candidate's arguments, and keep it if both are clauses."""

from collections.abc import Collection, Sequence
from typing import Any

import pandas as pd

from discrel.examples import examples_table
from discrel.mining.candidates import Candidate
from discrel.mining.connectives import Lexicon
from discrel.text.parsing import Token, dependents, parse_spans, root, tokens

Row = dict[str, Any]


def verify(candidates: Sequence[Candidate], lexicon: Lexicon, *, parses: bool = True) -> pd.DataFrame:
    """The candidates that pass, as examples. Without their `parses`, only the spans in doubt are parsed."""
    prepositions = {each.name for each in lexicon.connectives if each.category == "preposition"}
    rows = [each._asdict() | {"origin": "artificial"} for each in candidates]

    def passing(rows: list[Row], side: str) -> list[Row]:
        def is_plainly_finite(row: Row) -> bool:
            is_sentence = row["inter_sentential"] and row["connective"] not in prepositions
            return bool(is_sentence and lexicon.grammar.finite.search(row[side]))

        due = [row for row in rows if parses or not is_plainly_finite(row)]
        for row, parse in zip(due, parse_spans([row[side] for row in due], lexicon.parser), strict=True):
            row[f"{side}_parse"] = parse
        return [row for row in rows if f"{side}_parse" not in row or _is_argument(row, side, prepositions)]

    # One side after the other, so that a candidate that has failed costs no second parse.
    rows = passing(passing(rows, "left"), "right")
    columns = [*Candidate._fields, "origin", *(["left_parse", "right_parse"] if parses else ())]
    return examples_table(pd.DataFrame(rows, columns=columns))


def _is_argument(row: Row, side: str, prepositions: Collection[str]) -> bool:
    span = tokens(row[f"{side}_parse"])
    if row["connective"] in prepositions:
        follows_it = (side == "left") == (row["pattern"] == "preposed")
        return _has_verb(span) if follows_it else _is_main_clause(span)
    return _has_finite_verb(span) if row["inter_sentential"] else _is_main_clause(span)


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
