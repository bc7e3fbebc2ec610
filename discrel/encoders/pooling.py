"""Each example's hidden states, pooled at the mask and over its spans: cached in shards, mapped from disk."""

from pathlib import Path
from typing import Any, NamedTuple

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
    key: str
    mask: int
    tokens: NDArray[np.float16]
    """The input of each used layer: (token, layer, unit)."""
    at_mask: NDArray[np.float16]
    """Each layer's output at the mask: (layer, unit). Only natural examples go beyond the used layers."""
    spans: NDArray[np.float16]
    """Each span's mean output at the middle layer: (side, unit)."""


def hidden_states(examples: pd.DataFrame, encoder: Encoder) -> list[HiddenStates]:
    """The states of each row. Tables that begin alike, within an origin, share their shards."""
    made, is_natural = prompts(examples, encoder.tokenizer), (examples["origin"] == "natural").to_numpy()
    shards = [
        rows[start : start + SHARD]
        for rows in (np.flatnonzero(is_natural), np.flatnonzero(~is_natural))
        for start in range(0, len(rows), SHARD)
    ]

    def encode_rows(rows: NDArray[np.intp]) -> list[HiddenStates]:
        depth = len(encoder.layers) if is_natural[rows[0]] else encoder.used.stop
        return _encode_shard([made[row] for row in rows], encoder, depth)

    found: dict[int, HiddenStates] = {}
    for rows, encoded in zip(shards, spread(encode_rows, shards, "Encoding", threads=True), strict=True):
        found.update(zip(rows.tolist(), encoded, strict=True))
    return [found[row] for row in range(len(examples))]


def _encode_shard(shard: list[Prompt], encoder: Encoder, depth: int) -> list[HiddenStates]:
    def write(draft: Path) -> None:
        by_length = sorted(range(len(shard)), key=lambda row: len(shard[row].ids))
        parts: dict[int, list[NDArray[np.float16]]] = {}
        for start in range(0, len(shard), BATCH):
            rows = by_length[start : start + BATCH]
            states = encoder.hidden_states([shard[row] for row in rows], depth).cpu().numpy()
            parts |= {row: _kept(states[:, at], shard[row], encoder) for at, row in enumerate(rows)}
        tokens, at_mask, spans = zip(*(parts[row] for row in range(len(shard))), strict=True)
        np.save(draft / "tokens.npy", np.concatenate(tokens))
        np.save(draft / "at_mask.npy", np.stack(at_mask))
        np.save(draft / "spans.npy", np.stack(spans))

    entry_key = cache.key(shard, encoder.version, depth, _encode_shard)
    folder = cache.entry("hidden-states", entry_key, write)
    tokens, at_mask, spans = (np.load(folder / f"{name}.npy", "r") for name in HiddenStates._fields[2:])
    by_row = np.split(tokens, np.cumsum([len(prompt.ids) for prompt in shard]))
    return [
        HiddenStates(f"{folder.parent.name}:{row}", prompt.mask, by_row[row], at_mask[row], spans[row])
        for row, prompt in enumerate(shard)
    ]


def _kept(states: NDArray[Any], prompt: Prompt, encoder: Encoder) -> list[NDArray[np.float16]]:
    states = states[:, : len(prompt.ids)]
    middle = states[len(encoder.layers) // 2]
    spans = np.stack([middle[1 : prompt.mask].mean(axis=0), middle[prompt.mask + 1 : -1].mean(axis=0)])
    return [
        part.astype(np.float16)
        for part in (states[encoder.used].swapaxes(0, 1), states[1:, prompt.mask], spans)
    ]
