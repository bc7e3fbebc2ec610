"""A user's own examples, made ready for the study and checked against what it needs."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from discrel.datasets.labelling import relabelled
from discrel.errors import DiscrelError
from discrel.examples import RELATIONS, examples_table, resolve_labels
from discrel.files.reading import read_rows
from discrel.files.sheets import place
from discrel.profiles import OwnData
from discrel.text.normalise import normalise, normalise_span

# Five inner folds within five outer ones need this many examples of a relation.
FEWEST_NESTED = 7
# The artificial examples are split 80/10/10, by document.
FEWEST_ARTIFICIAL = 30
FEWEST_DOCUMENTS = 30


def own_natural(own: OwnData, language: str, labels: str = "default") -> pd.DataFrame:
    """With the `line` of each example, and in `attrs["dropped"]` what the mapping left out."""
    return _prepared(own.natural, own.mapping, resolve_labels(language, labels)).assign(origin="natural")


def own_artificial(own: OwnData, language: str, labels: str = "default") -> pd.DataFrame:
    mined = _prepared(own.artificial, "", resolve_labels(language, labels))
    # The two files may number their rows alike.
    return mined.assign(origin="artificial", id="mined:" + mined["id"], doc="mined:" + mined["doc"])


def unminable(own: OwnData, language: str, labels: str = "default") -> list[str]:
    """The relations of the user's natural examples that no artificial example can have."""
    if not own.natural:
        return []
    mined = own_artificial(own, language, labels)["relation"] if own.artificial else RELATIONS[language]
    natural = own_natural(own, language, labels)["relation"]
    return list(natural[~natural.isin(mined)].unique())


def require_minable(own: OwnData, language: str, labels: str = "default") -> None:
    if missing := unminable(own, language, labels):
        lack = f"no examples in {own.artificial}" if own.artificial else "no connectives"
        raise DiscrelError(
            f"{_first_place(own, own_natural(own, language, labels), missing[0])}: the relation "
            f"{missing[0]!r} has {lack}, and this needs artificial examples of it. Map it to one of "
            f"{', '.join(RELATIONS[language])} with -p mapping, or mine it with your own connectives and "
            "pass the result as -p artificial."
        )


def require_folds(own: OwnData, language: str, labels: str = "default", n_folds: int = FEWEST_NESTED) -> None:
    natural = own_natural(own, language, labels)
    counts = natural["relation"].value_counts()
    if len(counts) < 2:
        raise DiscrelError(f"{own.natural} needs examples of two relations or more, and has {len(counts)}.")
    if "all" in counts:
        raise DiscrelError(
            f"{_first_place(own, natural, 'all')}: the results use 'all' for totals. Rename it."
        )
    if counts.min() < n_folds:
        raise DiscrelError(
            f"{_first_place(own, natural, str(counts.idxmin()))}: the relation {counts.idxmin()!r} has "
            f"too few examples for the folds: {counts.min()}, where they need {n_folds}. Drop it, or "
            "merge it with -p mapping."
        )
    if (documents := natural["doc"].nunique()) < n_folds:
        raise DiscrelError(
            f"{own.natural} has too few documents for the folds: {documents}, where they need {n_folds}. "
            "Without a doc column, each example counts as a document."
        )


def with_enough_documents(pool: pd.DataFrame, relations: Iterable[str], own: OwnData) -> pd.DataFrame:
    """A few long files cannot be split 80/10/10, so each of their examples then counts as a document."""
    counts = pool["relation"].value_counts().reindex(relations, fill_value=0)
    if counts.min() < FEWEST_ARTIFICIAL:
        cause = " The French pool is cut to its rarest relation." if own.raw and counts.nunique() == 1 else ""
        raise DiscrelError(
            f"{own.artificial or own.raw or 'The raw text'} gives {counts.min()} artificial examples of "
            f"{counts.idxmin()!r}, and each relation needs {FEWEST_ARTIFICIAL}.{cause}"
        )
    share = pool["doc"].value_counts(normalize=True).max()
    is_own = own.raw or own.artificial
    return pool.assign(doc=pool["id"]) if is_own and share > 1 / FEWEST_DOCUMENTS else pool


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


def _first_place(own: OwnData, natural: pd.DataFrame, relation: str) -> str:
    return place(Path(own.natural), natural["line"][natural["relation"] == relation].iloc[0])
