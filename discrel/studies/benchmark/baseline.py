"""Liu, Wan and Strube's plain baseline: a whole encoder, tuned on explicit rows without their connectives."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import torch
import transformers
from numpy.typing import NDArray

from discrel import cache

# These five are the settings of the authors' code.
BATCH = 16
WARM_UP = 0.06
WEIGHT_DECAY = 0.1
LARGEST_GRADIENT = 2.0
MOST_TOKENS = 256
# Rows are sorted by length within so many batches at a time, so that little padding is computed.
BATCHES_SORTED_TOGETHER = 40


@cache.stage("tuned-baseline")
def tuned_probabilities(
    encoder: Path,
    taught: list[str],
    relations: list[str],
    wanted: list[str],
    epochs: int,
    rate: float,
    seed: int,
) -> pd.DataFrame:
    """Tune the encoder in a folder on the `taught` texts, and give each `wanted` text its probabilities.

    There is a column for each relation. The word embeddings stay as they are, and there is no dropout,
    which a few epochs do not need.
    """
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.manual_seed(seed)
    names, codes = np.unique(relations, return_inverse=True)
    tokenizer = transformers.AutoTokenizer.from_pretrained(encoder)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(
        encoder, num_labels=len(names), dtype=torch.float32
    )
    model.eval()
    model.get_input_embeddings().requires_grad_(False)

    def scores_of(texts: Sequence[str]) -> torch.Tensor:
        tokens = tokenizer(texts, padding=True, truncation=True, max_length=MOST_TOKENS, return_tensors="pt")
        return model(**tokens).logits

    def lengths_of(texts: Sequence[str]) -> NDArray[np.intp]:
        return np.array([len(ids) for ids in tokenizer(texts)["input_ids"]])

    generator = np.random.default_rng(seed)
    batches = [rows for _ in range(epochs) for rows in _shuffled_batches(lengths_of(taught), generator)]
    tuned = [weights for weights in model.parameters() if weights.requires_grad]
    optimiser = torch.optim.AdamW(tuned, lr=rate, weight_decay=WEIGHT_DECAY, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(optimiser, WARM_UP * len(batches), len(batches))
    for rows in batches:
        scores = scores_of([taught[row] for row in rows])
        torch.nn.functional.cross_entropy(scores, torch.tensor(codes[rows])).backward()
        torch.nn.utils.clip_grad_norm_(tuned, LARGEST_GRADIENT)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()

    probabilities = np.empty((len(wanted), len(names)))
    with torch.no_grad():
        for rows in _batches(np.argsort(lengths_of(wanted), kind="stable")):
            probabilities[rows] = scores_of([wanted[row] for row in rows]).softmax(dim=1).numpy()
    return pd.DataFrame(probabilities, columns=names)


def _shuffled_batches(lengths: NDArray[np.intp], generator: np.random.Generator) -> list[NDArray[np.intp]]:
    """Return one epoch's batches, in random order, each with rows of like length."""
    groups = math.ceil(len(lengths) / (BATCH * BATCHES_SORTED_TOGETHER))
    batches = []
    for rows in np.array_split(generator.permutation(len(lengths)), groups):
        batches += _batches(rows[np.argsort(lengths[rows], kind="stable")])
    return [batches[number] for number in generator.permutation(len(batches))]


def _batches(rows: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    return np.array_split(rows, math.ceil(len(rows) / BATCH))
