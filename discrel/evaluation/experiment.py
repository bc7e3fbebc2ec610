"""A feature table with its examples, and the training sets that a fold makes of them."""

from functools import partial

import numpy as np
import pandas as pd

from discrel import cache
from discrel.adaptation.base import fit_system, rows_by_origin
from discrel.adaptation.training_set import TrainingSet
from discrel.draws import digests
from discrel.errors import SettingError
from discrel.evaluation.grids import candidate
from discrel.evaluation.pairs import pair_groups
from discrel.evaluation.rows import Fold, origins, rows_of
from discrel.evaluation.shared_fits import SharedFits, StoredTrainingSet
from discrel.models.matrices import Rows
from discrel.protocols import FeatureTable, System


class Experiment:
    """Features and labels, row for row. Folds with the same artificial rows get the same training set.

    Attributes
    ----------
    key : str or None
        A digest of all that a fit can depend on, or None if the cache cannot make one for this kind of X.
    """

    def __init__(self, X: FeatureTable, examples: pd.DataFrame, shared: SharedFits | None = None) -> None:
        n_rows = X.shape[0] if hasattr(X, "shape") else len(X)
        if n_rows != len(examples):
            raise SettingError(f"X has {n_rows:,} rows, but there are {len(examples):,} examples.")
        self.X = X
        # By way of categories, all the rows of a relation hold one string, which makes comparing them quick.
        self.y = examples["relation"].astype("category").to_numpy()
        self._shared = SharedFits() if shared is None else shared

        described = examples[["id", "doc", "relation"]].assign(origin=origins(examples))
        natural, _ = rows_by_origin(described["origin"])
        self._is_natural = np.isin(np.arange(n_rows), natural)
        self._pool = rows_of(examples, "train")
        self._docs, _ = pd.factorize(examples["doc"])
        self._pairs = pair_groups(examples, by_document=False)
        # Numbers are far quicker than strings to digest again for each draw.
        self._ids = digests(examples["id"], 0)
        self._connectives = examples["connective"].to_numpy() if "connective" in examples else None

        self.key = cache.key(X, described, self._pairs, examples.filter(["connective"]))
        # Without a key, nothing shows that another experiment has the same content.
        self._identity = self.key or object()

    def natural(self, rows: Rows, unlabelled: TrainingSet | None = None) -> TrainingSet:
        """Return the natural rows among `rows`, as a new training set."""
        rows = rows[self._is_natural[rows]]
        return TrainingSet(self.X, rows, self.y[rows], ids=self._ids, unlabelled=unlabelled)

    def artificial(self, rows: Rows) -> TrainingSet:
        """Return the artificial rows among `rows`, as the training set that all who ask for them share."""
        rows = rows[~self._is_natural[rows]]
        key = self._identity, "artificial", rows.tobytes()
        return self._shared.training_set(key, partial(self._new_artificial_set, rows))

    def _new_artificial_set(self, rows: Rows) -> TrainingSet:
        # A sample of the pool seldom recurs, so only the whole pool's models go to the cache.
        is_whole_pool = self.key is not None and np.array_equal(rows, self._pool)
        key = cache.key(self.key, rows) if is_whole_pool else None
        return StoredTrainingSet(
            self.X, rows, self.y[rows], connectives=self._connectives, ids=self._ids, key=key
        )

    def training_rows(self, fold: Fold) -> TrainingSet:
        """Return the fold's natural training rows, which bring unlabelled ones along.

        The unlabelled rows are the same ones, and all other natural rows that neither share a document with a
        test row nor repeat its pair.
        """
        is_in_test_document = np.isin(self._docs, self._docs[fold.test])
        is_test_pair = np.isin(self._pairs, self._pairs[fold.test])
        is_allowed = ~is_in_test_document & ~is_test_pair
        is_allowed[fold.train] = True
        rows = np.flatnonzero(self._is_natural & is_allowed)
        key = self._identity, "unlabelled", rows.tobytes()
        unlabelled = self._shared.training_set(key, partial(TrainingSet.without_labels, self.X, rows))
        return self.natural(fold.train, unlabelled)

    def fit(self, system: System, fold: Fold) -> System:
        """Return a copy of the system, fitted on the fold's training rows."""
        seeded = candidate(system, {}, fold.repeat)
        return fit_system(seeded, self.training_rows(fold), self.artificial(fold.train))
