"""A user's own examples: as they are, or made ready for the study and checked against what it needs."""

import logging
from os import PathLike
from pathlib import Path

import pandas as pd

from discrel.datasets.corpus import LABEL_BLIND, Corpus
from discrel.datasets.implicit import is_implicit
from discrel.errors import DiscrelError, require_choice
from discrel.examples import examples_table, relabelled
from discrel.files.reading import read_rows
from discrel.languages import Language, get_language
from discrel.languages.guess import likeliest_language
from discrel.text.normalise import normalise, normalise_span

VARIANTS = ("annotated", "implicit", LABEL_BLIND)
# Five inner folds within five outer ones need this many examples of a relation.
FEWEST_NESTED = 7


def read_examples(
    path: str | PathLike[str],
    mapping: str | PathLike[str] = "",
    variant: str = "annotated",
    *,
    language: str = "",
) -> pd.DataFrame:
    """The examples table from a DISRPT folder or `.rels` file, or from CSV, TSV, xlsx, JSON Lines or Parquet.

    A table needs the columns `left`, `right` and `relation`. Its examples are natural unless `origin` says
    otherwise. A folder's get a column `split`. `mapping` names one of the package's, or a table with the
    columns `label` and `relation`. The variant "implicit" drops the examples that are marked as anything
    else, or joined by a connective of `language`, which by default is told from the text.

    What is left out is logged as a warning, and counted in the result's `attrs`.
    """
    require_choice("variant", variant, VARIANTS[:2])
    rows = read_rows(Path(path), mapping)
    table = examples_table(rows)
    table.attrs = rows.attrs
    if variant == "implicit":
        text = " ".join(table["left"][:500] + " " + table["right"][:500])
        table = _implicit(table, get_language(language) if language else likeliest_language(text))
    for warning in table.attrs["warnings"]:
        logging.getLogger("discrel").warning(f"{path}: {warning}")
    return table


def _implicit(examples: pd.DataFrame, language: Language) -> pd.DataFrame:
    kept = examples[is_implicit(examples, language)].reset_index(drop=True)
    warning = (
        f"The variant implicit keeps {len(kept):,} of {len(examples):,} examples, read as {language.name}."
    )
    kept.attrs = examples.attrs | {"warnings": [*examples.attrs["warnings"], warning]}
    return kept


def read(corpus: Corpus) -> pd.DataFrame:
    """With the `place` of each example. If the corpus has a test set, the column `held_out` marks it."""
    examples = _natural(corpus, corpus.path, corpus.mapping, ("train",) if corpus.test else ("train", "test"))
    if corpus.test:
        test = _natural(corpus, corpus.test, corpus.test_mapping or corpus.mapping, ("test",))
        if unknown := sorted({*test["relation"]} - {*examples["relation"]}):
            raise DiscrelError(f"{corpus.test} has relations that {corpus.path} lacks: {', '.join(unknown)}.")
        if test.empty:
            raise DiscrelError(f"{corpus.test} has no example to test on.")
        warnings = [
            *examples.attrs["warnings"],
            *(f"In {corpus.test}: {each}" for each in test.attrs["warnings"]),
        ]
        test = test.assign(id="test:" + test["id"], doc="test:" + test["doc"], held_out=True)
        examples = pd.concat([examples.assign(held_out=False), test], ignore_index=True)
        examples.attrs = {"warnings": warnings}
    elif corpus.official_split:
        examples["held_out"] = examples["split"] == "test"
    return examples


def _natural(corpus: Corpus, path: str, mapping: str, splits: tuple[str, ...]) -> pd.DataFrame:
    examples = _prepared(path, mapping, corpus.labels).assign(origin="natural")
    if corpus.variant == "implicit":
        examples = _implicit(examples, corpus.language)
    if not corpus.official_split:
        return examples
    examples["split"] = examples.get("split", pd.Series("", examples.index)).str.lower()
    if missing := [name for name in splits if name not in {*examples["split"]}]:
        raise DiscrelError(
            f"{path} has no example in the split {missing[0]}. The official split needs a DISRPT folder, "
            "or a table with the column split."
        )
    return examples[examples["split"].isin(splits)].reset_index(drop=True)


def read_artificial(path: str, labels: str) -> pd.DataFrame:
    mined = _prepared(path, "", labels)
    # The two files may number their rows alike.
    return mined.assign(origin="artificial", id="mined:" + mined["id"], doc="mined:" + mined["doc"])


def require_folds(corpus: Corpus, n_folds: int = FEWEST_NESTED) -> None:
    natural = read(corpus)
    natural = natural[~natural["held_out"]] if "held_out" in natural else natural
    counts = natural["relation"].value_counts()
    if len(counts) < 2:
        raise DiscrelError(f"{corpus.path} needs examples of two relations or more, and has {len(counts)}.")
    if "all" in counts:
        raise DiscrelError(f"{first_place(corpus, 'all')}: the results use 'all' for totals. Rename it.")
    if counts.min() < n_folds:
        raise DiscrelError(
            f"{first_place(corpus, str(counts.idxmin()))}: the relation {counts.idxmin()!r} has "
            f"too few examples for the folds: {counts.min()}, where they need {n_folds}. Drop it, or "
            "merge it with -p mapping."
        )
    if (documents := natural["doc"].nunique()) < n_folds:
        raise DiscrelError(
            f"{corpus.path} has too few documents for the folds: {documents}, where they need {n_folds}. "
            "Without a doc column, each example counts as a document."
        )


def _prepared(name: str, mapping: str, labels: str) -> pd.DataFrame:
    """The same normalisation as the study's own examples get."""
    rows = read_rows(Path(name), mapping)
    if len(repeated := rows.index[rows["id"].duplicated()]):
        raise DiscrelError(f"{repeated[0]}: the id {rows['id'][repeated[0]]!r} is used twice.")
    table = examples_table(rows.assign(place=rows.index))
    # A full stop lets each span be found as a sentence.
    spans = table["left"].str.rstrip(".") + ". " + table["right"].map(normalise_span)
    table = relabelled(table, labels).assign(
        **{side: table[side].map(lambda span: normalise_span(span) or "-") for side in ("left", "right")},
        context=table["context"].where(table["context"] != "", spans).map(normalise),
    )
    table = examples_table(table.filter([*examples_table([]), "place", "rel_type", "split"]))
    table.attrs = rows.attrs
    return table


def first_place(corpus: Corpus, relation: str) -> str:
    natural = read(corpus)
    return natural["place"][natural["relation"] == relation].iloc[0]
