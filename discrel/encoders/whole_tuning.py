"""Tune every layer of an encoder. `discrel.encoders.tuning` is the light way, which moves only a few."""

import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
import transformers
from numpy.typing import NDArray
from torch.nn.utils.rnn import pad_sequence

from discrel import cache
from discrel.encoders.encoder import DEVICE, Encoder, load_encoder, word_head
from discrel.encoders.hub import locate_encoder
from discrel.encoders.prompts import Prompt, prompts
from discrel.encoders.tuning_task import TuningTask
from discrel.models.matrices import Rows
from discrel.parallel import progress

# These three are the settings of Liu, Wan and Strube (2024).
WARM_UP = 0.06
WEIGHT_DECAY = 0.1
LARGEST_GRADIENT = 2.0
# Rows are sorted by length within so many batches at a time, so that little padding is computed.
BATCHES_SORTED_TOGETHER = 40
BATCH = 64


class WholeTuned(NamedTuple):
    """A tuned copy of an encoder, and how its training went."""

    encoder: Encoder
    hits: NDArray[np.bool_]
    """For each example, in the order of training: was it labelled right before it was learnt?"""


def tune_whole(
    encoder: Encoder, mined: pd.DataFrame, words: Mapping[str, str], rate: float, seed: int = 0
) -> WholeTuned:
    """Teach a copy of the encoder, in one epoch, to fill each mined example's gap with its relation's word.

    The encoder's own head for masked words gives the scores, so training starts from what it knows of the
    words. `Encoder.word_scores` of the copy then gives the relations' log-probabilities.
    """
    taught = prompts(mined, encoder.vocabulary)
    task = TuningTask.of(mined)
    targets = pd.Index(list(words)).get_indexer(task.targets)  # type: ignore[arg-type]
    tokens = encoder.first_tokens(list(words.values()))

    def write(draft: Path) -> None:
        folder = locate_encoder(encoder.name, encoder.revision).folder
        model = transformers.AutoModelForMaskedLM.from_pretrained(folder, dtype=torch.float32)
        hits = []

        def loss_of(rows: Rows) -> torch.Tensor:
            with encoder.mixed_precision():
                scores = _scores_at_mask(model, [taught[row] for row in rows])[:, tokens].float()
            truth = torch.tensor(targets[rows], device=DEVICE)
            hits.append(scores.argmax(dim=1) == truth)
            losses = torch.nn.functional.cross_entropy(scores, truth, reduction="none")
            return (losses * losses.new_tensor(task.weights[rows])).mean()

        lengths = np.array([len(prompt.ids) for prompt in taught])
        train(model, loss_of, shuffled_batches(lengths, BATCH, np.random.default_rng(seed)), rate)
        model.save_pretrained(draft)
        encoder.tokenizer.save_pretrained(draft)
        np.save(draft / "hits.npy", torch.cat(hits).cpu().numpy())

    entry_key = cache.key(encoder.version, taught, targets.tolist(), tokens, rate, seed, tune_whole)
    folder = cache.entry("whole-tuned", entry_key, write)
    return WholeTuned(load_encoder(str(folder)), np.load(folder / "hits.npy"))


def train(
    model: transformers.PreTrainedModel,
    loss_of: Callable[[Rows], torch.Tensor],
    batches: list[Rows],
    rate: float,
) -> None:
    """Take a step of AdamW for each batch, at a rate that rises and then falls to zero.

    The word embeddings stay as they are, and there is no dropout, which one or two epochs do not need.
    """
    torch.nn.Module.to(model, DEVICE).eval()
    model.get_input_embeddings().requires_grad_(False)
    tuned = [weights for weights in model.parameters() if weights.requires_grad]
    optimiser = torch.optim.AdamW(tuned, lr=rate, weight_decay=WEIGHT_DECAY, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(optimiser, WARM_UP * len(batches), len(batches))
    for rows in progress(batches, "Tuning", len(batches)):
        loss_of(rows).backward()
        torch.nn.utils.clip_grad_norm_(tuned, LARGEST_GRADIENT)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()


def shuffled_batches(lengths: NDArray[np.intp], size: int, generator: np.random.Generator) -> list[Rows]:
    """Return one epoch's batches, in random order, each with rows of like length."""
    groups = math.ceil(len(lengths) / (size * BATCHES_SORTED_TOGETHER))
    batches = []
    for rows in np.array_split(generator.permutation(len(lengths)), groups):
        batches += batches_by_length(rows, lengths, size)
    return [batches[number] for number in generator.permutation(len(batches))]


def batches_by_length(rows: Rows, lengths: NDArray[np.intp], size: int) -> list[Rows]:
    """Cut some rows into batches of at most `size`, from the shortest rows to the longest."""
    in_order = rows[np.argsort(lengths[rows], kind="stable")]
    return np.array_split(in_order, math.ceil(len(rows) / size))


def _scores_at_mask(model: transformers.PreTrainedModel, batch: list[Prompt]) -> torch.Tensor:
    """Score the vocabulary at each prompt's mask. At every token, that would cost half as much again."""
    pad = model.config.pad_token_id
    rows = [torch.tensor(prompt.ids) for prompt in batch]
    ids = pad_sequence(rows, batch_first=True, padding_value=pad).to(DEVICE)
    states = model.base_model(input_ids=ids, attention_mask=ids != pad).last_hidden_state
    return word_head(model)(states[range(len(batch)), [prompt.mask for prompt in batch]])
