"""What the feature sets share: parses for every example, and a cached table computed from them."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

import pandas as pd

from discrel import cache
from discrel.languages import Language, SpacyModel
from discrel.parallel import spread
from discrel.text.parsing import Token, parse_spans, tokens

SIDES = ("left", "right")
PARSES = ["left_parse", "right_parse"]
OPEN_CLASSES = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
BATCH = 5_000

Describe = Callable[[list[Token], list[Token]], Mapping[str, object]]


def parses(examples: pd.DataFrame, language: Language) -> pd.DataFrame:
    """`left_parse` and `right_parse`. Mined examples bring theirs; the others are parsed here, once."""
    parsed = examples.reindex(columns=PARSES).astype("str")
    for side, column in zip(SIDES, PARSES, strict=True):
        if (missing := parsed[column].isna().to_numpy()).any():
            parsed.loc[missing, column] = _parse(list(examples.loc[missing, side]), language.parser)
    return parsed


@cache.stage("parses")
def _parse(spans: list[str], parser: SpacyModel) -> list[str]:
    return parse_spans(spans, parser)


def describe_all(examples: pd.DataFrame, language: Language, describe: Describe) -> pd.DataFrame:
    """`describe(left, right)` for each example's parsed spans."""
    return _describe_table(describe, parses(examples, language).reset_index(drop=True)).set_axis(
        examples.index
    )


@cache.stage("features")
def _describe_table(describe: Describe, parsed: pd.DataFrame) -> pd.DataFrame:
    batches = [parsed[start : start + BATCH] for start in range(0, len(parsed), BATCH)]
    return pd.concat(spread(partial(_describe_batch, describe), batches, "Features"), ignore_index=True)


def _describe_batch(describe: Describe, parsed: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        [describe(tokens(left), tokens(right)) for left, right in parsed.itertuples(index=False)]
    )


def overlap(left: Collection[str], right: Collection[str]) -> float:
    """The share of the two spans' distinct items that both have."""
    return len({*left} & {*right}) / max(len({*left, *right}), 1)
