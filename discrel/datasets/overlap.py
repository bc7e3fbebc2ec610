"""Which mined examples come from the same text as a user's own."""

from collections import defaultdict

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.text.normalise import letters

# A shorter span may recur by chance, so it counts only together with its partner.
TELLING_LETTERS = 25
# Spans are looked up by this many of their first letters.
OPENING = 6


def holds_a_span(mined: pd.DataFrame, natural: pd.DataFrame) -> NDArray[np.bool_]:
    """Tell which mined examples' sentences hold a natural span, whatever joined it to its partner there."""
    spans_by_opening: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    for left, right in natural[["left", "right"]].map(letters).itertuples(index=False):
        spans_by_opening[left[:OPENING]].add((left, right))
        spans_by_opening[right[:OPENING]].add((right, left))

    def holds(text: str) -> bool:
        openings = {text[at : at + OPENING] for at in range(len(text))}
        for opening in openings & spans_by_opening.keys():
            for span, partner in spans_by_opening[opening]:
                if span in text and (len(span) >= TELLING_LETTERS or partner in text):
                    return True
        return False

    return np.array([holds(letters(context)) for context in mined["context"]], dtype=bool)
