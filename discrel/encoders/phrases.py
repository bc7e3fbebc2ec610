"""How likely an encoder finds a connective of one token or two in the gap between two spans."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray

from discrel.encoders.encoder import DEVICE, HEAD_BATCH, Encoder, word_head
from discrel.encoders.mask_outputs import mask_outputs
from discrel.errors import DiscrelError

# Each further width would take one more pass over every pair.
MOST_MASKS = 2


def phrase_scores(pairs: pd.DataFrame, encoder: Encoder, phrases: Sequence[str]) -> pd.DataFrame:
    """Return each phrase's log-probability in each pair's gap, with a column for each phrase that fits.

    The gap gets as many masks as the phrase has tokens, and the tokens' log-probabilities are added. A phrase
    of more than `MOST_MASKS` tokens gets no column.
    """
    if not encoder.has_head:
        raise DiscrelError(f"{encoder.name} was saved without the head that predicts masked words.")
    tokens = dict(zip(phrases, encoder.vocabulary.encode([f" {phrase}" for phrase in phrases]), strict=True))
    scores = {}  # type: ignore[var-annotated]
    for width in range(1, MOST_MASKS + 1):
        fitting = {phrase: ids for phrase, ids in tokens.items() if len(ids) == width}
        if not fitting:
            continue
        by_mask = np.hsplit(mask_outputs(pairs, encoder, width=width)[:, -1], width)
        ids_by_mask = zip(*fitting.values(), strict=True)
        by_token = [
            _log_probabilities(states, list(ids), encoder)
            for states, ids in zip(by_mask, ids_by_mask, strict=True)
        ]
        scores |= dict(zip(fitting, np.sum(by_token, axis=0).T, strict=True))
    return pd.DataFrame(scores, index=range(len(pairs)))


def _log_probabilities(states: NDArray[np.float16], ids: list[int], encoder: Encoder) -> NDArray[np.float32]:
    """Return these tokens' log-probabilities among the whole vocabulary, from the last layer's outputs."""
    head = word_head(encoder.model)
    batches = torch.tensor(states, dtype=torch.float32, device=DEVICE).split(HEAD_BATCH)
    return torch.cat([head(batch).log_softmax(dim=1)[:, ids] for batch in batches]).cpu().numpy()
