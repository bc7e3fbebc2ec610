"""Training and test rows, as positions in the table that `experiment_examples` gives."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, train_test_split

from discrel.errors import DiscrelError
from discrel.evaluation.grids import derived_seed
from discrel.evaluation.pairs import pair_groups as pair_groups
from discrel.models.matrices import Rows


class Fold(NamedTuple):
    """One split: its two numbers, and the positions of its training and test rows."""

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
    grouped: bool = True
    redraw: bool = True
    seed: int = 0

    @property
    def inner(self) -> "NaturalFolds":
        """What splits each training set again, when `evaluate` searches a grid."""
        return replace(self, per_relation=None, repeats=1)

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
class BudgetFolds:
    """Folds grouped by document that test every natural row, after training on only `per_relation` of each.

    Each repeat cuts new folds, and draws anew from the training folds. A smaller budget takes a subset of a
    larger one. Every fold also trains on all the artificial training rows.
    """

    per_relation: int
    n_folds: int = 5
    repeats: int = 1
    seed: int = 0

    @property
    def inner(self) -> NaturalFolds:
        return NaturalFolds(None, self.n_folds, grouped=True, seed=self.seed)

    def split(self, examples: pd.DataFrame) -> list[Fold]:
        labels, artificial = examples.filter(["relation", "part", "origin"]), rows_of(examples, "train")

        def within_budget(fold: Fold) -> Fold:
            drawn = draw(labels.iloc[fold.train], self.per_relation, [self.seed, fold.repeat, fold.fold, 4])
            return fold._replace(train=np.r_[fold.train[drawn], artificial])

        return [*map(within_budget, replace(self.inner, repeats=self.repeats).split(examples))]


@dataclass(frozen=True)
class DevelopmentSplits:
    """Runs that each keep `share` of a draw of natural examples for development, and test on the rest.

    A run's training rows are its development rows and all the artificial training rows. Splits are
    stratified by relation or, if `grouped`, made between documents.
    """

    per_relation: int | Mapping[str, int] | None = None
    share: float = 0.2
    runs: int = 5
    grouped: bool = True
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


@dataclass(frozen=True)
class HeldOutSplit:
    """Runs that all test on the rows `test`, each after training on a new draw of the other natural rows."""

    test: Rows
    per_relation: int | Mapping[str, int] | None = None
    runs: int = 1
    seed: int = 0

    @property
    def inner(self) -> NaturalFolds:
        return NaturalFolds(grouped=True, seed=self.seed)

    def split(self, examples: pd.DataFrame) -> list[Fold]:
        others, artificial = np.setdiff1d(rows_of(examples, "natural"), self.test), rows_of(examples, "train")
        draws = (draw(examples.iloc[others], self.per_relation, [self.seed, run]) for run in range(self.runs))
        return [Fold(run, 0, np.r_[others[drawn], artificial], self.test) for run, drawn in enumerate(draws)]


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
    """The positions of a `part`. In a table without that column, all the artificial rows are for training."""
    parts = examples["part"] if "part" in examples else origins(examples).replace("artificial", "train")
    return np.flatnonzero(parts == part)


def origins(examples: pd.DataFrame) -> pd.Series:
    """In a table without that column, the `part` tells. Without either, all rows are natural."""
    if "origin" in examples:
        return examples["origin"]
    parts = examples.get("part", pd.Series("natural", examples.index))
    return parts.where(parts == "natural", "artificial")


def as_folds(folds: Any, examples: pd.DataFrame) -> list[Fold]:
    """From a splitter of ours or scikit-learn's, or from a list of folds or of (train, test) positions.

    Scikit-learn's splitter cuts the natural rows, and each of its folds gets the artificial training rows.
    """
    if hasattr(folds, "get_n_splits"):
        natural, artificial = rows_of(examples, "natural"), rows_of(examples, "train")
        rows = examples.iloc[natural]
        groups = rows["doc"] if "groups" in folds.get_metadata_routing().split.requests else None
        splits = folds.split(rows, rows["relation"], groups)
        pairs = [(np.r_[natural[train], artificial], natural[test]) for train, test in splits]
        # Repeats are not further folds: the intervals depend on the difference.
        each = len(pairs) // getattr(folds, "n_repeats", 1)
        folds = [(*divmod(number, each), *pair) for number, pair in enumerate(pairs)]
    elif hasattr(folds, "split"):
        folds = folds.split(examples)
    numbered = [fold if len(fold) == 4 else (0, number, *fold) for number, fold in enumerate(folds)]
    return [Fold(*fold[:2], *(np.asarray(rows, np.intp) for rows in fold[2:])) for fold in numbered]


def inner_folds(
    outer: Fold, natural: Rows, examples: pd.DataFrame, splitter: NaturalFolds | None
) -> list[Fold]:
    """Folds of an outer fold's `natural` training rows. By default five, and grouped if the outer one is."""
    rows = examples.iloc[natural]
    if splitter is None:
        is_grouped = not rows["doc"].isin(examples["doc"].iloc[outer.test]).any()
        splitter = NaturalFolds(grouped=is_grouped and rows["doc"].nunique() >= NaturalFolds.n_folds)
    folds = replace(splitter, seed=derived_seed(splitter.seed, outer.repeat, outer.fold)).split(rows)
    return [fold._replace(train=natural[fold.train], test=natural[fold.test]) for fold in folds]


def sklearn_cv(folds: Any, examples: pd.DataFrame, *, artificial: bool = False) -> list[tuple[Rows, Rows]]:
    """Our folds, for the `cv` of scikit-learn's `cross_validate` or `GridSearchCV`.

    They train on natural rows alone. Ask for the `artificial` ones too if the estimator takes `origin`.
    """
    is_kept = (origins(examples) == "natural").to_numpy() | artificial
    return [(fold.train[is_kept[fold.train]], fold.test) for fold in as_folds(folds, examples)]


def artificial_test(examples: pd.DataFrame, train: Rows | None = None, part: str = "test") -> list[Fold]:
    """One fold, which tests on the balanced artificial test set (or `part="dev"`).

    By default it trains on all the natural rows and the artificial training rows.
    """
    if train is None:
        train = np.concatenate([rows_of(examples, "natural"), rows_of(examples, "train")])
    return [Fold(0, 0, train, rows_of(examples, part))]
