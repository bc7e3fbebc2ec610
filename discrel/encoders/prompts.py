"""An example as one text, with a mask token where its connective would stand."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

# Of a longer span, only the tokens nearest to the mask are kept.
MOST_TOKENS = 60


class Vocabulary(NamedTuple):
    """What a prompt needs of a tokenizer, whichever library it comes from. The numbers are token ids."""

    encode: Callable[[list[str]], list[list[int]]]
    """Tokenises each text whole, and adds no special token."""
    cls: int
    sep: int
    mask: int
    unknown: int
    special: frozenset[int]
    """All the tokens that stand for no text."""


class Prompt(NamedTuple):
    """The token ids of an example's text."""

    ids: list[int]
    mask: int
    """The mask's position. The spans lie on either side, within the first token and the last."""
    width: int = 1
    """How many masks stand there in a row."""

    @property
    def masks(self) -> list[int]:
        """The position of each mask."""
        return list(range(self.mask, self.mask + self.width))


def prompts(examples: pd.DataFrame, vocabulary: Vocabulary, width: int = 1) -> list[Prompt]:
    """Write `Left. <mask>, right.` between two sentences, and `Left, <mask> right.` within one.

    A `width` above one leaves that many masks, for a connective of several tokens.
    """
    inter_sentential = examples["inter_sentential"]
    lefts = _token_ids(examples["left"] + np.where(inter_sentential, ".", ","), vocabulary)
    right_texts = examples["right"] + "."
    lowered = _token_ids(" " + right_texts.str[:1].str.lower() + right_texts.str[1:], vocabulary)
    unchanged = _token_ids(" " + right_texts, vocabulary)
    # A name is cut into more tokens without its capital, and so keeps it.
    rights = [min(spellings, key=len) for spellings in zip(lowered, unchanged, strict=True)]
    # The comma is tokenised after a word, or some tokenizers would put a space before it.
    comma = _token_ids(["so,"], vocabulary)[0][-1]

    made = []
    for left, right, is_between_sentences in zip(lefts, rights, inter_sentential, strict=True):
        before = [vocabulary.cls, *left[-MOST_TOKENS:]]
        after = [*right[:MOST_TOKENS], vocabulary.sep]
        if is_between_sentences:
            after.insert(0, comma)
        made.append(Prompt(before + [vocabulary.mask] * width + after, len(before), width))
    return made


def _token_ids(texts: Iterable[str], vocabulary: Vocabulary) -> list[list[int]]:
    """Tokenise each text. One that spells a special token gets the unknown token in its place."""
    rows = []
    for ids in vocabulary.encode(list(texts)):
        rows.append([vocabulary.unknown if token_id in vocabulary.special else token_id for token_id in ids])
    return rows
