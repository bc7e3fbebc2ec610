"""An example as one text, with a mask token where its connective would stand."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

# Of a longer span, only the tokens nearest to the mask are kept.
MOST_TOKENS = 60


class Prompt(NamedTuple):
    ids: list[int]
    mask: int
    """The mask's position. The spans lie on either side, within the first token and the last."""


def prompts(examples: pd.DataFrame, tokenizer: Any) -> list[Prompt]:
    """`Left. <mask>, right.` between two sentences, and `Left, <mask> right.` within one."""

    special = set(tokenizer.all_special_ids)

    def ids(texts: Iterable[str]) -> list[list[int]]:
        # A span that spells a special token must not act as one.
        found = tokenizer(list(texts), add_special_tokens=False)["input_ids"]
        return [[tokenizer.unk_token_id if each in special else each for each in text] for text in found]

    inter, right = examples["inter_sentential"], examples["right"] + "."
    lefts = ids(examples["left"] + np.where(inter, ".", ","))
    small, capital = ids(" " + right.str[:1].str.lower() + right.str[1:]), ids(" " + right)
    # After a word, or some tokenizers put a space before it.
    comma = ids(["so,"])[0][-1:]
    made = []
    for left, is_inter, *spellings in zip(lefts, inter, small, capital, strict=True):
        # A name is cut into more pieces without its capital, and so keeps it.
        after = [*comma * is_inter, *min(spellings, key=len)[:MOST_TOKENS], tokenizer.sep_token_id]
        before = [tokenizer.cls_token_id, *left[-MOST_TOKENS:]]
        made.append(Prompt([*before, tokenizer.mask_token_id, *after], len(before)))
    return made
