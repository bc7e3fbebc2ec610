"""Liu, Wan and Strube's plain baseline: a whole encoder, tuned on explicit rows without their connectives."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import torch
import transformers
from numpy.typing import NDArray

from discrel import cache
from discrel.encoders.encoder import DEVICE, load_encoder
from discrel.encoders.whole_tuning import batches_by_length, shuffled_batches, train
from discrel.models.matrices import Rows

# These two are the settings of the authors' code.
BATCH = 16
MOST_TOKENS = 256


@cache.stage("tuned-baseline")
def tuned_probabilities(
    folder: Path,
    taught: list[str],
    relations: list[str],
    wanted: list[str],
    epochs: int,
    rate: float,
    seed: int,
) -> pd.DataFrame:
    """Tune the encoder in a folder on the `taught` texts, and give each `wanted` text its probabilities.

    There is a column for each relation.
    """
    encoder = load_encoder(str(folder))
    torch.manual_seed(seed)
    names, codes = np.unique(relations, return_inverse=True)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(
        folder, num_labels=len(names), dtype=torch.float32
    )

    def scores_of(texts: Sequence[str]) -> torch.Tensor:
        tokens = encoder.tokenizer(
            texts, padding=True, truncation=True, max_length=MOST_TOKENS, return_tensors="pt"
        )
        with encoder.mixed_precision():
            return model(**tokens.to(DEVICE)).logits.float()

    def loss_of(rows: Rows) -> torch.Tensor:
        scores = scores_of([taught[row] for row in rows])
        return torch.nn.functional.cross_entropy(scores, torch.tensor(codes[rows], device=DEVICE))

    def lengths_of(texts: Sequence[str]) -> NDArray[np.intp]:
        return np.array([len(ids) for ids in encoder.tokenizer(texts)["input_ids"]])

    generator = np.random.default_rng(seed)
    batches = []
    for _ in range(epochs):
        batches += shuffled_batches(lengths_of(taught), BATCH, generator)
    train(model, loss_of, batches, rate)

    probabilities = np.empty((len(wanted), len(names)))
    with torch.no_grad():
        for rows in batches_by_length(np.arange(len(wanted)), lengths_of(wanted), BATCH):
            probabilities[rows] = scores_of([wanted[row] for row in rows]).softmax(dim=1).cpu().numpy()
    return pd.DataFrame(probabilities, columns=names)
