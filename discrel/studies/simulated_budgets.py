"""A simulated study of self-training with next to no annotation, on documents of very uneven sizes."""

from typing import NamedTuple

import numpy as np

from discrel.models.matrices import Rows
from discrel.protocols import Floats
from discrel.studies.simulated_prior import UnlabelledRows

FEATURES, FOLDS, REPEATS = 16, 5, 10
# The annotated examples, which are rounded to the same number of each relation.
BUDGET = 20
# The examples of each relation in a mined sample.
MINED = 40
# Deviations along one feature, where that of an example about its mean is 1. They were set so that the
# systems score roughly what they do in the chapter `budget`.
CLASS_SPREAD, GENRE_SHIFT, DOCUMENT_SHIFT = 0.31, 0.15, 0.2
OPINION_ERROR, MINED_ERROR, BORROWED_ERROR = 0.2, 0.2, 0.15
# The larger this is, the closer a document's shares of the relations are to those of its corpus.
CONCENTRATION = 13

SYSTEMS = (
    "control at 0",
    "one sample at 0",
    "ten samples at 0",
    "control at 20",
    "one sample at 20",
    "ten samples at 20",
    "annotated only at 20",
    "borrowed",
)


class Genre(NamedTuple):
    """So many `documents`, of `size` examples on average."""

    documents: int
    size: float


class Shape(NamedTuple):
    """A corpus's genres, and how common each of its relations is."""

    genres: tuple[Genre, ...]
    frequencies: tuple[int, ...]


class World:
    """What all the studies of a corpus share: how its relations look, and what each source knows of that."""

    def __init__(self, shape: Shape, seed: int) -> None:
        rng = np.random.default_rng(seed)
        self.shape = shape
        self.shares = np.array(shape.frequencies) / sum(shape.frequencies)
        by_class = (len(self.shares), FEATURES)
        self.means = rng.normal(0, CLASS_SPREAD, by_class)
        self.genre_shifts = rng.normal(0, GENRE_SHIFT, (len(shape.genres), FEATURES))
        # These stand for the encoder's connective guesses, for mined examples and for a ready model.
        self.opinion = self.means + rng.normal(0, OPINION_ERROR, by_class)
        self.mined_means = self.means + rng.normal(0, MINED_ERROR, by_class)
        self.borrowed = self.means + rng.normal(0, BORROWED_ERROR, by_class)

    def corpus(self, rng: np.random.Generator) -> tuple[Floats, Rows, Rows]:
        """Draw new documents, and return the features, the relation and the document of each example."""
        documents, usual_sizes = np.transpose(self.shape.genres)
        genre = np.repeat(np.arange(len(documents)), documents.astype(int))
        # The factor has a mean of 1.
        sizes = np.maximum(usual_sizes[genre] * rng.lognormal(-0.18, 0.6, len(genre)), 1).round().astype(int)
        counts = rng.multinomial(sizes, rng.dirichlet(CONCENTRATION * self.shares, len(genre)))
        doc, y = np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), len(self.shares))

        by_document = self.genre_shifts[genre] + rng.normal(0, DOCUMENT_SHIFT, (len(genre), FEATURES))
        by_document_and_class = rng.normal(0, DOCUMENT_SHIFT / 2, (*counts.shape, FEATURES))
        noise = rng.normal(size=(len(y), FEATURES))
        return self.means[y] + by_document[doc] + by_document_and_class[doc, y] + noise, y, doc

    def mined_sample(self, rng: np.random.Generator) -> Floats:
        """Draw mined rows, by class, example and feature."""
        return self.mined_means[:, None] + rng.normal(size=(len(self.shares), MINED, FEATURES))


def confusions(world: World, rng: np.random.Generator) -> Rows:
    """Draw a corpus and cross-validate the `SYSTEMS` on it, with folds grouped by document.

    Returns the number of tests by system, repeat, document, true relation and predicted relation.
    """
    X, y, doc = world.corpus(rng)
    n_documents, n_classes = doc.max() + 1, len(world.shares)
    one_sample = world.mined_sample(rng)
    predicted = np.zeros((len(SYSTEMS), REPEATS, len(y)), int)
    for repeat in range(REPEATS):
        samples = [one_sample, world.mined_sample(rng)]
        folds = (rng.permutation(n_documents) % FOLDS)[doc]
        for fold in range(FOLDS):
            is_test = folds == fold
            predicted[:-1, repeat, is_test] = _labels(
                world, samples, X[~is_test], y[~is_test], X[is_test], rng
            )
    # The borrowed model was trained elsewhere, so it is the same in every fold.
    predicted[-1] = (X @ world.borrowed.T - (world.borrowed**2).sum(axis=1) / 2).argmax(axis=1)

    shape = (len(SYSTEMS), REPEATS, n_documents, n_classes, n_classes)
    system, repeats = np.ogrid[: len(SYSTEMS), :REPEATS]
    cells = np.ravel_multi_index((system[..., None], repeats[..., None], doc, y, predicted), shape)
    return np.bincount(cells.ravel(), minlength=np.prod(shape)).reshape(shape)


def _labels(
    world: World, samples: list[Floats], X: Floats, y: Rows, tested: Floats, rng: np.random.Generator
) -> Rows:
    """Train the systems that learn, on one fold, and return each one's labels for the `tested` rows."""
    unlabelled = UnlabelledRows(X)
    control = unlabelled.guess_of_opinion(world.opinion)
    guesses = [control, *(control + unlabelled.guess_of_mined(sample) for sample in samples)]
    priors = unlabelled.self_trained(np.stack(guesses))

    n_classes = len(world.shares)
    order = rng.permutation(len(y))
    shuffled = y[order]
    drawn = np.concatenate(
        [order[shuffled == label][: round(BUDGET / n_classes)] for label in range(n_classes)]
    )
    # With no prior, the correction learns from the annotated rows alone.
    corrected = unlabelled.corrected(np.vstack([priors, np.zeros_like(priors[:1])]), X[drawn], y[drawn])
    weights = np.vstack([priors, corrected])
    return (unlabelled.standardised(tested) @ weights.transpose(0, 2, 1)).argmax(axis=2)
