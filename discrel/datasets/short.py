"""The mined examples that an encoder reads: short ones, since its time goes by the word."""

import numpy as np
import pandas as pd

from discrel.datasets.artificial import artificial_examples
from discrel.datasets.natural import label_blind
from discrel.profiles import ProfileLike

MOST_WORDS = 30
# About the share among the implicit relations of either corpus.
INTER_SENTENTIAL = 2 / 3


def short_examples(language: str, profile: ProfileLike, size: int, *, blind: bool = False) -> pd.DataFrame:
    """Up to `size`, with the relations in turn while they last. A smaller set is the start of a larger.

    `inter_sentential` is drawn anew, since an encoder sees it as punctuation and it would betray the label:
    nearly every mined explanation is within a sentence, and nearly every continuation between two.
    """
    pool = artificial_examples(language, profile)
    short = pool[(pool["left"] + " " + pool["right"]).str.count(" ") < MOST_WORDS]
    rng = np.random.default_rng(0)
    short = short.sample(frac=1, random_state=rng).assign(
        inter_sentential=rng.random(len(short)) < INTER_SENTENTIAL
    )
    turn = short.groupby("relation").cumcount()
    taken = short.loc[turn.sort_values(kind="stable").index[:size]].reset_index(drop=True)
    return (label_blind(taken, language, profile) if blind else taken).assign(part="train")
