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
_BLANKS = {name: "" for name, kind in COLUMNS.items() if kind == "str"} | {"inter_sentential": False}
_CONVERSE = {"explanation": "result", "result": "explanation"}


def examples_table(rows: Iterable[Mapping[str, object]] | pd.DataFrame) -> pd.DataFrame:
    """Return the rows as a table with the standard columns first, in their types.

    A missing text is empty, a missing flag false, and a missing number NaN.
    """
    table = rows if isinstance(rows, pd.DataFrame) else pd.DataFrame(list(rows))
    other_columns = [name for name in table.columns if name not in COLUMNS]
    table = table.reindex(columns=[*COLUMNS, *other_columns])
    # A column that is wholly missing is numeric, and would not take the blank.
    table = table.astype(dict.fromkeys(_BLANKS, object)).fillna(_BLANKS)
    return table.astype(COLUMNS).reset_index(drop=True)


def mined_id(left: str, right: str) -> str:
    """Return a digest of the spans' letters: duplicates share it, and sorting by it shuffles."""
    return hashlib.sha256(f"{letters(left)} {letters(right)}".encode()).hexdigest()[:16]


def relabel(relation: str, direction: str, labels: str) -> tuple[str, str]:
    """Return the relation and its direction under a labelling.

    "Because A, B" is an explanation that runs backward. In text order it is a result that runs forward.
    """
    if labels == "text-order" and direction == "backward" and relation in _CONVERSE:
        return _CONVERSE[relation], "forward"
    return relation, direction


def relabelled(examples: pd.DataFrame, labels: str) -> pd.DataFrame:
    """Return the examples with `relabel` applied to each."""
    columns = ["relation", "direction"]
    pairs = [relabel(relation, direction, labels) for relation, direction in examples[columns].to_numpy()]
    changed = pd.DataFrame(pairs, index=examples.index, columns=columns, dtype="str")
    return examples.assign(relation=changed["relation"], direction=changed["direction"])
