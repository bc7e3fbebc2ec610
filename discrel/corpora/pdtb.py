"""GDTB in the Penn Discourse Treebank's own format, which also marks EntRel and NoRel."""

import re
from collections.abc import Iterator
from pathlib import Path

from discrel.corpora.annotated import Document, Link

# The places of a line's fields, counted from 0.
KIND, CONNECTIVE, SENSE, TOKENS = 0, 7, 8, -2

# The senses of the PDTB 3 that make up seven of the eight relations, as patterns of their start.
SENSES = {
    # GDTB misspells one concession.
    "contrast": r"co?mparison\.(contrast|concession)|expansion\.substitution",
    "result": r"contingency\.cause[+\w]*\.result",
    "explanation": r"contingency\.cause[+\w]*\.reason",
    "continuation": r"expansion\.conjunction",
    "detail": r"expansion\.(level-of-detail|equivalence)",
    "example": r"expansion\.instantiation",
    "sequence": r"temporal\.asynchronous\.precedence",
}


def relation_of(sense: str) -> str:
    """Return which of the eight relations a sense is. Any that is not listed is `other`."""
    for relation, pattern in SENSES.items():
        if re.match(pattern, sense.lower()):
            return relation
    return "other"


def read_pdtb(path: Path, document: Document) -> Iterator[Link]:
    """Yield the relations of one document, under their senses and with their arguments in text order.

    A pair with two senses has two lines, and so gives two links.
    """
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        fields = line.split("|")
        _, connective_tokens, first, second = fields[TOKENS].split(";")
        left, right = sorted([document.positions(first), document.positions(second)])
        is_marked = connective_tokens != "_"
        yield Link(
            f"{document.name}:{number}",
            document,
            left,
            right,
            label=fields[SENSE].lower(),
            direction="forward",
            markers=(fields[CONNECTIVE],) if is_marked else (),
            marker_tokens=frozenset(document.positions(connective_tokens) if is_marked else ()),
            kind=fields[KIND].lower(),
        )
