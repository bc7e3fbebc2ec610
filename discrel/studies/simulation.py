"""A whole study in a few milliseconds: documents drawn from a population, and ridge classifiers on them."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.decomposition import TruncatedSVD

from discrel.evaluation.intervals import Floats
from discrel.evaluation.scores import ACCURACY
from discrel.models.matrices import Rows

CLASSES, FEATURES = 4, 40
# The penalty for each training example. Light enough that, as with MaxEnt, the training set's luck shows.
PENALTY = 0.05
# How many examples of new documents measure one study's models.
NEW_EXAMPLES = 2_000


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

    `opinions` stand in for models of mined examples: each is a fixed label for every example.
    """

    X: Floats
    y: Rows
    doc: Rows
    opinions: dict[str, Rows]

    @classmethod
    def of(cls, X: Floats, y: Rows, doc: Rows, rng: np.random.Generator) -> "Population":
        def opinion(informed: float) -> Rows:
            # It suits some documents better than others.
            share = informed * rng.uniform(0.3, 1.7, doc.max() + 1)[doc]
            return np.where(rng.random(len(y)) < share, y, rng.integers(CLASSES, size=len(y)))

        opinions = {"useless": opinion(0), "weak": opinion(0.04), "useful": opinion(0.2)}
        return cls((X - X.mean(axis=0)) / X.std(axis=0).mean(), y, doc, opinions)

    def grouped_for(self, design: Design) -> "Population":
        """With neighbouring documents joined, where the design has larger ones and there are enough."""
        sizes = np.bincount(self.doc)
        joined = min(round(design.size / sizes.mean()), len(sizes) // (2 * design.documents))
        return replace(self, doc=self.doc // max(joined, 1))


def synthetic_population(size: int, seed: int, documents: int = 1_000) -> Population:
    """Gaussian classes. Documents differ in size, in the classes' shares and in the classes' means."""
    rng = np.random.default_rng(seed)
    doc = np.repeat(np.arange(documents), np.ceil(size * rng.lognormal(-0.18, 0.6, documents)).astype(int))
    shares = rng.dirichlet([2, 3, 6, 2], documents).cumsum(axis=1)
    y = (rng.random((len(doc), 1)) > shares[doc, :-1]).sum(axis=1)
    # Even and odd features say the same about the class, so neither half is the better one.
    means = np.repeat(rng.normal(0, 0.11, (CLASSES, FEATURES // 2)), 2, axis=1)
    own_means = rng.normal(0, 0.1, (documents, CLASSES, FEATURES)) + rng.normal(
        0, 0.2, (documents, 1, FEATURES)
    )
    return Population.of(means[y] + own_means[doc, y] + rng.normal(size=(len(y), FEATURES)), y, doc, rng)


def corpus_population(examples: pd.DataFrame, X: Any, seed: int) -> Population:
    """The examples of the commonest relations, along the main axes of their features `X`."""
    commonest = examples["relation"].value_counts().index[:CLASSES]
    kept = examples.reset_index(drop=True).query("relation in @commonest").sort_values("doc", kind="stable")
    axes = TruncatedSVD(FEATURES, random_state=seed).fit_transform((X[kept.index.to_numpy()] != 0) * 1.0)
    y, doc = commonest.get_indexer(kept["relation"]), pd.factorize(kept["doc"])[0]
    return Population.of(axes, y, doc, np.random.default_rng(seed))


class Study(NamedTuple):
    tests: pd.DataFrame
    """The `repeat`, `fold`, `doc` and `relation` of each test."""
    hits: dict[str, NDArray[np.bool_]]
    new_recalls: dict[str, Floats]
    """Each system's recall of each relation, in percent, on documents that the study did not draw."""


def simulated_study(population: Population, design: Design, rng: np.random.Generator) -> Study:
    """Documents are drawn with replacement. Copies share a fold, so no model is tested on what it saw."""
    sizes = np.bincount(population.doc)
    drawn = rng.integers(len(sizes), size=min(design.documents, len(sizes)))
    doc, rows = np.nonzero(drawn[:, None] == population.doc)
    is_kept = rng.random(len(rows)) < design.size / sizes.mean()
    doc, rows = doc[is_kept], rows[is_kept]
    new = rng.permutation(np.flatnonzero(~np.isin(population.doc, drawn)))[:NEW_EXAMPLES]
    y, originals = population.y[rows], np.unique(drawn, return_inverse=True)[1]
    systems, new_systems = _Systems(population, rows), _Systems(population, new)
    tests, hits, new_hits = [], [], []
    for repeat in range(design.repeats):
        used = _evenly(np.arange(len(rows)), y, design.drawn, rng)
        folds = (rng.permutation(originals.max() + 1) % design.n_folds)[originals[doc[used]]]
        for fold in np.unique(folds):
            weights = systems.fit(_evenly(used[folds != fold], y, design.budget, rng))
            test = used[folds == fold]
            tests.append(np.column_stack(np.broadcast_arrays(repeat, fold, doc[test], y[test])))
            hits.append(systems.hits(weights, test))
            if repeat < 2:
                new_hits.append(new_systems.hits(weights, np.arange(len(new))))
    members = np.eye(CLASSES)[population.y[new]]
    recalls = 100 * np.mean(new_hits, axis=0) @ members / np.maximum(members.sum(axis=0), 1)
    return Study(
        pd.DataFrame(np.vstack(tests), columns=["repeat", "fold", "doc", "relation"]),
        dict(zip(_Systems.NAMES, np.hstack(hits), strict=True)),
        dict(zip(_Systems.NAMES, recalls, strict=True)),
    )


def _evenly(rows: Rows, y: Rows, most: int | None, rng: np.random.Generator) -> Rows:
    rows = rng.permutation(rows)
    return np.concatenate([rows[y[rows] == label][:most] for label in range(CLASSES)])


class _Systems:
    """Ridge classifiers on some of the same columns, so that one Gram matrix serves them all."""

    OWN, USELESS, USEFUL = np.split(np.arange(1, 1 + FEATURES + 2 * CLASSES), [FEATURES, FEATURES + CLASSES])
    COLUMNS = (OWN, np.r_[OWN, USELESS], np.r_[OWN, USEFUL], OWN[::2], OWN[1::2])
    NAMES = (
        "alone",
        "with a useless opinion",
        "with a useful opinion",
        "even features",
        "odd features",
        "a weak opinion",
    )

    def __init__(self, population: Population, rows: Rows) -> None:
        added = [np.eye(CLASSES)[population.opinions[name][rows]] for name in ("useless", "useful")]
        self.X = np.column_stack([np.ones(len(rows)), population.X[rows], *added])
        self.y, self.weak = population.y[rows], population.opinions["weak"][rows]

    def fit(self, train: Rows) -> Floats:
        X = self.X[train]
        gram = X.T @ X + PENALTY * len(train) * np.eye(X.shape[1])
        moments = X.T @ (np.eye(CLASSES)[self.y[train]] - 1 / CLASSES)
        weights = np.zeros((len(self.COLUMNS), *moments.shape))
        for own, columns in zip(weights, self.COLUMNS, strict=True):
            seen = np.r_[0, columns]
            own[seen] = np.linalg.solve(gram[seen][:, seen], moments[seen])
        return weights

    def hits(self, weights: Floats, test: Rows) -> NDArray[np.bool_]:
        return np.vstack([(self.X[test] @ weights).argmax(axis=2), self.weak[test]]) == self.y[test]
