"""Training and test rows, as positions in the table that `study_examples` gives."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, train_test_split

from discrel.adaptation.rows import Rows
from discrel.errors import DiscrelError


class Fold(NamedTuple):
    repeat: int
    fold: int
    train: Rows
    test: Rows

    @property
    def rows(self) -> Rows:
        return np.concatenate([self.train, self.test])


@dataclass(frozen=True)
class NaturalFolds:
    """Stratified cross-validation that holds out natural rows only.

    Each repeat makes a new draw of at most `per_relation` natural examples of each relation (None takes
    all). Every training fold also has all the artificial training rows, for the methods that use them.
    `grouped` keeps each document within one fold. Without `redraw`, repeats only split the first draw anew.
    """

    per_relation: int | Mapping[str, int] | None = None
    n_folds: int = 5
    repeats: int = 1
    grouped: bool = False
    redraw: bool = True
    seed: int = 0

    def split(self, examples: pd.DataFrame) -> list[Fold]:
        return [fold for repeat in range(self.repeats) for fold in self._split_once(examples, repeat)]

    def _split_once(self, examples: pd.DataFrame, repeat: int) -> Iterator[Fold]:
        drawn = draw(examples, self.per_relation, [self.seed, repeat if self.redraw else 0])
        relations, docs = (examples[name].iloc[drawn] for name in ("relation", "doc"))
        counts = relations.value_counts()
        if counts.min() < self.n_folds:
            raise DiscrelError(
                f"{counts.idxmin()} has {counts.min()} examples, too few for {self.n_folds} folds."
            )
        if self.grouped and docs.nunique() < self.n_folds:
            raise DiscrelError(
                f"The examples come from {docs.nunique()} documents, too few for {self.n_folds} folds."
            )
        kind = StratifiedGroupKFold if self.grouped else StratifiedKFold
        splitter = kind(self.n_folds, shuffle=True, random_state=_random_state(self.seed, repeat))
        artificial = rows_of(examples, "train")
        splits = splitter.split(drawn, relations, docs if self.grouped else None)
        for fold, (train, test) in enumerate(splits):
            yield Fold(repeat, fold, np.concatenate([drawn[train], artificial]), drawn[test])


@dataclass(frozen=True)
class DevelopmentSplits:
    """Runs that each keep `share` of a draw of natural examples for development, and test on the rest.

    A run's training rows are its development rows and all the artificial training rows. Splits are
    stratified by relation or, if `grouped`, made between documents.
    """

    per_relation: int | Mapping[str, int] | None = None
    share: float = 0.2
    runs: int = 5
    grouped: bool = False
    redraw: bool = True
    seed: int = 0

    def split(self, examples: pd.DataFrame) -> list[Fold]:
        return [self._split_once(examples, run) for run in range(self.runs)]

    def _split_once(self, examples: pd.DataFrame, run: int) -> Fold:
        drawn = draw(examples, self.per_relation, [self.seed, run if self.redraw else 0])
        state = _random_state(self.seed, run)
        if self.grouped:
            docs = examples["doc"].iloc[drawn]
            sizes = docs.groupby(docs).size().sample(frac=1, random_state=state)
            last = (sizes.cumsum() - self.share * len(drawn)).iloc[:-1].abs().argmin()
            development = drawn[docs.isin(sizes.index[: last + 1])]
        else:
            relations = examples["relation"].iloc[drawn]
            if min(relations.value_counts(), default=0) < 2:
                raise DiscrelError("Development needs two examples of each relation. Give more examples.")
            size = max(int(self.share * len(drawn)), relations.nunique())
            size = min(size, len(drawn) - relations.nunique())
            development, _ = train_test_split(drawn, train_size=size, stratify=relations, random_state=state)
        train = np.concatenate([np.sort(development), rows_of(examples, "train")])
        return Fold(run, 0, train, np.setdiff1d(drawn, development))


def draw(examples: pd.DataFrame, per_relation: int | Mapping[str, int] | None, seed: list[int]) -> Rows:
    """At most `per_relation` random natural rows of each relation."""
    natural = np.random.default_rng(seed).permutation(rows_of(examples, "natural"))
    if per_relation is None:
        return np.sort(natural)
    relations = examples["relation"].iloc[natural]
    limit: int | pd.Series
    if isinstance(per_relation, Mapping):
        # A user's own relation gets as many as the commonest.
        limit = relations.map(per_relation).fillna(max(per_relation.values()))
    else:
        limit = per_relation
    return np.sort(natural[relations.groupby(relations).cumcount() < limit])


def _random_state(seed: int, repeat: int) -> int:
    """For the split, and independent of the draw."""
    return int(np.random.default_rng([seed, repeat, 1]).integers(2**32))


def rows_of(examples: pd.DataFrame, part: str) -> Rows:
    return np.flatnonzero(examples["part"] == part)


def artificial_test(examples: pd.DataFrame, train: Rows | None = None, part: str = "test") -> list[Fold]:
    """One fold, which tests on the balanced artificial test set (or `part="dev"`).

    By default it trains on all the natural rows and the artificial training rows.
    """
    if train is None:
        train = np.concatenate([rows_of(examples, "natural"), rows_of(examples, "train")])
    return [Fold(0, 0, train, rows_of(examples, part))]
