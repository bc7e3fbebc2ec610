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
    """Return an encoder's vector for each example: four layers' outputs at the mask, side by side.

    Parameters
    ----------
    examples : pandas.DataFrame
        The examples table.
    encoder : str
        A name on the Hugging Face hub, or a folder.

    Returns
    -------
    numpy.ndarray
        A row for each example.
    """
    loaded = load_encoder(encoder)
    return at_mask(hidden_states(examples, loaded), loaded.used)


def at_mask(encoded: Sequence[HiddenStates], layers: Sequence[int]) -> Vectors:
    """Return these layers' outputs at the mask, side by side."""
    return np.array([states.at_mask[layers].ravel() for states in encoded], np.float32)


def connective_scores(encoded: Sequence[HiddenStates], encoder: Encoder, language: Language) -> Vectors:
    """Return the log-probability of each of the miner's one-word connectives at a natural example's mask."""
    names = [connective.name for connective in load_lexicon(language).connectives]
    words = [name for name in names if " " not in name]
    capitalised = [word.capitalize() for word in words]
    return encoder.word_scores(at_mask(encoded, [-1]), words + capitalised)


def principal_components(vectors: Vectors, fitted_on: Rows, most: int = 128) -> NDArray[np.float64]:
    """Project all rows on the principal axes of the rows `fitted_on`, whose total variance becomes one."""
    seen = vectors[fitted_on]
    axes = PCA(min(most, *seen.shape), random_state=0).fit(scale(seen.astype(float)))
    standardised = (vectors - seen.mean(axis=0)) / seen.std(axis=0)
    return axes.transform(standardised) / np.sqrt(axes.explained_variance_.sum())
