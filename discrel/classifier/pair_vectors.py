"""The ready models' features: an encoder's vectors at the mask, measured from their language's centre."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel import cache
from discrel.encoders.prompts import prompts
from discrel.languages import Language
from discrel.parallel import spread

Vectors = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class PairVectors:
    """Some layers' outputs at the mask, side by side, and last whether the left span is a question.

    Attributes
    ----------
    encoder, revision : str
        A name on the hub and its commit there, which fixes the weights.
    layers : list of int
        The layers whose outputs are used, counted from 1. None above them is computed.
    outliers : list of int
        The hidden units that are not quantised.
    centre : numpy.ndarray
        The mean vector of the language's unlabelled pairs. It is stored, so that a pair's features do not
        depend on the pairs that are labelled with it.
    scale : numpy.ndarray
        What each unit is divided by, so that the training vectors have a total variance of one.
    """

    kind: ClassVar[str] = "pair vectors"
    encoder: str
    revision: str
    layers: Sequence[int]
    outliers: Sequence[int]
    centre: Vectors
    scale: Vectors

    def describe(self) -> str:
        """Name the encoder."""
        return self.encoder

    def transform(self, pairs: pd.DataFrame, language: Language) -> Vectors:
        """Return a row of features for each pair."""
        return self.from_vectors(self.vectors(pairs), pairs)

    def from_vectors(self, vectors: Vectors, pairs: pd.DataFrame) -> Vectors:
        """Return the features of pairs that are already encoded."""
        # A span's final punctuation is removed before it is encoded.
        is_question = pairs["left_is_question"].to_numpy(np.float32)
        return np.column_stack([(vectors - self.centre) / self.scale, is_question])

    def vectors(self, pairs: pd.DataFrame) -> Vectors:
        """Encode each pair by itself, on all the cores."""
        if pairs.empty:
            return np.empty((0, len(self.centre)), np.float32)
        # ONNX Runtime is only loaded for a model that needs it.
        from discrel.encoders.quantised import load_layers

        encoder = load_layers(self.encoder, self.revision, max(self.layers), tuple(self.outliers))
        states = spread(encoder.at_mask, prompts(pairs, encoder.vocabulary), "Encoding", threads=True)
        used = [layer - 1 for layer in self.layers]
        return np.array([layers[used].ravel() for layers in states])


@cache.stage("pair-vectors")
def cached_vectors(features: PairVectors, pairs: pd.DataFrame) -> Vectors:
    """Return `features.vectors(pairs)`, from the cache if they were computed before."""
    return features.vectors(pairs)
