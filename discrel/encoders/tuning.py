"""Mined examples as an intermediate task: tune the used layers on them, then read other examples anew."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from torch import nn

from discrel import cache
from discrel.encoders.encoder import DEVICE, Encoder
from discrel.encoders.mask_stream import MaskStream
from discrel.encoders.pooling import HiddenStates
from discrel.encoders.tuning_task import TuningTask

BATCH = 64
HEAD_RATE = 1e-3
# The share of the steps over which the learning rate rises.
WARM_UP = 0.1


class Tuned(NamedTuple):
    """What a tuned encoder gives, and how its training went."""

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
    """Train for one epoch on the task's rows of `mined`, and then read the examples in `wanted`."""
    taught = [mined[row] for row in task.rows]
    targets = pd.factorize(task.targets, sort=True)[0]

    def write(draft: Path) -> None:
        stream = MaskStream(encoder.layers[number] for number in encoder.used)
        hits = _train(encoder, stream, taught, targets, task.weights, rate, seed)
        vectors = []
        with torch.no_grad(), encoder.mixed_precision():
            for start in range(0, len(wanted), BATCH):
                vectors.append(_read(stream, wanted[start : start + BATCH]).flatten(1))
        np.savez(draft / "tuned.npz", vectors=torch.cat(vectors).cpu().numpy(), hits=hits)

    taught_keys = [states.key for states in taught]
    wanted_keys = [states.key for states in wanted]
    weights = task.weights.round(6).tolist()
    entry_key = cache.key(taught_keys, wanted_keys, targets.tolist(), weights, rate, seed, tune)
    with np.load(cache.entry("tuned", entry_key, write) / "tuned.npz") as saved:
        return Tuned(saved["vectors"], saved["hits"])


def _train(
    encoder: Encoder,
    stream: MaskStream,
    taught: Sequence[HiddenStates],
    targets: NDArray[np.intp],
    weights: NDArray[np.float64],
    rate: float,
    seed: int,
) -> NDArray[np.bool_]:
    """Train the stream under a linear head, and return the `hits` of `Tuned`."""
    units = taught[0].tokens.shape[-1]
    head = nn.Linear(units, int(targets.max()) + 1, device=DEVICE)
    for parameter in head.parameters():
        nn.init.zeros_(parameter)
    optimiser = torch.optim.AdamW(stream.parameters(), lr=rate, fused=True)
    optimiser.add_param_group({"params": head.parameters(), "lr": HEAD_RATE})
    steps = math.ceil(len(taught) / BATCH)

    def share_of_rate(step: int) -> float:
        warming_up = (step + 1) / (WARM_UP * steps)
        decaying = 1 - step / steps
        return min(warming_up, decaying)

    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, share_of_rate)
    order = np.random.default_rng(seed).permutation(len(taught))
    hits = []
    for rows in np.array_split(order, steps):
        with encoder.mixed_precision():
            states = _read(stream, [taught[row] for row in rows])
        scores = head(states[:, -1])
        truth = torch.tensor(targets[rows], device=DEVICE)
        losses = nn.functional.cross_entropy(scores, truth, reduction="none")
        (losses * losses.new_tensor(weights[rows])).mean().backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        hits.append(scores.argmax(dim=1) == truth)
    return torch.cat(hits).cpu().numpy()


def _read(stream: MaskStream, batch: Sequence[HiddenStates]) -> torch.Tensor:
    """Pad a batch, and return the stream's outputs at the mask: (example, layer, unit)."""
    lengths = np.array([len(states.tokens) for states in batch])
    _, layers, units = batch[0].tokens.shape
    inputs = np.zeros((layers, len(batch), lengths.max(), units), np.float16)
    for row, states in enumerate(batch):
        inputs[:, row, : lengths[row]] = states.tokens.swapaxes(0, 1)
    padding = np.arange(lengths.max()) >= lengths[:, None]
    return stream(
        inputs=torch.from_numpy(inputs).to(DEVICE).float(),
        padding=torch.from_numpy(padding).to(DEVICE),
        mask=torch.tensor([states.mask for states in batch], device=DEVICE),
    )
