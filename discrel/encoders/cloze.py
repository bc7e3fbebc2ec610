"""What an encoder knows of connectives by itself: how likely it finds each relation's at the mask."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import logsumexp

from discrel.encoders.encoder import Encoder
from discrel.languages import Language
from discrel.mining.connectives import load_lexicon

# A relation's total probability follows its commonest word, and its mean log-probability all of them.
CLOZE = {"cloze total": logsumexp, "cloze mean": np.mean}


def cloze_words(encoder: Encoder, language: Language, relations: Sequence[str]) -> dict[str, list[str]]:
    """The miner's connectives and the language's `cloze` words, in both cases, that are one token each."""
    connectives, found = load_lexicon(language).connectives, {}
    for relation in sorted(relations):
        words = [each.name for each in connectives if each.relation == relation]
        words = [*words, *language.cloze.get(relation, ())]
        spellings = [*words, *map(str.capitalize, words)]
        found[relation] = [each for each in spellings if len(encoder.tokenizer.tokenize(f" {each}")) == 1]
    found = {relation: words for relation, words in found.items() if words}
    return found if encoder.has_head and len(found) > 1 else {}


def cloze_blocks(
    last_states: NDArray[Any], encoder: Encoder, words: Mapping[str, Sequence[str]]
) -> dict[str, pd.DataFrame]:
    """Each block of `CLOZE`, with a column for each relation. Without words, there are none."""
    if not words:
        return {}
    scores = encoder.word_scores(last_states, [word for own in words.values() for word in own])
    parts = np.split(scores, np.cumsum([*map(len, words.values())])[:-1], axis=1)
    return {
        name: pd.DataFrame(
            {relation: pooled(own, axis=1) for relation, own in zip(words, parts, strict=True)}
        )
        for name, pooled in CLOZE.items()
    }
