"""What the feature sets share: parses for every example, and a cached table computed from them."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

import pandas as pd

from discrel import cache
from discrel.parallel import spread
from discrel.text.models import model_version
from discrel.text.parsing import Token, parse_spans, tokens

SIDES = ("left", "right")
PARSES = ["left_parse", "right_parse"]
OPEN_CLASSES = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
BATCH = 5_000

Describe = Callable[[list[Token], list[Token]], Mapping[str, object]]


def parses(examples: pd.DataFrame, language: str) -> pd.DataFrame:
    """`left_parse` and `right_parse`. Mined examples bring theirs; the others are parsed here, once."""
    parsed = examples.reindex(columns=PARSES).astype("str")
    missing = parsed.isna().any(axis="columns").to_numpy()
    if missing.any():
        spans = examples.loc[missing, list(SIDES)].reset_index(drop=True)
        entry_key = cache.key(spans, model_version(language), cache.code("text"))
        parsed.loc[missing] = cache.table(
            f"parses-{language}",
            entry_key,
            lambda: pd.DataFrame({side: parse_spans(list(spans[side]), language) for side in SIDES}),
        ).to_numpy()
    return parsed


def describe_all(
    examples: pd.DataFrame, language: str, describe: Describe, *depends_on: object
) -> pd.DataFrame:
    """`describe(left, right)` for each example. `depends_on` tells this call from others in the cache."""
    parsed = parses(examples, language).reset_index(drop=True)
    batches = [parsed[start : start + BATCH] for start in range(0, len(parsed), BATCH)]
    entry_key = cache.key(parsed, language, depends_on, cache.code("features", "text"))
    return cache.table(
        f"features-{language}",
        entry_key,
        lambda: pd.concat(spread(partial(_describe_batch, describe), batches, "Features"), ignore_index=True),
    ).set_axis(examples.index)


def _describe_batch(describe: Describe, parsed: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        [describe(tokens(left), tokens(right)) for left, right in parsed.itertuples(index=False)]
    )


def overlap(left: Collection[str], right: Collection[str]) -> float:
    """The share of the two spans' distinct items that both have."""
    return len({*left} & {*right}) / max(len({*left, *right}), 1)
