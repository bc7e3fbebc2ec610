"""A user's annotated examples, as `train` learns from them."""

import logging
from collections.abc import Collection
from os import PathLike

import pandas as pd

from discrel.datasets.own import own_corpus
from discrel.errors import DiscrelError
from discrel.languages import Language

# An unknown label with fewer examples than this is taken for a slip, if other labels are common.
FEWEST_FOR_A_RELATION = 3
FEWEST_TO_BE_COMMON = 5


def read_annotations(
    natural: str | PathLike[str] | pd.DataFrame,
    language: Language,
    mapping: str | PathLike[str] | None,
    variant: str | None,
) -> pd.DataFrame:
    """Read the examples, without the explicit ones unless `variant` asks for them, and without slips."""
    examples = own_corpus(language, natural, mapping).choose(variant).examples()
    examples = without_slips(examples, known=language.relations)
    relations = examples["relation"].nunique()
    if relations < 2:
        raise DiscrelError(
            f"Training needs annotated examples of two relations or more, and has {relations}."
        )
    return examples


def without_slips(examples: pd.DataFrame, known: Collection[str]) -> pd.DataFrame:
    """Name each rare label with its count, and leave out those that are probably misspelt."""
    counts = examples["relation"].value_counts()
    rare = counts[counts < FEWEST_TO_BE_COMMON]
    if len(counts) - len(rare) < 2:
        # In a handful of examples, every label is rare.
        return examples

    log = logging.getLogger("discrel")
    slips = []
    for label, count in rare.items():
        if label in known or count >= FEWEST_FOR_A_RELATION:
            log.warning(f"The relation {label!r} has only {count} of the annotated examples.")
            continue
        slips.append(label)
        place = examples.loc[examples["relation"] == label, "place"].iloc[0]
        log.warning(
            f"{place}: the label {label!r} has only {count} of the annotated examples, and is left out. "
            f"Is it misspelt? A relation of your own needs {FEWEST_FOR_A_RELATION}."
        )
    return examples[~examples["relation"].isin(slips)].reset_index(drop=True)
