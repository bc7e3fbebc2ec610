"""What the cells of a user's table of examples mean: its labels, spans, directions and positions."""

import math
import re
from collections.abc import Callable
from typing import TypeVar

import pandas as pd

from discrel.errors import DiscrelError

SPANS = ("left", "right")
LONGEST_SPAN = 10_000
DIRECTIONS = {"": "forward", "forward": "forward", "backward": "backward"}

# What R, pandas, databases and spreadsheets write where there is no value.
_MISSING = ("na", "n/a", "<na>", "nan", "null", "#n/a", "#nv", "#ref!", "#value!", "#name?", "#div/0!", "[]")
# As spreadsheets write them in the languages of Western Europe, and as people type them.
_TRUE = ("true", "t", "1", "1.0", "yes", "y", "vrai", "oui", "wahr", "ja", "waar", "vero", "verdadero")
_FALSE = ("false", "f", "0", "0.0", "no", "n", "faux", "non", "falsch", "nein", "onwaar", "falso", "")
_TRUTHS = dict.fromkeys(_TRUE, True) | dict.fromkeys(_FALSE, False)

_LIST_OF_ONE = re.compile(r"""\[\s*['"]?(?P<label>[^'",\[\]]+)['"]?\s*\]""")
# Annotation tools join labels with #, | or ;. Python, JSON and R print a list between brackets.
_SEVERAL_LABELS = re.compile(r"\w\s*[#|;]\s*\w|^(?:\[|\{|c?\().*[,'\"].*[\]})]$")
_QUESTION_END = re.compile(r"""\?[\s!?"'’”“»«)\]]*$""")
_MASKED = re.compile(r"\W*_\W*_[\W_]*")

_Value = TypeVar("_Value")


def plain_labels(labels: pd.Series) -> pd.Series:
    """Return the labels in lower case and with single spaces. A list of one label is that label."""

    def plain(label: str) -> str:
        label = " ".join(label.lower().split())
        listed = _LIST_OF_ONE.fullmatch(label)
        return listed["label"].strip() if listed else label

    return labels.map(plain).astype("str")


def is_missing(cells: pd.Series) -> pd.Series:
    """Tell which cells hold a program's word for no value, such as NA."""
    return cells.str.lower().isin(_MISSING)


def has_several_labels(labels: pd.Series) -> pd.Series:
    """Tell which cells hold more than one label."""
    distinct = set(labels)

    def is_several(label: str) -> bool:
        # These signs also occur within a label, so they part only labels that other rows have.
        parts = {part.strip() for part in re.split(r"[,/+&]", label)}
        return bool(_SEVERAL_LABELS.search(label)) or (len(parts) > 1 and parts <= distinct)

    return labels.isin([label for label in distinct if is_several(label)])


def is_question(span: str) -> bool:
    """Tell whether a span as written ends in a question mark, before any closing quotes or brackets."""
    return _QUESTION_END.search(span[-20:]) is not None


def masked_rows(rows: pd.DataFrame) -> pd.Series:
    """Tell which rows have a span of underscores, or belong to a document in which most do."""
    # pandas' own patterns take every letter outside ASCII for a sign.
    pairs = zip(rows["left"], rows["right"], strict=True)
    flags = [bool(_MASKED.fullmatch(left) or _MASKED.fullmatch(right)) for left, right in pairs]
    is_masked = pd.Series(flags, rows.index, dtype=bool)
    return is_masked | (is_masked.groupby(rows["doc"]).transform("mean") > 0.5)


def directions(rows: pd.DataFrame) -> list[str]:
    """Return each row's direction, which is forward unless the row says otherwise."""
    return _converted(filled(rows, "direction", ""), lambda text: DIRECTIONS[text])


def checked(rows: pd.DataFrame) -> pd.DataFrame:
    """Refuse a span that is unfit for use, and return the rows with positions as truth values and numbers."""
    rows = rows.copy()
    for side in SPANS:
        refuse_rows(rows[side] == "", f"the span {side} is empty.")
        refuse_rows(rows[side].str.len() > LONGEST_SPAN, f"{side} is over {LONGEST_SPAN:,} characters.")
    if "inter_sentential" in rows:
        rows["inter_sentential"] = _converted(rows["inter_sentential"], lambda text: _TRUTHS[text])
    for name in rows.columns.intersection(["sentences_before", "sentences_after"]):
        rows[name] = _converted(rows[name], _number)
    return rows


def filled(rows: pd.DataFrame, name: str, default: pd.Series | str) -> pd.Series:
    """Return a column, with the default wherever it is empty or absent."""
    column = rows.get(name, pd.Series("", rows.index, dtype="str", name=name))
    return column.where(column != "", default)


def refuse_rows(is_wrong: pd.Series, cause: str) -> None:
    """Raise an error for the first wrong row, which the index names."""
    if is_wrong.any():
        raise DiscrelError(f"{is_wrong.index[is_wrong][0]}: {cause}")


def _number(text: str) -> float:
    if not text or text in _MISSING:
        return math.nan
    number = float(text.replace(",", "."))
    if math.isinf(number):
        raise ValueError(text)
    return number


def _converted(column: pd.Series, convert: Callable[[str], _Value]) -> list[_Value]:
    values = []
    for where, cell in column.items():
        try:
            values.append(convert(str(cell).lower()))
        except (KeyError, ValueError) as error:
            raise DiscrelError(f"{where}: {cell!r} is not a value for {column.name}.") from error
    return values
