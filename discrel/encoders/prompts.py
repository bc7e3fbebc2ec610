"""An example as one text, with a mask token where its connective would stand."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from transformers import PreTrainedTokenizerBase

# Of a longer span, only the tokens nearest to the mask are kept.
MOST_TOKENS = 60


class Prompt(NamedTuple):
    """The token ids of an example's text."""

    ids: list[int]
    mask: int
    """The mask's position. The spans lie on either side, within the first token and the last."""


def prompts(examples: pd.DataFrame, tokenizer: PreTrainedTokenizerBase) -> list[Prompt]:
    """Write `Left. <mask>, right.` between two sentences, and `Left, <mask> right.` within one."""
    inter_sentential = examples["inter_sentential"]
    lefts = _token_ids(examples["left"] + np.where(inter_sentential, ".", ","), tokenizer)
    right_texts = examples["right"] + "."
    lowered = _token_ids(" " + right_texts.str[:1].str.lower() + right_texts.str[1:], tokenizer)
    unchanged = _token_ids(" " + right_texts, tokenizer)
    # A name is cut into more tokens without its capital, and so keeps it.
    rights = [min(spellings, key=len) for spellings in zip(lowered, unchanged, strict=True)]
    # The comma is tokenised after a word, or some tokenizers would put a space before it.
    comma = _token_ids(["so,"], tokenizer)[0][-1]

    made = []
    for left, right, is_between_sentences in zip(lefts, rights, inter_sentential, strict=True):
        before = [tokenizer.cls_token_id, *left[-MOST_TOKENS:]]
        after = [*right[:MOST_TOKENS], tokenizer.sep_token_id]
        if is_between_sentences:
            after.insert(0, comma)
        made.append(Prompt([*before, tokenizer.mask_token_id, *after], mask=len(before)))
    return made


def special_ids(tokenizer: PreTrainedTokenizerBase) -> set[int]:
    """Return the ids of the tokens that stand for no text."""
    added = {token_id for token_id, token in tokenizer.added_tokens_decoder.items() if token.special}
    return added.union(tokenizer.all_special_ids)


def _token_ids(texts: Iterable[str], tokenizer: PreTrainedTokenizerBase) -> list[list[int]]:
    """Tokenise each text. One that spells a special token gets the unknown token in its place."""
    special = special_ids(tokenizer)
    rows = []
    for ids in tokenizer(list(texts), add_special_tokens=False)["input_ids"]:
        rows.append([tokenizer.unk_token_id if token_id in special else token_id for token_id in ids])
    return rows
