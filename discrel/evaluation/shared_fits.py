"""Fits that many folds and systems need, and that are made once."""

import pickle
from collections.abc import Callable, Hashable

from discrel import cache
from discrel.adaptation.training_set import TrainingSet, settings
from discrel.models.matrices import Rows
from discrel.protocols import FeatureTable, Labels, System

# A larger model, such as Naive Bayes on all the word pairs of a pool, would swell the cache.
MOST_STORED_BYTES = 30_000_000


class SharedFits:
    """The training sets that folds have in common, each with all that has been derived from it.

    Every call of `evaluate` makes one for itself. Pass your own to several calls, and they share it too.
    It holds on to the feature tables and the fitted models, so make a new one after you change a table in
    place or edit a classifier's code.

    Examples
    --------
    >>> import pandas as pd
    >>> from discrel import ArtOnly, MaxEnt
    >>> from discrel.evaluation import fit_folds
    >>> relations = ["result", "contrast", "result"]
    >>> examples = pd.DataFrame({"id": range(3), "doc": range(3), "relation": relations})
    >>> examples["origin"] = ["artificial", "artificial", "natural"]
    >>> arguments = ArtOnly(MaxEnt()), [[0], [1], [0]], examples, [([0, 1], [2])]
    >>> shared = SharedFits()
    >>> (first,) = fit_folds(*arguments, shared=shared)
    >>> (second,) = fit_folds(*arguments, shared=shared)
    >>> first.estimator_ is second.estimator_
    True
    """

    def __init__(self) -> None:
        self._sets: dict[Hashable, TrainingSet] = {}

    def training_set(self, key: Hashable, make: Callable[[], TrainingSet]) -> TrainingSet:
        """Return the set that has this key. If two threads make it at once, both get the first."""
        if key not in self._sets:
            self._sets.setdefault(key, make())
        return self._sets[key]


class StoredTrainingSet(TrainingSet):
    """Artificial rows whose models are also kept in the cache, under a `key` of the rows' content.

    The model of a whole pool is the slowest fit of most experiments, and many need the same one.
    """

    def __init__(
        self,
        X: FeatureTable,
        rows: Rows,
        y: Labels,
        *,
        connectives: Labels | None,
        ids: Labels,
        key: str | None,
    ) -> None:
        super().__init__(X, rows, y, balance=True, connectives=connectives, ids=ids)
        self._key = key

    def model(self, estimator: System) -> System:
        """Return a copy of `estimator` that was fitted on these rows, now or in an earlier run."""
        return self.derive(("stored model", settings(estimator)), lambda: self._load_or_fit(estimator))

    def _load_or_fit(self, estimator: System) -> System:
        # A user's own class has no key, and so is never stored.
        key = cache.key(self._key, estimator, StoredTrainingSet) if self._key else None
        stored = cache.load("fits", key)
        if isinstance(stored, type(estimator)):
            return stored
        model = super().model(estimator)
        if key and len(pickle.dumps(model)) <= MOST_STORED_BYTES:
            cache.store("fits", key, model)
        return model
