"""Mined examples as an intermediate task: tune the used layers on them, then read other examples anew."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from torch import nn

from discrel import cache
from discrel.encoders.encoder import DEVICE, Encoder, mixed_precision
from discrel.encoders.mask_stream import MaskStream
from discrel.encoders.pooling import HiddenStates
from discrel.encoders.tuning_task import TuningTask

BATCH = 64
HEAD_RATE = 1e-3
WARM_UP = 0.1


class Tuned(NamedTuple):
    vectors: NDArray[np.float32]
    """The used layers' outputs at the mask, side by side, for each example that was asked for."""
    hits: NDArray[np.bool_]
    """For each row of the task, in the order of training: was it labelled right before it was learnt?"""


def tune(
    encoder: Encoder,
    task: TuningTask,
    mined: Sequence[HiddenStates],
    wanted: Sequence[HiddenStates],
    rate: float,
    seed: int = 0,
) -> Tuned:
    """One epoch on the task's rows of `mined`. The examples in `wanted` take no part in it."""
    taught = [mined[row] for row in task.rows]
    targets = pd.factorize(task.targets, sort=True)[0]

    def write(draft: Path) -> None:
        stream = MaskStream(encoder.layers[at] for at in encoder.used)
        hits = _train(stream, taught, targets, task.weights, rate, seed)
        with torch.no_grad(), mixed_precision():
            batches = (wanted[start : start + BATCH] for start in range(0, len(wanted), BATCH))
            vectors = torch.cat([stream(*_padded(batch)).flatten(1) for batch in batches])
        np.savez(draft / "tuned.npz", vectors=vectors.cpu().numpy(), hits=hits)

    keys = ([each.key for each in encoded] for encoded in (taught, wanted))
    entry_key = cache.key(*keys, targets.tolist(), task.weights.round(6).tolist(), rate, seed, tune)
    with np.load(cache.entry("tuned", entry_key, write) / "tuned.npz") as saved:
        return Tuned(**saved)


def _train(
    stream: MaskStream,
    taught: Sequence[HiddenStates],
    targets: NDArray[Any],
    weights: NDArray[Any],
    rate: float,
    seed: int,
) -> NDArray[np.bool_]:
    head = nn.Linear(taught[0].tokens.shape[-1], targets.max() + 1, device=DEVICE)
    for parameter in head.parameters():
        nn.init.zeros_(parameter)
    groups: list[dict[str, Any]] = [
        {"params": stream.parameters()},
        {"params": head.parameters(), "lr": HEAD_RATE},
    ]
    optimiser = torch.optim.AdamW(groups, rate, fused=True)
    steps = -(-len(taught) // BATCH)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * steps), 1 - step / steps)
    )
    hits = []
    for rows in np.array_split(np.random.default_rng(seed).permutation(len(taught)), steps):
        with mixed_precision():
            states = stream(*_padded([taught[row] for row in rows]))
        scores = head(states[:, -1])
        truth = torch.tensor(targets[rows], device=DEVICE)
        losses = nn.functional.cross_entropy(scores, truth, reduction="none")
        (losses * losses.new_tensor(weights[rows])).mean().backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        hits.append(scores.argmax(dim=1) == truth)
    return torch.cat(hits).cpu().numpy()


def _padded(encoded: Sequence[HiddenStates]) -> list[torch.Tensor]:
    """The arguments of `MaskStream`."""
    lengths = np.array([len(each.tokens) for each in encoded])
    _, layers, units = encoded[0].tokens.shape
    inputs = np.zeros((layers, len(encoded), lengths.max(), units), np.float16)
    for row, each in enumerate(encoded):
        inputs[:, row, : lengths[row]] = each.tokens.swapaxes(0, 1)
    padding = np.arange(lengths.max()) >= lengths[:, None]
    masks = np.array([each.mask for each in encoded])
    return [
        torch.from_numpy(inputs).to(DEVICE).float(),
        *(torch.from_numpy(each).to(DEVICE) for each in (padding, masks)),
    ]
