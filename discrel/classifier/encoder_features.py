"""A masked language model's vectors and cloze scores, as the features of a trained model.

PyTorch is an optional extra and slow to import, so the methods import what needs it.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.encoders import require_encoders
from discrel.errors import DiscrelError
from discrel.languages import Language
from discrel.mining.connectives import load_lexicon

if TYPE_CHECKING:
    from discrel.encoders.encoder import Encoder


@dataclass(frozen=True)
class EncoderFeatures:
    """The table of blocks that `SelfTrainedPrior` takes.

    Attributes
    ----------
    encoder : str
        A name on the hub, or a folder.
    revision : str or None
        The encoder's commit on the hub, so that a later upload there changes nothing.
    weights_digest : str or None
        A digest of all the encoder's weights.
    layer_norm_digest : str or None
        What a model of format 1 has in place of that: a digest of the normalisation weights alone.
    cloze_words : dict
        For each relation, the words whose probability at the mask speaks for it.
    """

    kind: ClassVar[str] = "encoder"
    encoder: str
    revision: str | None = None
    weights_digest: str | None = None
    layer_norm_digest: str | None = None
    cloze_words: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def describe(self) -> str:
        """Name the encoder."""
        return self.encoder

    def learn(self, examples: pd.DataFrame, language: Language) -> tuple[Self, pd.DataFrame]:
        """Pin the encoder and choose the cloze words, and return that with the examples' features."""
        require_encoders()
        from discrel.encoders.blocks import encoder_blocks
        from discrel.encoders.encoder import load_encoder

        # The model may later be used from another working folder.
        name = str(Path(self.encoder).resolve()) if Path(self.encoder).is_dir() else self.encoder
        encoder = load_encoder(name)
        words = self._cloze_words(examples, encoder, language)
        learnt = replace(
            self, encoder=name, revision=encoder.revision, weights_digest=encoder.digest, cloze_words=words
        )
        return learnt, encoder_blocks(examples, self._training_states(examples, encoder), encoder, words)

    def transform(self, pairs: pd.DataFrame, language: Language) -> pd.DataFrame:
        """Return the features of new pairs, provided that the encoder has not changed."""
        require_encoders()
        from discrel.encoders.blocks import encoder_blocks
        from discrel.encoders.encoder import load_encoder

        encoder = load_encoder(self.encoder, self.revision)
        if not self._was_trained_on(encoder):
            raise DiscrelError(f"The encoder {self.encoder} has other weights than it had for this model.")
        return encoder_blocks(pairs, self._new_states(pairs, encoder), encoder, self.cloze_words)

    def _cloze_words(
        self, examples: pd.DataFrame, encoder: "Encoder", language: Language
    ) -> dict[str, list[str]]:
        from discrel.encoders.cloze import cloze_words

        relations = sorted(set(examples["relation"]) - {""})
        return cloze_words(encoder, _with_mined_connectives(language, examples), relations)

    def _training_states(self, examples: pd.DataFrame, encoder: "Encoder") -> list[NDArray[np.float16]]:
        """Return each example's outputs at the mask, by way of the cache."""
        from discrel.encoders.pooling import hidden_states

        # Part by part, so that other annotations find the same mined and unlabelled vectors in the cache.
        states = []
        for _, part in examples.groupby("part", sort=False):
            states += [example.at_mask for example in hidden_states(part, encoder)]
        return states

    def _new_states(self, pairs: pd.DataFrame, encoder: "Encoder") -> list[NDArray[np.float16]]:
        """Return the same for pairs that will not come again."""
        from discrel.encoders.blocks import mask_states

        return mask_states(pairs, encoder)

    def _was_trained_on(self, encoder: "Encoder") -> bool:
        if self.weights_digest is not None:
            return encoder.digest == self.weights_digest
        digest = hashlib.sha256()
        for name, weights in encoder.model.base_model.named_parameters():
            if "LayerNorm" in name:
                digest.update(weights.cpu().numpy().tobytes())
        return digest.hexdigest()[:20] == self.layer_norm_digest


class EncoderVectors(EncoderFeatures):
    """The same table without cloze scores. A stored model has no `cloze_words`, and is otherwise alike."""

    def _cloze_words(
        self, examples: pd.DataFrame, encoder: "Encoder", language: Language
    ) -> dict[str, list[str]]:
        return {}


def _with_mined_connectives(language: Language, examples: pd.DataFrame) -> Language:
    """Give cloze words to the relations that the language lacks: the connectives of their mined examples."""
    cloze = dict(language.cloze)
    for relation, connectives in examples.query("part == 'train'").groupby("relation")["connective"]:
        if relation not in load_lexicon(language).relations:
            cloze[str(relation)] = sorted(set(connectives) - {""})
    return replace(language, cloze=cloze)
