"""The reader's words for stored names, and the one order of the relations."""

import re

import pandas as pd

from discrel.evaluation.scores import ALL

# The papers' words for the two kinds of example stay in the stored results.
_WORDS = {"natural": "annotated", "manual": "annotated", "artificial": "mined", "automatic": "mined"}
_PHRASES = {
    "on manual": "tested on annotated",
    "on natural": "tested on annotated",
    "on automatic": "tested on mined",
    "on artificial": "tested on mined",
    "f1": "F1",
    "inter/intra": "position",
}
_STORED = re.compile(rf"\b(?:{'|'.join(_PHRASES | _WORDS)})\b", re.IGNORECASE)
_BLANK = {"experiment": "", "paper": float("nan")}
LABELS = ["experiment", "system", "metric", "relation", "series"]


def plain_words(name: str) -> str:
    def replaced(found: re.Match[str]) -> str:
        word = (_PHRASES | _WORDS)[found[0].lower()]
        return word[0].upper() + word[1:] if found[0][0].isupper() else word

    return _STORED.sub(replaced, name)


def for_reader(results: pd.DataFrame) -> pd.DataFrame:
    """Result rows as tables and plots take them. Only a chapter's, which name a language, are reworded."""
    results = results.assign(**{name: each for name, each in _BLANK.items() if name not in results})
    if "language" not in results:
        return results
    names = results.columns.intersection(LABELS)
    return results.assign(**{name: results[name].map(plain_words, na_action="ignore") for name in names})


def in_order(labels: pd.Series) -> list[str]:
    """Each label once. Relations go by the alphabet, anything else as it came, and the total comes last."""
    names = list(labels.unique())
    are_relations = labels.name == "relation" or all(str(each).startswith("called ") for each in names)
    return sorted(sorted(names) if are_relations else names, key=lambda name: name == ALL)
