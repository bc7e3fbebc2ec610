"""A user's own examples, made ready for the study and checked against what it needs."""

from pathlib import Path

import pandas as pd

from discrel.datasets.corpus import LABEL_BLIND, Corpus
from discrel.errors import DiscrelError
from discrel.examples import examples_table, relabelled
from discrel.files.reading import read_rows
from discrel.files.sheets import place
from discrel.text.normalise import normalise, normalise_span

VARIANTS = ("annotated", "implicit", LABEL_BLIND)
# Five inner folds within five outer ones need this many examples of a relation.
FEWEST_NESTED = 7


def read(corpus: Corpus) -> pd.DataFrame:
    examples = read_natural(corpus)
    if corpus.variant == "implicit":
        return examples[~holds_connective(examples, corpus)].reset_index(drop=True)
    return examples


def read_natural(corpus: Corpus) -> pd.DataFrame:
    """With the `line` of each example, and in `attrs["dropped"]` what the mapping left out."""
    return _prepared(corpus.path, corpus.mapping, corpus.labels).assign(origin="natural")


def read_artificial(path: str, labels: str) -> pd.DataFrame:
    mined = _prepared(path, "", labels)
    # The two files may number their rows alike.
    return mined.assign(origin="artificial", id="mined:" + mined["id"], doc="mined:" + mined["doc"])


def holds_connective(examples: pd.DataFrame, corpus: Corpus) -> pd.Series:
    """Whether the file marks an example as explicit, or a span holds a form of its own relation."""
    patterns = corpus.connective_patterns()
    spans = zip(examples["relation"], examples["left"] + " ; " + examples["right"], strict=True)
    found = [relation in patterns and bool(patterns[relation].search(text)) for relation, text in spans]
    holds_form = pd.Series(found, examples.index, dtype=bool)
    kinds = examples.get("rel_type", pd.Series("", examples.index))
    # Corpora in the PDTB's style also list the connective that an implicit relation could have had.
    return (kinds == "explicit") | ((kinds != "implicit") & ((examples["connective"] != "") | holds_form))


def require_folds(corpus: Corpus, n_folds: int = FEWEST_NESTED) -> None:
    natural = read_natural(corpus)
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
    path = Path(name)
    rows = read_rows(path, mapping)
    if len(repeated := rows.index[rows["id"].duplicated()]):
        raise DiscrelError(f"{place(path, repeated[0])}: the id {rows['id'][repeated[0]]!r} is used twice.")
    table = examples_table(rows.assign(line=rows.index))
    # A full stop lets each span be found as a sentence.
    spans = table["left"].str.rstrip(".") + ". " + table["right"].map(normalise_span)
    table = relabelled(table, labels).assign(
        **{side: table[side].map(lambda span: normalise_span(span) or "-") for side in ("left", "right")},
        context=table["context"].where(table["context"] != "", spans).map(normalise),
    )
    table = examples_table(table.filter([*examples_table([]), "line", "rel_type"]))
    table.attrs = rows.attrs
    return table


def first_place(corpus: Corpus, relation: str) -> str:
    natural = read_natural(corpus)
    return place(Path(corpus.path), natural["line"][natural["relation"] == relation].iloc[0])
