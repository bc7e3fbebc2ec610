"""The word pairs of Marcu and Echihabi, as Sporleder (2007) uses them in §3."""

import pandas as pd

from discrel.text.normalise import words
from discrel.text.spans import spans_of


def word_pair_features(examples: pd.DataFrame) -> pd.DataFrame:
    """List each span's words, in lower case and unstemmed.

    The pairs are too many to list, so `WordPairNB` forms them itself.

    Parameters
    ----------
    examples : DataFrame
        Any table with the columns `left` and `right`.

    Returns
    -------
    DataFrame
        The text columns `left` and `right`, with the index of `examples`.

    Examples
    --------
    >>> pairs = pd.DataFrame({"left": ["It rained, hard."], "right": ["We stayed in."]})
    >>> word_pair_features(pairs).iloc[0].tolist()
    ['it rained hard', 'we stayed in']
    """
    return spans_of(examples).map(lambda span: " ".join(words(span))).astype("str")
