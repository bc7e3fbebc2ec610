"""What an encoder knows of connectives by itself: how likely it finds each relation's at the mask."""

from collections.abc import Mapping, Sequence
from itertools import chain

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
    """Return each relation's words that are one token each, with and without a capital.

    They are the miner's connectives and the language's further `cloze` words. There are none if the
    encoder has no head, or if fewer than two relations have any.
    """
    connectives = load_lexicon(language).connectives
    by_relation = {}
    for relation in sorted(relations):
        words = [connective.name for connective in connectives if connective.relation == relation]
        words += language.cloze.get(relation, ())
        spellings = words + [word.capitalize() for word in words]
        single_tokens = [word for word in spellings if len(encoder.tokenizer.tokenize(f" {word}")) == 1]
        if single_tokens:
            by_relation[relation] = single_tokens
    if not encoder.has_head or len(by_relation) < 2:
        return {}
    return by_relation


def cloze_blocks(
    last_states: NDArray[np.floating], encoder: Encoder, words: Mapping[str, Sequence[str]]
) -> dict[str, pd.DataFrame]:
    """Return each block of `CLOZE`, with a column for each relation. Without words, there are no blocks."""
    if not words:
        return {}
    scores = encoder.word_scores(last_states, list(chain.from_iterable(words.values())))
    ends = np.cumsum([len(spellings) for spellings in words.values()])
    by_relation = dict(zip(words, np.split(scores, ends[:-1], axis=1), strict=True))
    blocks = {}
    for name, pool in CLOZE.items():
        blocks[name] = pd.DataFrame({relation: pool(by_relation[relation], axis=1) for relation in words})
    return blocks
