"""The table of examples, natural or artificial, and what its labels mean."""

import hashlib
from collections.abc import Iterable, Mapping

import pandas as pd

from discrel.text.normalise import letters

COLUMNS = {
    "id": "str",
    "doc": "str",
    "left": "str",
    "right": "str",
    "relation": "str",
    "origin": "str",
    "connective": "str",
    "inter_sentential": "bool",
    "direction": "str",
    "source": "str",
    "pattern": "str",
    "sentences_before": "float64",
    "sentences_after": "float64",
    "context": "str",
}
_CONVERSE = {"explanation": "result", "result": "explanation"}


def examples_table(rows: Iterable[Mapping[str, object]] | pd.DataFrame) -> pd.DataFrame:
    """Rows as a table with the standard columns first, in their types. Missing text is empty."""
    table = rows if isinstance(rows, pd.DataFrame) else pd.DataFrame(list(rows))
    table = table.reindex(columns=[*COLUMNS, *(name for name in table if name not in COLUMNS)])
    blanks = {name: "" if kind == "str" else False for name, kind in COLUMNS.items() if kind != "float64"}
    return table.astype(dict.fromkeys(blanks, object)).fillna(blanks).astype(COLUMNS).reset_index(drop=True)


def mined_id(left: str, right: str) -> str:
    """A digest of the spans' letters: duplicates share it, and sorting by it shuffles."""
    return hashlib.sha256(f"{letters(left)} {letters(right)}".encode()).hexdigest()[:16]


def relabel(relation: str, direction: str, labels: str) -> tuple[str, str]:
    """The relation and its direction under a labelling.

    "Because A, B" is an explanation that runs backward. In text order it is a result that runs forward.
    """
    if labels == "text-order" and direction == "backward" and relation in _CONVERSE:
        return _CONVERSE[relation], "forward"
    return relation, direction


def relabelled(examples: pd.DataFrame, labels: str) -> pd.DataFrame:
    columns = ["relation", "direction"]
    pairs = [relabel(relation, direction, labels) for relation, direction in examples[columns].to_numpy()]
    return examples.assign(**pd.DataFrame(pairs, examples.index, columns, dtype="str"))
