"""The two spans of each example in a table, and where they stood in their text."""

import pandas as pd

from discrel.errors import DiscrelError
from discrel.text.normalise import normalise_span

SIDES = ("left", "right")
POSITIONS = ("inter_sentential", "sentences_before", "sentences_after")


def spans_of(examples: pd.DataFrame) -> pd.DataFrame:
    """Return the columns `left` and `right`, normalised as the study's spans are."""
    if not isinstance(examples, pd.DataFrame):
        raise DiscrelError(
            f"Features need a DataFrame with the columns left and right, not a {type(examples).__name__}."
        )
    missing = [side for side in SIDES if side not in examples]
    if missing:
        raise DiscrelError(
            f"The examples have no column {' or '.join(missing)}. Features need left and right."
        )
    for side in SIDES:
        _require_text(examples[side])

    spans = examples[list(SIDES)]
    # Only an examples table has this column, and its spans were normalised when it was made.
    if "origin" in examples:
        return spans
    return spans.map(normalise_span)


def positions_of(examples: pd.DataFrame) -> pd.DataFrame:
    """Return the columns of `POSITIONS`. A flag that is not given is False, and a count is NaN."""
    positions = examples.reindex(columns=list(POSITIONS))
    try:
        numbers = positions.astype(float)
    except (TypeError, ValueError) as error:
        raise DiscrelError(
            "The column inter_sentential must hold True or False, and sentences_before and sentences_after "
            f"must hold numbers: {error}."
        ) from error
    return numbers.assign(inter_sentential=numbers["inter_sentential"] == 1)


def _require_text(spans: pd.Series) -> None:
    # The dtype settles it for nearly every table, and spares a look at each cell.
    if isinstance(spans.dtype, pd.StringDtype) and not spans.hasnans:
        return
    for row, span in spans.items():
        if not isinstance(span, str):
            raise DiscrelError(f"The column {spans.name} must hold text, but row {row} has {span!r}.")
