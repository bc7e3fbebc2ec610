"""An encoder's table of blocks for `SelfTrainedPrior`: its vectors, the position, and its cloze scores."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray

from discrel.encoders.cloze import cloze_blocks
from discrel.encoders.encoder import Encoder
from discrel.encoders.prompts import prompts
from discrel.models.linear import FEATURES, POSITION, block_table
from discrel.parallel import spread

# Rows of like length share a batch of about this many tokens.
BATCH_TOKENS = 1_500


def encoder_blocks(
    examples: pd.DataFrame,
    states: Sequence[NDArray[np.floating]],
    encoder: Encoder,
    words: Mapping[str, Sequence[str]],
) -> pd.DataFrame:
    """Make the table of blocks from `states`, which has each example's outputs at the mask: (layer, unit).

    A mined example's cloze scores mean nothing, since its states may stop short of the last layer.
    """
    vectors = np.array([by_layer[encoder.used].ravel() for by_layer in states], np.float32)
    position = examples[["inter_sentential"]].to_numpy(np.float32)
    last_states = np.array([by_layer[-1] for by_layer in states])
    cloze = cloze_blocks(last_states, encoder, words)
    return block_table({FEATURES: vectors, POSITION: position, **cloze}).copy()


def mask_states(examples: pd.DataFrame, encoder: Encoder) -> list[NDArray[np.float16]]:
    """Return each example's outputs at the mask: (layer, unit). Unlike `hidden_states`, it caches nothing."""
    all_prompts = prompts(examples, encoder.vocabulary)
    lengths = np.array([len(prompt.ids) for prompt in all_prompts])
    by_length = np.argsort(lengths, kind="stable")
    batch_numbers = lengths[by_length].cumsum() // BATCH_TOKENS
    batch_starts = np.flatnonzero(np.diff(batch_numbers)) + 1
    batches = np.split(by_length, batch_starts)

    def encode(rows: NDArray[np.intp]) -> torch.Tensor:
        batch = [all_prompts[row] for row in rows]
        outputs = encoder.hidden_states(batch, len(encoder.layers))[1:]
        masks = [prompt.mask for prompt in batch]
        return outputs[:, range(len(batch)), masks].swapaxes(0, 1)

    encoded = list(spread(encode, batches, "Encoding", threads=True))
    states = torch.cat(encoded).half().cpu().numpy()
    return list(states[np.argsort(by_length)])
