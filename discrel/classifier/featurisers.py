"""How a trained model turns pairs of spans into features. Each way is described by plain data."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd

from discrel.encoders import require_encoders
from discrel.errors import DiscrelError, require_choice
from discrel.features import braud_denis_features, sporleder_features, word_pair_features
from discrel.languages import Language
from discrel.models import indicator_matrix

KINDS = ENCODER, BRAUD_DENIS, SPORLEDER, WORD_PAIRS = "encoder", "braud-denis", "sporleder", "word-pairs"


@dataclass(frozen=True)
class Featuriser:
    kind: str
    columns: Sequence[str] = ()
    """For Braud and Denis's features, the indicators that training met."""
    encoder: str = ""
    weights_digest: str = ""
    cloze_words: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        require_choice("kind of features", self.kind, KINDS)

    def learn(self, examples: pd.DataFrame, language: Language) -> tuple["Featuriser", Any]:
        """The training examples' features, and what gives the same ones for new pairs."""
        if self.kind == BRAUD_DENIS:
            matrix, names = indicator_matrix(braud_denis_features(examples, language))
            return replace(self, columns=names), matrix
        if self.kind != ENCODER:
            return self, self(examples, language)
        require_encoders()
        from discrel.encoders.blocks import encoder_blocks
        from discrel.encoders.cloze import cloze_words
        from discrel.encoders.encoder import load_encoder
        from discrel.encoders.pooling import hidden_states

        encoder = load_encoder(
            str(Path(self.encoder).resolve()) if Path(self.encoder).is_dir() else self.encoder
        )
        words = cloze_words(encoder, language, [*{*examples["relation"]} - {""}])
        # Part by part, so that other annotations find the same mined and unlabelled vectors in the cache.
        parts = (own for _, own in examples.groupby("part", sort=False))
        states = [each.at_mask for part in parts for each in hidden_states(part, encoder)]
        learnt = Featuriser(ENCODER, (), encoder.name, _digest(encoder), words)
        return learnt, encoder_blocks(examples, states, encoder, words)

    def __call__(self, pairs: pd.DataFrame, language: Language) -> Any:
        if self.kind == BRAUD_DENIS:
            return indicator_matrix(braud_denis_features(pairs, language), self.columns, learn=False)[0]
        if self.kind != ENCODER:
            return (
                sporleder_features(pairs, language) if self.kind == SPORLEDER else word_pair_features(pairs)
            )
        require_encoders()
        from discrel.encoders.blocks import encoder_blocks, mask_states
        from discrel.encoders.encoder import load_encoder

        if _digest(encoder := load_encoder(self.encoder)) != self.weights_digest:
            raise DiscrelError(f"The encoder {self.encoder} has other weights than it had for this model.")
        return encoder_blocks(pairs, mask_states(pairs, encoder), encoder, self.cloze_words)


def _digest(encoder: Any) -> str:
    """Of the normalisation weights, which any tuning moves and no processor's precision does."""
    own = (each for name, each in encoder.model.base_model.named_parameters() if "LayerNorm" in name)
    return hashlib.sha256(b"".join(each.cpu().numpy().tobytes() for each in own)).hexdigest()[:20]
