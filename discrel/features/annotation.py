"""What the feature sets share: parses for every example, and a cached table computed from them."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeAlias

import pandas as pd

from discrel import cache
from discrel.errors import DiscrelError
from discrel.languages import Language, SpacyModel
from discrel.parallel import spread
from discrel.text.parsing import Token, parse_spans, tokens
from discrel.text.spans import SIDES, spans_of

OPEN_CLASSES = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
# The examples that one worker describes at a time.
BATCH = 5_000

# A function from the parsed left and right spans of one example to its features, by name.
Describe: TypeAlias = Callable[[list[Token], list[Token]], Mapping[str, object]]


def parses(examples: pd.DataFrame, language: Language) -> pd.DataFrame:
    """Return the columns `left_parse` and `right_parse`.

    Mined examples bring theirs. The others are parsed here, and the result is cached.
    """
    spans = spans_of(examples)
    parsed = examples.reindex(columns=[f"{side}_parse" for side in SIDES]).astype("str")
    for side in SIDES:
        is_unparsed = parsed[f"{side}_parse"].isna().to_numpy()
        if is_unparsed.any():
            parsed.loc[is_unparsed, f"{side}_parse"] = _parse(list(spans[side][is_unparsed]), language.parser)
    return parsed


@cache.stage("parses")
def _parse(spans: list[str], parser: SpacyModel) -> list[str]:
    return parse_spans(spans, parser)


def describe_all(examples: pd.DataFrame, language: Language, describe: Describe) -> pd.DataFrame:
    """Return a table of the features that `describe` gives each example, with the index of `examples`."""
    parsed = parses(examples, language)
    if parsed.empty:
        raise DiscrelError("There are no examples to compute features for.")
    # Without the index, the same examples find the same entry of the cache, however they are numbered.
    features = _describe_table(describe, parsed.reset_index(drop=True))
    return features.set_axis(examples.index)


@cache.stage("features")
def _describe_table(describe: Describe, parsed: pd.DataFrame) -> pd.DataFrame:
    batches = [parsed[start : start + BATCH] for start in range(0, len(parsed), BATCH)]
    return pd.concat(spread(partial(_describe_batch, describe), batches, "Features"), ignore_index=True)


def _describe_batch(describe: Describe, parsed: pd.DataFrame) -> pd.DataFrame:
    rows = [describe(tokens(left), tokens(right)) for left, right in parsed.itertuples(index=False)]
    return pd.DataFrame(rows)


def overlap(left: Iterable[str], right: Iterable[str]) -> float:
    """Return the share of the two spans' distinct items that both have, or 0 if they have none."""
    left_items, right_items = set(left), set(right)
    all_items = left_items | right_items
    return len(left_items & right_items) / len(all_items) if all_items else 0.0
