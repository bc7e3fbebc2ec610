"""The word pairs of Marcu and Echihabi, as Sporleder (2007) uses them in §3."""

import pandas as pd

from discrel.text.normalise import words


def word_pair_features(examples: pd.DataFrame) -> pd.DataFrame:
    """Each span's words, in lower case and unstemmed. The model pairs them, as there are too many to list."""
    return examples[["left", "right"]].map(lambda span: " ".join(words(span))).astype("str")
