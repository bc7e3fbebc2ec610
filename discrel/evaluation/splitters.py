"""Our splitters. Each tests on natural rows, and none trains on a copy of a pair that it tests."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.draws import Seed, digest_order, digests, ids_of
from discrel.errors import DiscrelError
from discrel.evaluation.leaks import artificial_training_rows, without_copies
from discrel.evaluation.pairs import pair_groups
from discrel.evaluation.rows import Fold, rows_of
from discrel.evaluation.stratified import stratified_folds
from discrel.models.matrices import Rows

# The most examples to draw: one number for every relation, one for each by name, or None for all.
PerRelation = int | Mapping[str, int] | None


@dataclass(frozen=True)
class NaturalFolds:
    """Stratified cross-validation that holds out natural rows only.

    Every fold also trains on the artificial training rows, for the methods that use them. Copies of one pair
    of spans always share a fold.

    Parameters
    ----------
    per_relation : int, mapping or None
        The most natural examples to draw of each relation. None takes all.
    n_folds : int
        The number of folds in each repeat.
    repeats : int
        How often to draw and split anew.
    grouped : bool
        Whether each document stays within one fold.
    redraw : bool
        Whether each repeat makes a new draw. Otherwise it splits the first draw anew.
    seed : int
        The seed of the draws and the splits.

    Examples
    --------
    >>> examples = pd.DataFrame({"doc": list("aabbccdd"), "relation": ["result", "contrast"] * 4})
    >>> [len(fold.test) for fold in NaturalFolds(n_folds=2).split(examples)]
    [4, 4]
    """

    per_relation: PerRelation = None
    n_folds: int = 5
    repeats: int = 1
    grouped: bool = True
    redraw: bool = True
    seed: int = 0

    @property
    def inner(self) -> "NaturalFolds":
        """The splitter that cuts each training set again, when `evaluate` searches a grid."""
        return replace(self, per_relation=None, repeats=1)

    def split(self, examples: pd.DataFrame) -> list[Fold]:
        """Return the folds of every repeat."""
        artificial = artificial_training_rows(examples)
        folds = []
        for repeat in range(self.repeats):
            drawn = draw(examples, self.per_relation, [self.seed, repeat if self.redraw else 0])
            fold_of_row = self._assign(examples.iloc[drawn], repeat)
            for number in range(self.n_folds):
                is_tested = fold_of_row == number
                train = np.concatenate([drawn[~is_tested], artificial])
                folds.append(Fold(repeat, number, train, drawn[is_tested]))
        return folds

    def _assign(self, drawn: pd.DataFrame, repeat: int) -> Rows:
        if self.n_folds < 2:
            raise DiscrelError(f"Cross-validation needs two folds or more, not {self.n_folds}.")
        counts = drawn["relation"].value_counts()
        if counts.min() < self.n_folds:
            raise DiscrelError(
                f"{counts.idxmin()} has {counts.min()} examples, too few for {self.n_folds} folds."
            )
        groups = _group_digests(drawn, [self.seed, "folds", repeat], by_document=self.grouped)
        if len(np.unique(groups)) < self.n_folds:
            raise DiscrelError(_too_few_groups(drawn, f"{self.n_folds} folds", by_document=self.grouped))
        return stratified_folds(drawn["relation"], groups, self.n_folds)


@dataclass(frozen=True)
class BudgetFolds:
    """Folds grouped by document that test every natural row, after training on only a few.

    Every fold also trains on the artificial training rows.

    Parameters
    ----------
    per_relation : int
        How many natural examples of each relation to draw from the training folds. A smaller budget takes a
        subset of a larger one.
    n_folds : int
        The number of folds in each repeat.
    repeats : int
        How often to split and draw anew.
    seed : int
        The seed of the splits and the draws.

    Examples
    --------
    >>> examples = pd.DataFrame({"doc": list("aabbccdd"), "relation": ["result", "contrast"] * 4})
    >>> [(len(fold.train), len(fold.test)) for fold in BudgetFolds(1, n_folds=2).split(examples)]
    [(2, 4), (2, 4)]
    """

    per_relation: int
    n_folds: int = 5
    repeats: int = 1
    seed: int = 0

    @property
    def inner(self) -> NaturalFolds:
        """The splitter that cuts each training set again, when `evaluate` searches a grid."""
        return NaturalFolds(n_folds=self.n_folds, seed=self.seed)

    def split(self, examples: pd.DataFrame) -> list[Fold]:
        """Return the folds of every repeat."""
        natural = rows_of(examples, "natural")
        folds = []
        for fold in replace(self.inner, repeats=self.repeats).split(examples):
            is_natural = np.isin(fold.train, natural)
            supply, artificial = fold.train[is_natural], fold.train[~is_natural]
            seed: Seed = [self.seed, "budget", fold.repeat, fold.fold]
            drawn = supply[draw(examples.iloc[supply], self.per_relation, seed)]
            folds.append(fold._replace(train=np.concatenate([drawn, artificial])))
        return folds


@dataclass(frozen=True)
class DevelopmentSplits:
    """Runs that each keep a share of the natural examples for development, and test on the rest.

    A run trains on its development rows and the artificial training rows.

    Parameters
    ----------
    per_relation : int, mapping or None
        The most natural examples to draw of each relation. None takes all.
    share : float
        The share of the draw that is for development.
    runs : int
        The number of splits.
    grouped : bool
        Whether to split between documents. Otherwise the split is stratified by relation.
    redraw : bool
        Whether each run makes a new draw. Otherwise it splits the first draw anew.
    seed : int
        The seed of the draws and the splits.

    Examples
    --------
    >>> examples = pd.DataFrame({"doc": list("aabbccdd"), "relation": ["result", "contrast"] * 4})
    >>> (run,) = DevelopmentSplits(share=0.25, runs=1).split(examples)
    >>> len(run.train), len(run.test)
    (2, 6)
    """

    per_relation: PerRelation = None
    share: float = 0.2
    runs: int = 5
    grouped: bool = True
    redraw: bool = True
    seed: int = 0

    def split(self, examples: pd.DataFrame) -> list[Fold]:
        """Return one fold for each run."""
        artificial = artificial_training_rows(examples)
        folds = []
        for run in range(self.runs):
            drawn = draw(examples, self.per_relation, [self.seed, run if self.redraw else 0])
            is_development = self._is_development(examples.iloc[drawn], run)
            train = np.concatenate([drawn[is_development], artificial])
            folds.append(Fold(run, 0, train, drawn[~is_development]))
        return folds

    def _is_development(self, drawn: pd.DataFrame, run: int) -> NDArray[np.bool_]:
        groups = _group_digests(drawn, [self.seed, "development", run], by_document=self.grouped)
        if not self.grouped:
            return np.isin(groups, self._stratified_share(drawn["relation"], groups))
        in_order, sizes = np.unique(groups, return_counts=True)
        if len(in_order) < 2:
            raise DiscrelError(_too_few_groups(drawn, "a development and a test set", by_document=True))
        # The last group is never taken, so that there is something to test on.
        misses = np.abs(sizes.cumsum()[:-1] - self.share * len(drawn))
        return np.isin(groups, in_order[: misses.argmin() + 1])

    def _stratified_share(self, relations: pd.Series, groups: NDArray[np.uint64]) -> NDArray[np.uint64]:
        """Return the digests of the pairs for development. Every relation is on both sides."""
        in_order, first_rows = np.unique(groups, return_index=True)
        codes, classes = pd.factorize(relations.iloc[first_rows], sort=True)
        counts = np.bincount(codes)
        if min(counts, default=0) < 2:
            raise DiscrelError("Development needs two examples of each relation. Give more examples.")
        # Pairs are taken by how far along their own relation's order they stand, and so in proportion.
        rank = pd.Series(codes).groupby(codes).cumcount().to_numpy()
        progress = (rank + 0.5) / counts[codes]
        progress[rank == 0] = 0
        progress[rank == counts[codes] - 1] = 1
        size = np.clip(int(self.share * len(in_order)), len(classes), len(in_order) - len(classes))
        return in_order[np.lexsort((codes, progress))[:size]]


@dataclass(frozen=True)
class HeldOutSplit:
    """Runs that all test on the same rows, each after training on a new draw of the other natural rows.

    Every run also trains on the artificial training rows. A copy of a tested pair trains in none.

    Parameters
    ----------
    test : ndarray
        The positions of the test rows.
    per_relation : int, mapping or None
        The most natural examples to draw of each relation. None takes all.
    runs : int
        The number of draws.
    seed : int
        The seed of the draws.

    Examples
    --------
    >>> examples = pd.DataFrame({"doc": list("aabb"), "relation": ["result", "contrast"] * 2})
    >>> (run,) = HeldOutSplit(test=np.array([2, 3])).split(examples)
    >>> run.train.tolist()
    [0, 1]
    """

    test: Rows
    per_relation: PerRelation = None
    runs: int = 1
    seed: int = 0

    @property
    def inner(self) -> NaturalFolds:
        """The splitter that cuts each training set again, when `evaluate` searches a grid."""
        return NaturalFolds(seed=self.seed)

    def split(self, examples: pd.DataFrame) -> list[Fold]:
        """Return one fold for each run."""
        test, natural = np.asarray(self.test, np.intp), rows_of(examples, "natural")
        others = np.setdiff1d(np.union1d(natural, rows_of(examples, "train")), test)
        others = without_copies(others, test, examples)
        is_natural = np.isin(others, natural)
        supply, artificial = others[is_natural], others[~is_natural]
        folds = []
        for run in range(self.runs):
            drawn = supply[draw(examples.iloc[supply], self.per_relation, [self.seed, run])]
            folds.append(Fold(run, 0, np.concatenate([drawn, artificial]), test))
        return folds


def draw(examples: pd.DataFrame, per_relation: PerRelation, seed: Seed) -> Rows:
    """Return the positions of at most `per_relation` random natural rows of each relation, in order."""
    natural = rows_of(examples, "natural")
    if per_relation is None:
        return natural
    shuffled = natural[digest_order(ids_of(examples).take(natural), seed)]
    relations = examples["relation"].iloc[shuffled].to_numpy()
    rank = pd.Series(relations).groupby(relations).cumcount().to_numpy()
    if not isinstance(per_relation, Mapping):
        return np.sort(shuffled[rank < per_relation])
    # A user's own relation gets as many as the commonest.
    most = max(per_relation.values())
    limits = [per_relation.get(relation, most) for relation in relations]
    return np.sort(shuffled[rank < limits])


def _group_digests(examples: pd.DataFrame, seed: Seed, *, by_document: bool) -> NDArray[np.uint64]:
    """Give each row the random number of its group: the lowest digest among its documents or its ids."""
    groups = pair_groups(examples, by_document=by_document)
    names = examples["doc"] if by_document and "doc" in examples else ids_of(examples)
    return pd.Series(digests(names, seed)).groupby(groups).transform("min").to_numpy()


def _too_few_groups(examples: pd.DataFrame, purpose: str, *, by_document: bool) -> str:
    n_groups = len(np.unique(pair_groups(examples, by_document=by_document)))
    if not by_document or "doc" not in examples:
        return f"The examples hold {n_groups} different pairs of spans, too few for {purpose}."
    n_docs = examples["doc"].nunique()
    if n_groups == n_docs:
        return f"The examples come from {n_docs} documents, too few for {purpose}."
    return (
        f"The examples come from {n_docs} documents. Those that share a pair of spans count as one, which "
        f"leaves {n_groups}, too few for {purpose}."
    )
