"""A whole study in a few milliseconds: documents drawn from a population, and ridge classifiers on them.

An example enters every draw by a digest of its id, so a changed example leaves the others' draws alone.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.decomposition import TruncatedSVD

from discrel.draws import Seed, digest_fractions, digest_order, digests
from discrel.evaluation.scores import ACCURACY
from discrel.models.matrices import Rows
from discrel.protocols import Floats

CLASSES, FEATURES = 4, 40
# The penalty for each training example. Light enough that, as with MaxEnt, the training set's luck shows.
PENALTY = 0.05
# A study's true scores are those of its first repeats' models, on about this many examples of new documents.
NEW_EXAMPLES, MEASURED_REPEATS = 2_000, 2
# The mean share of the examples whose true label each opinion knows. It guesses the others.
OPINIONS = {"useless": 0, "weak": 0.04, "useful": 0.2}

# The classifiers' column 0 is the intercept. The features follow it, then the indicators of two opinions.
_FEATURE_COLUMNS = 1 + np.arange(FEATURES)
_USELESS_COLUMNS = 1 + FEATURES + np.arange(CLASSES)
_USEFUL_COLUMNS = _USELESS_COLUMNS + CLASSES
_COLUMNS_OF_CLASSIFIER = {
    "alone": _FEATURE_COLUMNS,
    "with a useless opinion": np.concatenate([_FEATURE_COLUMNS, _USELESS_COLUMNS]),
    "with a useful opinion": np.concatenate([_FEATURE_COLUMNS, _USEFUL_COLUMNS]),
    "even features": _FEATURE_COLUMNS[::2],
    "odd features": _FEATURE_COLUMNS[1::2],
}
# The last system learns nothing.
SYSTEMS = (*_COLUMNS_OF_CLASSIFIER, "a weak opinion")


class Design(NamedTuple):
    """A corpus of `documents` of about `size` examples, and its repeated cross-validation.

    A repeat takes `drawn` examples of each relation, or all. A fold trains on `budget` of each, or on all.
    """

    documents: int
    size: int
    drawn: int | None = None
    budget: int | None = None
    n_folds: int = 5
    repeats: int = 20
    score: str = ACCURACY


@dataclass(frozen=True)
class Population:
    """Examples in documents, which are numbered from 0, in order.

    `keys` are digests of the examples' ids. `opinions` stand in for models of mined examples: each is a fixed
    label for every example.
    """

    X: Floats
    y: Rows
    doc: Rows
    keys: NDArray[np.uint64]
    opinions: dict[str, Rows]

    @classmethod
    def of(cls, X: Floats, y: Rows, doc: Rows, ids: ArrayLike, seed: int) -> "Population":
        """Centre and scale the features, and draw the opinions."""
        keys = digests(ids, seed)
        opinions = {}
        for name, known_share in OPINIONS.items():
            # An opinion suits some documents better than others.
            suitability = 0.3 + 1.4 * digest_fractions(doc, [seed, name, "suits"])
            is_known = digest_fractions(keys, [seed, name, "knows"]) < known_share * suitability
            guesses = digests(keys, [seed, name, "guesses"]) % CLASSES
            opinions[name] = np.where(is_known, y, guesses.astype(int))
        return cls((X - X.mean(axis=0)) / X.std(axis=0).mean(), y, doc, keys, opinions)

    def grouped_for(self, design: Design) -> "Population":
        """Join neighbouring documents, where the design has larger ones and there are enough."""
        sizes = np.bincount(self.doc)
        wanted = round(design.size / sizes.mean())
        # Twice the design's documents must remain, so that a study leaves some undrawn.
        affordable = len(sizes) // (2 * design.documents)
        joined = max(min(wanted, affordable), 1)
        return replace(self, doc=self.doc // joined)


def synthetic_population(size: int, seed: int, documents: int = 1_000) -> Population:
    """Draw Gaussian classes, in documents that differ in size and in their classes' shares and means."""
    rng = np.random.default_rng(seed)
    sizes = np.ceil(size * rng.lognormal(-0.18, 0.6, documents)).astype(int)
    doc = np.repeat(np.arange(documents), sizes)
    cumulative_shares = rng.dirichlet([2, 3, 6, 2], documents).cumsum(axis=1)
    # An example's class is the number of its document's cumulative shares that a uniform draw exceeds.
    y = np.count_nonzero(rng.random((len(doc), 1)) > cumulative_shares[doc, :-1], axis=1)

    # Even and odd features say the same about the class, so neither half is the better one.
    class_means = np.repeat(rng.normal(0, 0.11, (CLASSES, FEATURES // 2)), 2, axis=1)
    by_document_and_class = rng.normal(0, 0.1, (documents, CLASSES, FEATURES))
    by_document = rng.normal(0, 0.2, (documents, 1, FEATURES))
    shifts = by_document_and_class + by_document
    X = class_means[y] + shifts[doc, y] + rng.normal(size=(len(y), FEATURES))
    return Population.of(X, y, doc, np.arange(len(y)), seed)


def corpus_population(examples: pd.DataFrame, X: sparse.csr_array, seed: int) -> Population:
    """Take the examples of the commonest relations, along the main axes of their features `X`."""
    commonest = examples["relation"].value_counts().index[:CLASSES]
    examples = examples.reset_index(drop=True)
    kept = examples[examples["relation"].isin(commonest)].sort_values("doc", kind="stable")
    is_present = (X[kept.index.to_numpy()] != 0).astype(float)
    components = TruncatedSVD(FEATURES, random_state=seed).fit_transform(is_present)
    y = commonest.get_indexer(pd.Index(kept["relation"]))
    doc, _ = pd.factorize(kept["doc"])
    return Population.of(components, y, doc, kept["id"], seed)


class Study(NamedTuple):
    """What one simulated study saw, and the truth that it tried to estimate."""

    tests: pd.DataFrame
    """The `repeat`, `fold`, `doc` and `relation` of each test."""
    hits: dict[str, NDArray[np.bool_]]
    """For each system, whether it was right in each test."""
    new_recalls: dict[str, Floats]
    """Each system's recall of each relation, in percent, on documents that the study did not draw."""


def simulated_study(population: Population, design: Design, seed: list[int]) -> Study:
    """Draw a corpus from the population, and cross-validate the systems on it.

    Documents are drawn with replacement. Copies share a fold, so no model is tested on what it saw.
    """
    # The generator draws whole documents and their folds, and no single example.
    rng = np.random.default_rng(seed)
    n_documents = population.doc.max() + 1
    drawn = rng.integers(n_documents, size=min(design.documents, n_documents))
    doc, rows, keys = _thinned(population, drawn, design.size, seed)
    y = population.y[rows]
    # Copies of a document have one number here.
    _, original = np.unique(drawn, return_inverse=True)
    new_rows = np.flatnonzero(~np.isin(population.doc, drawn))
    is_measured = len(new_rows) * digest_fractions(population.keys[new_rows], [*seed, "new"]) < NEW_EXAMPLES
    new_rows = new_rows[is_measured]
    systems, on_new_documents = _Systems(population, rows), _Systems(population, new_rows)

    tests, hits, new_hits = [], [], []
    for repeat in range(design.repeats):
        used = _draw_evenly(np.arange(len(rows)), y, keys, design.drawn, [*seed, "draw", repeat])
        fold_of_original = rng.permutation(original.max() + 1) % design.n_folds
        folds = fold_of_original[original[doc[used]]]
        for fold in np.unique(folds):
            train = _draw_evenly(used[folds != fold], y, keys, design.budget, [*seed, "budget", repeat, fold])
            test = used[folds == fold]
            weights = systems.fit(train)
            tests.append(np.column_stack(np.broadcast_arrays(repeat, fold, doc[test], y[test])))
            hits.append(systems.hits(weights, test))
            if repeat < MEASURED_REPEATS:
                new_hits.append(on_new_documents.hits(weights, np.arange(len(new_rows))))

    membership = np.eye(CLASSES)[population.y[new_rows]]
    recalls = 100 * np.mean(new_hits, axis=0) @ membership / np.maximum(membership.sum(axis=0), 1)
    return Study(
        pd.DataFrame(np.vstack(tests), columns=["repeat", "fold", "doc", "relation"]),
        dict(zip(SYSTEMS, np.hstack(hits), strict=True)),
        dict(zip(SYSTEMS, recalls, strict=True)),
    )


def _thinned(
    population: Population, drawn: Rows, size: int, seed: list[int]
) -> tuple[Rows, Rows, NDArray[np.uint64]]:
    """Thin the drawn documents to a mean `size`.

    Returns, for each example, its document's place among those, its row in the population, and a key that
    differs between its copies.
    """
    doc, rows = np.nonzero(drawn[:, None] == population.doc)
    keys = population.keys[rows] + doc.astype(np.uint64)
    is_kept = digest_fractions(keys, [*seed, "kept"]) < size / np.bincount(population.doc).mean()
    return doc[is_kept], rows[is_kept], keys[is_kept]


def _draw_evenly(rows: Rows, y: Rows, keys: NDArray[np.uint64], most: int | None, seed: Seed) -> Rows:
    """Draw at most `most` of the rows of each class, or all."""
    if most is None:
        return rows
    rows = rows[digest_order(keys[rows], seed)]
    return np.concatenate([rows[y[rows] == label][:most] for label in range(CLASSES)])


class _Systems:
    """Ridge classifiers on some of the same columns, so that one Gram matrix serves them all."""

    def __init__(self, population: Population, rows: Rows) -> None:
        indicators = [np.eye(CLASSES)[population.opinions[name][rows]] for name in ("useless", "useful")]
        self.X = np.column_stack([np.ones(len(rows)), population.X[rows], *indicators])
        self.y = population.y[rows]
        self.weak_opinion = population.opinions["weak"][rows]

    def fit(self, train: Rows) -> Floats:
        """Return a weight for each classifier, column and class. A column that it does not see has 0."""
        X = self.X[train]
        gram = X.T @ X + PENALTY * len(train) * np.eye(X.shape[1])
        moments = X.T @ (np.eye(CLASSES)[self.y[train]] - 1 / CLASSES)
        weights = np.zeros((len(_COLUMNS_OF_CLASSIFIER), *moments.shape))
        for number, columns in enumerate(_COLUMNS_OF_CLASSIFIER.values()):
            seen = np.concatenate([[0], columns])
            weights[number, seen] = np.linalg.solve(gram[seen][:, seen], moments[seen])
        return weights

    def hits(self, weights: Floats, test: Rows) -> NDArray[np.bool_]:
        """Return whether each system is right about each test row."""
        predicted = (self.X[test] @ weights).argmax(axis=2)
        return np.vstack([predicted, self.weak_opinion[test]]) == self.y[test]
