"""An encoder's vectors as a feature set."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from discrel.adaptation.rows import Rows
from discrel.encoders.encoder import Encoder, load_encoder
from discrel.encoders.readings import Reading, read
from discrel.mining.connectives import load_lexicon

Vectors = NDArray[np.float32]


def encoder_features(examples: pd.DataFrame, encoder: str) -> Vectors:
    """A row for each example: four layers' outputs at the mask. `encoder` is a hub name or a folder."""
    loaded = load_encoder(encoder)
    return at_mask(read(examples, loaded), loaded.used)


def at_mask(readings: Sequence[Reading], layers: Sequence[int]) -> Vectors:
    return np.array([reading.at_mask[layers].ravel() for reading in readings], np.float32)


def span_means(readings: Sequence[Reading]) -> Vectors:
    return np.array([reading.spans.ravel() for reading in readings], np.float32)


def connective_scores(readings: Sequence[Reading], encoder: Encoder, language: str) -> Vectors:
    """How likely the encoder finds each of the miner's one-word connectives at a natural example's mask."""
    words = [each.name for each in load_lexicon(language).connectives if " " not in each.name]
    return encoder.word_scores(at_mask(readings, [-1]), [*words, *map(str.capitalize, words)])


def block_table(blocks: Mapping[str, NDArray[Any]]) -> pd.DataFrame:
    """The table that `Probe` takes."""
    return pd.concat({name: pd.DataFrame(block) for name, block in blocks.items()}, axis="columns")


def principal_components(vectors: Vectors, fitted_on: Rows, most: int = 128) -> NDArray[np.float64]:
    """Every row's place along the main axes of some rows, which then have a total variance of one."""
    seen = vectors[fitted_on]
    axes = PCA(min(most, *seen.shape), random_state=0).fit(scale(seen.astype(float)))
    standard = (vectors - seen.mean(axis=0)) / seen.std(axis=0)
    return axes.transform(standard) / np.sqrt(axes.explained_variance_.sum())
