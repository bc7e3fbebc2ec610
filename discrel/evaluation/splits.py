"""Training and test rows, as positions in the table that `study_examples` gives."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from discrel.adaptation.base import Rows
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
    `grouped` keeps each document within one fold.
    """

    per_relation: int | Mapping[str, int] | None = None
    n_folds: int = 5
    repeats: int = 1
    grouped: bool = False
    seed: int = 0

    def split(self, examples: pd.DataFrame) -> list[Fold]:
        return [fold for repeat in range(self.repeats) for fold in self._split_once(examples, repeat)]

    def _split_once(self, examples: pd.DataFrame, repeat: int) -> Iterator[Fold]:
        rng = np.random.default_rng([self.seed, repeat])
        drawn = self._draw(examples, rng)
        relations, docs = (examples[name].iloc[drawn] for name in ("relation", "doc"))
        counts = relations.value_counts()
        if counts.min() < self.n_folds:
            raise DiscrelError(f"{counts.idxmin()} has {counts.min()} examples, too few for {self.n_folds} folds.")
        if self.grouped and docs.nunique() < self.n_folds:
            raise DiscrelError(f"The examples come from {docs.nunique()} documents, too few for {self.n_folds} folds.")
        kind = StratifiedGroupKFold if self.grouped else StratifiedKFold
        splitter = kind(self.n_folds, shuffle=True, random_state=int(rng.integers(2**32)))
        artificial = rows_of(examples, "train")
        for fold, (train, test) in enumerate(splitter.split(drawn, relations, docs if self.grouped else None)):
            yield Fold(repeat, fold, np.concatenate([drawn[train], artificial]), drawn[test])

    def _draw(self, examples: pd.DataFrame, rng: np.random.Generator) -> Rows:
        natural = rng.permutation(rows_of(examples, "natural"))
        if self.per_relation is None:
            return np.sort(natural)
        relations = examples["relation"].iloc[natural]
        limit = relations.map(self.per_relation) if isinstance(self.per_relation, Mapping) else self.per_relation
        return np.sort(natural[relations.groupby(relations).cumcount() < limit])


def rows_of(examples: pd.DataFrame, part: str) -> Rows:
    return np.flatnonzero(examples["part"] == part)


def artificial_test(examples: pd.DataFrame, train: Rows | None = None, part: str = "test") -> list[Fold]:
    """One fold, which tests on the balanced artificial test set (or `part="dev"`).

    By default it trains on all the natural rows and the artificial training rows.
    """
    if train is None:
        train = np.concatenate([rows_of(examples, "natural"), rows_of(examples, "train")])
    return [Fold(0, 0, train, rows_of(examples, part))]
