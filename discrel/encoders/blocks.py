"""An encoder's table of blocks for `SelfTrainedPrior`: its vectors, the position, and its cloze scores."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray

from discrel.encoders.cloze import cloze_blocks
from discrel.encoders.encoder import Encoder
from discrel.encoders.prompts import prompts
from discrel.models.linear import FEATURES, POSITION, block_table
from discrel.parallel import spread

# In tokens. Rows of like length share a batch.
BATCH_TOKENS = 1_500


def encoder_blocks(
    examples: pd.DataFrame,
    states: Sequence[NDArray[Any]],
    encoder: Encoder,
    words: Mapping[str, Sequence[str]],
) -> pd.DataFrame:
    """From each layer's output at the mask. An artificial example's cloze scores mean nothing."""
    vectors = np.array([each[encoder.used].ravel() for each in states], np.float32)
    cloze = cloze_blocks(np.array([each[-1] for each in states]), encoder, words)
    return block_table(
        {FEATURES: vectors, POSITION: examples[["inter_sentential"]].to_numpy(np.float32), **cloze}
    ).copy()


def mask_states(examples: pd.DataFrame, encoder: Encoder) -> list[NDArray[Any]]:
    """Each layer's output at the mask. Unlike `hidden_states`, it caches nothing."""
    made = prompts(examples, encoder.tokenizer)
    lengths = np.array([len(each.ids) for each in made])
    order = np.argsort(lengths, kind="stable")
    batches = np.split(order, np.flatnonzero(np.diff(lengths[order].cumsum() // BATCH_TOKENS)) + 1)

    def encode(rows: NDArray[np.intp]) -> torch.Tensor:
        states = encoder.hidden_states([made[row] for row in rows], len(encoder.layers))
        return states[1:, range(len(rows)), [made[row].mask for row in rows]].swapaxes(0, 1)

    states = torch.cat(list(spread(encode, batches, "Encoding", threads=True))).half().cpu().numpy()
    return list(states[np.argsort(order)])
