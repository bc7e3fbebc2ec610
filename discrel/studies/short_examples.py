"""The mined examples that an encoder reads."""

import numpy as np
import pandas as pd

# Class means hardly improve past a few hundred examples.
MOST_FOR_MEANS = 3_000
# An encoder's time goes by the word.
MOST_WORDS = 30
# About the share among the implicit relations of either corpus.
INTER_SENTENTIAL = 2 / 3


def short_mined(pool: pd.DataFrame, size: int) -> pd.DataFrame:
    """Up to `size`, with the relations in turn while they last. A smaller set is the start of a larger.

    `inter_sentential` is drawn anew, since an encoder sees it as punctuation and it would betray the label:
    nearly every mined explanation is within a sentence, and nearly every continuation between two.
    """
    short = pool[(pool["left"] + " " + pool["right"]).str.count(" ") < MOST_WORDS]
    rng = np.random.default_rng(0)
    short = short.sample(frac=1, random_state=rng).assign(
        inter_sentential=rng.random(len(short)) < INTER_SENTENTIAL
    )
    turn = short.groupby("relation").cumcount()
    return short.loc[turn.sort_values(kind="stable").index[:size]].reset_index(drop=True).assign(part="train")
