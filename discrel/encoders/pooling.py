"""Each example's hidden states, at the mask and at every token: cached in shards, mapped from disk."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel import cache
from discrel.encoders.encoder import Encoder
from discrel.encoders.prompts import Prompt, prompts
from discrel.parallel import spread

# Both are fixed, because a vector may depend on its batch in the last bits.
SHARD = 250
BATCH = 25


class HiddenStates(NamedTuple):
    """What is kept of an encoder's pass over one example."""

    key: str
    """Names these states in the keys of other cache entries."""
    mask: int
    """The mask's position among the tokens."""
    tokens: NDArray[np.float16]
    """The input of each used layer: (token, layer, unit)."""
    at_mask: NDArray[np.float16]
    """Each layer's output at the mask: (layer, unit). Only natural examples go beyond the used layers."""


def hidden_states(examples: pd.DataFrame, encoder: Encoder) -> list[HiddenStates]:
    """Return the states of each row. Tables that begin alike, within an origin, share their cached shards."""
    all_prompts = prompts(examples, encoder.vocabulary)
    is_natural = (examples["origin"] == "natural").to_numpy()
    shards = []
    for rows in (np.flatnonzero(is_natural), np.flatnonzero(~is_natural)):
        shards += [rows[start : start + SHARD] for start in range(0, len(rows), SHARD)]

    def encode(rows: NDArray[np.intp]) -> list[HiddenStates]:
        depth = len(encoder.layers) if is_natural[rows[0]] else encoder.used.stop
        return _shard_states([all_prompts[row] for row in rows], encoder, depth)

    by_row: dict[int, HiddenStates] = {}
    for rows, states in zip(shards, spread(encode, shards, "Encoding", threads=True), strict=True):
        by_row.update(zip(rows.tolist(), states, strict=True))
    return [by_row[row] for row in range(len(examples))]


def _shard_states(shard: list[Prompt], encoder: Encoder, depth: int) -> list[HiddenStates]:
    """Map a shard's states from the cache, after computing them if they are not there."""
    entry_key = cache.key(shard, encoder.version, depth, _write_shard)
    folder = cache.entry("hidden-states", entry_key, partial(_write_shard, shard, encoder, depth))
    all_tokens = np.load(folder / "tokens.npy", mmap_mode="r")
    at_mask = np.load(folder / "at_mask.npy", mmap_mode="r")
    tokens = np.split(all_tokens, np.cumsum([len(prompt.ids) for prompt in shard]))
    return [
        HiddenStates(f"{folder.parent.name}:{row}", prompt.mask, tokens[row], at_mask[row])
        for row, prompt in enumerate(shard)
    ]


def _write_shard(shard: list[Prompt], encoder: Encoder, depth: int, folder: Path) -> None:
    """Encode a shard in batches of like length, and save the arrays of `HiddenStates` in its own order."""
    by_length = sorted(range(len(shard)), key=lambda row: len(shard[row].ids))
    kept = {}
    for start in range(0, len(shard), BATCH):
        rows = by_length[start : start + BATCH]
        states = encoder.hidden_states([shard[row] for row in rows], depth).cpu().numpy()
        for place, row in enumerate(rows):
            kept[row] = _pooled(states[:, place], shard[row], encoder)
    in_order = [kept[row] for row in range(len(shard))]
    np.save(folder / "tokens.npy", np.concatenate([arrays["tokens"] for arrays in in_order]))
    np.save(folder / "at_mask.npy", np.stack([arrays["at_mask"] for arrays in in_order]))


def _pooled(padded: NDArray[np.float32], prompt: Prompt, encoder: Encoder) -> dict[str, NDArray[np.float16]]:
    """Reduce one example's states (layer, token, unit), whose first layer is the embeddings."""
    states = padded[:, : len(prompt.ids)]
    return {
        "tokens": states[encoder.used].swapaxes(0, 1).astype(np.float16),
        "at_mask": states[1:, prompt.mask].astype(np.float16),
    }
