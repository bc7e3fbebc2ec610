"""An encoder's vectors as a feature set."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from discrel.encoders.encoder import Encoder, load_encoder
from discrel.encoders.pooling import HiddenStates, hidden_states
from discrel.languages import Language
from discrel.mining.connectives import load_lexicon
from discrel.models.linear import block_table as block_table
from discrel.models.matrices import Rows

Vectors = NDArray[np.float32]


def encoder_features(examples: pd.DataFrame, encoder: str) -> Vectors:
    """A row for each example: four layers' outputs at the mask. `encoder` is a hub name or a folder."""
    loaded = load_encoder(encoder)
    return at_mask(hidden_states(examples, loaded), loaded.used)


def at_mask(encoded: Sequence[HiddenStates], layers: Sequence[int]) -> Vectors:
    return np.array([each.at_mask[layers].ravel() for each in encoded], np.float32)


def span_means(encoded: Sequence[HiddenStates]) -> Vectors:
    return np.array([each.spans.ravel() for each in encoded], np.float32)


def connective_scores(encoded: Sequence[HiddenStates], encoder: Encoder, language: Language) -> Vectors:
    """How likely the encoder finds each of the miner's one-word connectives at a natural example's mask."""
    words = [each.name for each in load_lexicon(language).connectives if " " not in each.name]
    return encoder.word_scores(at_mask(encoded, [-1]), [*words, *map(str.capitalize, words)])


def principal_components(vectors: Vectors, fitted_on: Rows, most: int = 128) -> NDArray[np.float64]:
    """Every row's place along the main axes of some rows, which then have a total variance of one."""
    seen = vectors[fitted_on]
    axes = PCA(min(most, *seen.shape), random_state=0).fit(scale(seen.astype(float)))
    standard = (vectors - seen.mean(axis=0)) / seen.std(axis=0)
    return axes.transform(standard) / np.sqrt(axes.explained_variance_.sum())
