"""A user's annotated examples, as `train` learns from them."""

import logging
from collections.abc import Collection
from difflib import get_close_matches
from os import PathLike, fspath
from typing import NamedTuple

import pandas as pd

from discrel.classifier.pairs import as_examples
from discrel.classifier.ready import RELATIONS
from discrel.datasets.own import own_corpus, unlabelled_pairs
from discrel.errors import DiscrelError
from discrel.examples import examples_table
from discrel.languages import Language

# An unknown label with fewer examples than this is taken for a slip, if other labels are common.
FEWEST_FOR_A_RELATION = 3
FEWEST_TO_BE_COMMON = 5


class Annotations(NamedTuple):
    """The rows of a user's table that have a relation, those that are still blank, and the table's name."""

    examples: pd.DataFrame
    blank: pd.DataFrame
    source: str

    @classmethod
    def none(cls) -> "Annotations":
        """Return what stands for no table."""
        return cls(examples_table([]), examples_table([]), "")

    @property
    def labels(self) -> set[str]:
        """The relations that occur."""
        return set(self.examples["relation"])


def read_annotations(
    natural: str | PathLike[str] | pd.DataFrame,
    language: Language,
    mapping: str | PathLike[str] | None,
    variant: str | None,
    relations: Collection[str] | None,
) -> Annotations:
    """Read the examples of `relations` or, if that is None, of all but the misspelt labels.

    The explicit examples are left out, unless `variant` asks for them.
    """
    source = "a DataFrame" if isinstance(natural, pd.DataFrame) else fspath(natural)
    examples = own_corpus(language, natural, mapping, skip_blank=True).choose(variant).examples()
    if relations is None:
        examples = _without_slips(examples, known={*language.relations, *RELATIONS})
    else:
        examples = _only(examples, relations)

    labels = examples["relation"].nunique()
    if labels < 2:
        raise DiscrelError(f"{source} needs annotated examples of two relations or more, and has {labels}.")
    return Annotations(examples, as_examples(unlabelled_pairs(natural)), source)


def _only(examples: pd.DataFrame, relations: Collection[str]) -> pd.DataFrame:
    is_kept = examples["relation"].isin(relations)
    if not is_kept.all():
        counts = examples["relation"][~is_kept].value_counts()
        listed = ", ".join(f"{label} {count:,}" for label, count in counts.items())
        logging.getLogger("discrel").warning(f"Left out the examples of other relations: {listed}.")
    return examples[is_kept].reset_index(drop=True)


def _without_slips(examples: pd.DataFrame, known: Collection[str]) -> pd.DataFrame:
    """Name each rare label with its count, and leave out those that are probably misspelt."""
    counts = examples["relation"].value_counts()
    rare = counts[counts < FEWEST_TO_BE_COMMON]
    # In a handful of examples every label is rare, and only its spelling can give a slip away.
    is_a_handful = len(counts) - len(rare) < 2

    log = logging.getLogger("discrel")
    slips = []
    for label, count in rare.items():
        is_stray = count < FEWEST_FOR_A_RELATION and not is_a_handful
        resembles_a_relation = bool(get_close_matches(str(label), known, cutoff=0.8))
        if label not in known and (is_stray or resembles_a_relation):
            slips.append(label)
            place = examples.loc[examples["relation"] == label, "place"].iloc[0]
            log.warning(
                f"{place}: the label {label!r} has only {count} of the annotated examples, and is left out. "
                "If it is not misspelt, name it among the relations to keep it."
            )
        elif not is_a_handful:
            log.warning(f"The relation {label!r} has only {count} of the annotated examples.")
    return examples[~examples["relation"].isin(slips)].reset_index(drop=True)
