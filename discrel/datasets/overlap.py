"""Which mined examples come from the same text as a user's own."""

from collections import defaultdict

import numpy as np
import pandas as pd

from discrel.text.normalise import letters

# A shorter span may recur by chance, so it counts only together with its partner.
TELLING_LETTERS = 25
# Spans are looked up by this many of their first letters.
OPENING = 6


def holds_a_span(mined: pd.DataFrame, natural: pd.DataFrame) -> np.ndarray:
    """Whether a mined example's sentences hold a natural span, whatever joined it to its partner there."""
    by_opening = defaultdict(set)
    for left, right in natural[["left", "right"]].map(letters).itertuples(index=False):
        for span, partner in ((left, right), (right, left)):
            by_opening[span[:OPENING]].add((span, "" if len(span) >= TELLING_LETTERS else partner))

    def holds(text: str) -> bool:
        openings = {text[at : at + OPENING] for at in range(len(text))} & by_opening.keys()
        return any(
            span in text and partner in text for each in openings for span, partner in by_opening[each]
        )

    return np.array([holds(letters(context)) for context in mined["context"]], dtype=bool)
