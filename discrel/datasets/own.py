"""A user's own examples: as they are, or made ready for the study and checked against what it needs."""

import functools
import logging
import re
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import pandas as pd

from discrel.corpora.own_rows import blank_rows, read_rows
from discrel.datasets.corpus import LABEL_BLIND, Corpus
from discrel.datasets.own_reading import (
    Reading,
    implicit_only,
    normalised_examples,
    opening_text,
    read_corpus,
)
from discrel.errors import DiscrelError, require_choice
from discrel.examples import examples_table
from discrel.files.sheets import Source, place
from discrel.languages import Language, get_language
from discrel.languages.guess import likeliest_language

# The first is the default of a corpus.
VARIANTS = ("implicit", "annotated", LABEL_BLIND)
# Five inner folds within five outer ones need this many examples of a relation.
FEWEST_NESTED = 7


def read_examples(
    path: str | PathLike[str] | pd.DataFrame,
    mapping: str | PathLike[str] | None = None,
    variant: str = "annotated",
    *,
    language: Language | str | None = None,
) -> pd.DataFrame:
    """Read labelled pairs of spans into the examples table.

    Whatever is left out is logged as a warning.

    Parameters
    ----------
    path
        A DataFrame, a DISRPT folder or `.rels` file, or a CSV, TSV, xlsx, JSON Lines or Parquet file, or a
        folder of those. A table needs the columns `left`, `right` and `relation`.
    mapping
        The name of a shipped mapping, or a table with the columns `label` and `relation`.
    variant
        "annotated" keeps every example. "implicit" drops those that are marked as anything else, or whose
        spans a connective joins.
    language
        The language of those connectives. By default it is told from the text.

    Returns
    -------
    pandas.DataFrame
        The examples, which are natural unless a column `origin` says otherwise. Those of a DISRPT folder have
        a column `split`. `attrs["dropped"]` counts the labels that the mapping dropped.

    Examples
    --------
    >>> import pandas as pd
    >>> pairs = pd.DataFrame({"Left": ["It rained."], "Right": ["We stayed in."], "Relation": ["Result"]})
    >>> read_examples(pairs)[["left", "right", "relation", "origin"]].to_numpy().tolist()
    [['It rained.', 'We stayed in.', 'result', 'natural']]
    """
    require_choice("variant", variant, ("annotated", "implicit"))
    source = _source(path)
    rows = read_rows(source, mapping)
    examples = examples_table(rows.table)
    warnings = list(rows.warnings)
    if variant == "implicit":
        chosen = get_language(language) if language else likeliest_language(opening_text(examples))
        examples = implicit_only(examples, chosen, warnings)
    for warning in warnings:
        logging.getLogger("discrel").warning(f"{place(source)}: {warning}")
    examples.attrs["dropped"] = rows.dropped
    return examples


def own_corpus(
    language: Language,
    natural: str | PathLike[str] | pd.DataFrame,
    mapping: str | PathLike[str] | None = None,
    *,
    official_split: bool = False,
    test: str | None = None,
    test_mapping: str | None = None,
    skip_blank: bool = False,
) -> Corpus:
    """Make a corpus of a user's annotated examples. Nothing is read yet.

    With its `official_split`, or a second corpus to `test` on, the examples have a column `held_out`.
    With `skip_blank`, a row of `natural` whose relation is empty is counted and left out, and not refused.
    """
    source = _source(natural)
    return Corpus(
        "own",
        language,
        _Reader(source, skip_blank),
        VARIANTS,
        path=place(source),
        mapping=str(mapping) if mapping else None,
        official_split=official_split,
        test=test or None,
        test_mapping=test_mapping or None,
    )


def read(corpus: Corpus) -> pd.DataFrame:
    """Return an own corpus's examples, each with its `place`. A label-blind one still has its connectives."""
    return _reader_of(corpus)(corpus)


def remarks(corpus: Corpus) -> list[str]:
    """Return the warnings that reading an own corpus logs, for a page that shows its results."""
    return list(_reader_of(corpus).reading(corpus).warnings)


def unlabelled_pairs(natural: str | PathLike[str] | pd.DataFrame) -> pd.DataFrame:
    """Return the pairs that `skip_blank` leaves out, with `inter_sentential` if the table gives it."""
    return blank_rows(_source(natural))


def read_artificial(path: str, labels: str) -> pd.DataFrame:
    """Read a user's file of mined examples."""
    rows = read_rows(Path(path))
    for warning in rows.warnings:
        _warn_once(f"{path}: {warning}")
    mined = normalised_examples(rows.table, labels)
    # The two files may number their rows alike.
    return mined.assign(origin="artificial", id="mined:" + mined["id"], doc="mined:" + mined["doc"])


def require_folds(corpus: Corpus, n_folds: int = FEWEST_NESTED) -> None:
    """Refuse an own corpus that has too few relations, examples or documents for the folds."""
    natural = read(corpus)
    if "held_out" in natural:
        natural = natural[~natural["held_out"]]
    counts = natural["relation"].value_counts()
    if len(counts) < 2:
        raise DiscrelError(f"{corpus.path} needs examples of two relations or more, and has {len(counts)}.")
    if "all" in counts:
        raise DiscrelError(f"{first_place(corpus, 'all')}: the results use 'all' for totals. Rename it.")
    if counts.min() < n_folds:
        rarest = str(counts.idxmin())
        raise DiscrelError(
            f"{first_place(corpus, rarest)}: the relation {rarest!r} has too few examples for the folds: "
            f"{counts.min()}, where they need {n_folds}. Drop it, or merge it with -p mapping."
        )
    documents = natural["doc"].nunique()
    if documents < n_folds:
        raise DiscrelError(
            f"{corpus.path} has too few documents for the folds: {documents}, where they need {n_folds}. "
            "Without a doc column, each example counts as a document."
        )


def first_place(corpus: Corpus, relation: str) -> str:
    """Return the file and line of an own corpus's first example of a relation."""
    natural = read(corpus)
    return natural["place"][natural["relation"] == relation].iloc[0]


@dataclass(eq=False)
class _Reader:
    """The reader that a corpus shares with its variants, so that each warning is logged only once."""

    source: Source
    skip_blank: bool = False
    _logged: set[str] = field(default_factory=set)

    def __call__(self, corpus: Corpus) -> pd.DataFrame:
        return self.reading(corpus).examples

    def reading(self, corpus: Corpus) -> Reading:
        rows = read_rows(self.source, corpus.mapping, skip_blank=self.skip_blank)
        reading = read_corpus(corpus, rows)
        for warning in reading.warnings:
            # A pool also reads the variant annotated, which repeats a warning with other counts.
            wording = re.sub(r"\d[\d,]*", "", warning)
            if wording not in self._logged:
                self._logged.add(wording)
                logging.getLogger("discrel").warning(f"{corpus.path}: {warning}")
        return reading


@functools.cache
def _warn_once(warning: str) -> None:
    """Log a warning about a file of mined examples, which a pool reads again for each use."""
    logging.getLogger("discrel").warning(warning)


def _reader_of(corpus: Corpus) -> _Reader:
    if not isinstance(corpus.read, _Reader):
        raise TypeError(f"The corpus {corpus.name} was not made by own_corpus.")
    return corpus.read


def _source(given: str | PathLike[str] | pd.DataFrame) -> Source:
    return given if isinstance(given, pd.DataFrame) else Path(given)
