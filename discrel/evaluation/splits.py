"""From whatever is passed as `folds` to a list of folds, and from an outer fold to its inner ones."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol, cast, runtime_checkable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.model_selection import PredefinedSplit
from sklearn.utils.metadata_routing import get_routing_for_object

from discrel.evaluation.grids import derived_seed
from discrel.evaluation.leaks import artificial_training_rows, require_no_leak, without_copies
from discrel.evaluation.pairs import independent_documents, pair_groups
from discrel.evaluation.rows import Fold, origins, rows_of
from discrel.evaluation.splitters import NaturalFolds, draw
from discrel.models.matrices import Rows
from discrel.protocols import SklearnSplitter

__all__ = [
    "Fold",
    "Folds",
    "NaturalFolds",
    "Splitter",
    "artificial_test",
    "as_folds",
    "draw",
    "inner_folds",
    "origins",
    "pair_groups",
    "rows_of",
    "sklearn_cv",
]


@runtime_checkable
class Splitter(Protocol):
    """What cuts a table of examples into folds, as our own splitters do.

    It may also have an attribute `inner`: the `NaturalFolds` that cut each training set for a search.

    Examples
    --------
    >>> isinstance(NaturalFolds(), Splitter)
    True
    """

    def split(self, examples: pd.DataFrame, /) -> Sequence[Fold]:
        """Return the folds, whose rows are positions in `examples`."""


# A splitter of ours or of scikit-learn's, or a list of folds or of (train, test) positions.
Folds = Splitter | SklearnSplitter | Iterable[Fold | tuple[ArrayLike, ArrayLike]]


def as_folds(folds: Folds, examples: pd.DataFrame) -> list[Fold]:
    """Return the folds that `folds` stands for, as a list."""
    # Both kinds of splitter have `split`, so the other method tells them apart.
    if hasattr(folds, "get_n_splits"):
        return _folds_from_sklearn(cast(SklearnSplitter, folds), examples)
    listed = folds.split(examples) if hasattr(folds, "split") else folds
    return [_as_fold(fold, place) for place, fold in enumerate(listed)]


def _as_fold(fold: Fold | tuple[ArrayLike, ArrayLike], place: int) -> Fold:
    if len(fold) == 2:
        repeat, number = 0, place
        train, test = fold
    else:
        repeat, number, train, test = fold
    return Fold(repeat, number, np.asarray(train, np.intp), np.asarray(test, np.intp))


def _folds_from_sklearn(splitter: SklearnSplitter, examples: pd.DataFrame) -> list[Fold]:
    """Let the splitter cut the natural rows, and add the artificial training rows to each fold."""
    natural, artificial = rows_of(examples, "natural"), artificial_training_rows(examples)
    splits = _sklearn_splits(splitter, examples.iloc[natural])
    # Repeats are not further folds: the intervals depend on the difference.
    n_folds = len(splits) // getattr(splitter, "n_repeats", 1)
    folds = []
    for place, (train, test) in enumerate(splits):
        repeat, number = divmod(place, n_folds)
        folds.append(Fold(repeat, number, np.concatenate([natural[train], artificial]), natural[test]))
    return folds


def _sklearn_splits(splitter: SklearnSplitter, natural: pd.DataFrame) -> list[tuple[Rows, Rows]]:
    if get_routing_for_object(splitter).consumes("split", ["groups"]):
        return list(splitter.split(natural, natural["relation"], independent_documents(natural)))
    pairs = pair_groups(natural, by_document=False)
    _, first_copies = np.unique(pairs, return_index=True)
    # A predefined split names its rows, like a list of folds, and is checked like one.
    if len(first_copies) == len(natural) or isinstance(splitter, PredefinedSplit):
        return list(splitter.split(natural, natural["relation"], None))
    # The splitter sees each pair once, and the other copies follow it.
    distinct = natural.iloc[first_copies]
    return [
        (np.flatnonzero(np.isin(pairs, train)), np.flatnonzero(np.isin(pairs, test)))
        for train, test in splitter.split(distinct, distinct["relation"], None)
    ]


def inner_folds(
    outer: Fold, natural: Rows, examples: pd.DataFrame, splitter: NaturalFolds | None
) -> list[Fold]:
    """Cut an outer fold's `natural` training rows into folds.

    Without a `splitter` there are five, grouped by document if the outer fold is. There are fewer where the
    rows come from fewer documents. The rows of a single document are cut without regard to it.
    """
    rows = examples.iloc[natural]
    if splitter is None:
        shares_a_document = rows["doc"].isin(examples["doc"].iloc[outer.test]).any()
        splitter = NaturalFolds(grouped=not shares_a_document)
    if splitter.grouped:
        n_documents = len(np.unique(pair_groups(rows)))
        if n_documents < 2:
            splitter = replace(splitter, grouped=False)
        else:
            splitter = replace(splitter, n_folds=min(splitter.n_folds, n_documents))
    splitter = replace(splitter, seed=derived_seed(splitter.seed, outer.repeat, outer.fold))
    return [
        fold._replace(train=natural[fold.train], test=natural[fold.test]) for fold in splitter.split(rows)
    ]


def sklearn_cv(folds: Folds, examples: pd.DataFrame, *, artificial: bool = False) -> list[tuple[Rows, Rows]]:
    """Turn our folds into the `cv` of scikit-learn's `cross_validate` or `GridSearchCV`.

    Parameters
    ----------
    folds : splitter or list
        Anything that `evaluate` takes as its folds.
    examples : DataFrame
        The examples to split.
    artificial : bool
        Whether the folds also train on artificial rows. Ask for them if the estimator takes `origin`.

    Returns
    -------
    list of tuple
        The positions of each fold's training rows and of its test rows.

    Examples
    --------
    >>> examples = pd.DataFrame({"doc": list("aabbccdd"), "relation": ["result", "contrast"] * 4})
    >>> [(len(train), len(test)) for train, test in sklearn_cv(NaturalFolds(n_folds=2), examples)]
    [(4, 4), (4, 4)]
    """
    listed = as_folds(folds, examples)
    if not artificial:
        is_natural = (origins(examples) == "natural").to_numpy()
        listed = [fold._replace(train=fold.train[is_natural[fold.train]]) for fold in listed]
    require_no_leak(listed, examples)
    return [(fold.train, fold.test) for fold in listed]


def artificial_test(examples: pd.DataFrame, train: Rows | None = None, part: str = "test") -> list[Fold]:
    """Make one fold that tests on the balanced artificial test set.

    Parameters
    ----------
    examples : DataFrame
        The examples, with their `part`.
    train : ndarray, optional
        The positions to train on. By default, all the natural rows and the artificial training rows. Copies
        of a tested pair are left out.
    part : str
        The part to test on: "test" or "dev".

    Returns
    -------
    list of Fold
        The one fold.

    Examples
    --------
    >>> (fold,) = artificial_test(pd.DataFrame({"part": ["natural", "train", "dev", "test"]}))
    >>> fold.train.tolist(), fold.test.tolist()
    ([0, 1], [3])
    """
    if train is None:
        train = np.concatenate([rows_of(examples, "natural"), rows_of(examples, "train")])
    test = rows_of(examples, part)
    return [Fold(0, 0, without_copies(np.asarray(train, np.intp), test, examples), test)]
