"""The mined examples that an encoder reads."""

import numpy as np
import pandas as pd

from discrel.draws import digest_fractions, digest_order

# Class means hardly improve past a few hundred examples.
MOST_FOR_MEANS = 3_000
# An encoder's time goes by the word.
MOST_WORDS = 30
# About the share among the implicit relations of either corpus.
INTER_SENTENTIAL = 2 / 3


def short_mined(pool: pd.DataFrame, size: int, seed: int = 0) -> pd.DataFrame:
    """Draw up to `size` short examples, taking the relations in turn while they last.

    A smaller set is the start of a larger one with the same seed.

    `inter_sentential` is drawn anew, since an encoder sees it as punctuation and it would betray the label:
    nearly every mined explanation is within a sentence, and nearly every continuation between two.
    """
    spaces = (pool["left"] + " " + pool["right"]).str.count(" ")
    short = pool[spaces < MOST_WORDS]
    shuffled = short.iloc[digest_order(short["id"], [seed, "short"])]
    turn = shuffled.groupby("relation").cumcount()
    # The relations keep one order in every turn, so that the last turn always favours the same ones.
    in_turn = np.lexsort((shuffled["relation"].to_numpy(str), turn.to_numpy()))
    drawn = shuffled.iloc[in_turn[:size]].reset_index(drop=True)
    is_inter_sentential = digest_fractions(drawn["id"], [seed, "position"]) < INTER_SENTENTIAL
    return drawn.assign(inter_sentential=is_inter_sentential, part="train")
