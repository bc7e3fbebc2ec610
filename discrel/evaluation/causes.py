"""Why mined examples transfer badly: the same implicit tests, after training on other kinds of example."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.adaptation.random_selection import take_uniform
from discrel.adaptation.rows import Rows, take
from discrel.adaptation.training_set import TrainingSet
from discrel.datasets import explicit_examples, study_examples
from discrel.errors import DiscrelError
from discrel.evaluation.predictions import prediction_rows
from discrel.evaluation.splits import Fold, NaturalFolds
from discrel.features import braud_denis_features
from discrel.models.maxent import indicator_matrix
from discrel.parallel import spread_folds
from discrel.profiles import ProfileLike, get_profile

IMPLICIT, EXPLICIT, MINED = "implicit", "own explicit", "mined"
# Without the filter's clues in French, and with no connective at all in English.
STRICTEST = {"fr": "label-blind", "en": "implicit"}


class Draw(NamedTuple):
    """One fold's training rows, with the labels to learn."""

    rows: Rows
    labels: NDArray[Any]


class Causes:
    """Implicit, own explicit and mined examples in one table, without summary, and folds of the implicit.

    `kinds` marks the rows of each kind, and of each mined source.
    """

    def __init__(
        self, profile: ProfileLike, seed: int, language: str, variant: str, labels: str, per_relation: int
    ) -> None:
        variant = STRICTEST[language] if variant == "default" else variant
        tables = [
            study_examples(language, profile, seed, variant, labels),
            explicit_examples(language, profile, variant, labels).assign(part=EXPLICIT),
        ]
        examples = pd.concat(tables, ignore_index=True)
        features = pd.concat([braud_denis_features(table, language) for table in tables], ignore_index=True)
        kept = examples["relation"] != "summary"
        self.examples, self.seed = examples[kept].reset_index(drop=True), seed
        self.X, names = indicator_matrix(features[kept])
        self.X_unflagged = self.X[:, np.flatnonzero(np.array(names) != "inter_sentential")]

        part, source = self.examples["part"], self.examples["source"]
        mined = ~part.isin(["natural", EXPLICIT])
        self.kinds = {IMPLICIT: part == "natural", EXPLICIT: part == EXPLICIT, MINED: mined}
        self.kinds |= {f"{MINED} from {name}": mined & (source == name) for name in sorted({*source[mined]})}
        self._relations = self.examples["relation"].to_numpy(str)
        self._cells = self.examples.groupby(["relation", "inter_sentential"]).ngroup().to_numpy()
        self._docs = pd.factorize(self.examples["doc"])[0]
        splits = NaturalFolds(per_relation, repeats=get_profile(profile).repeats, grouped=True, seed=seed)
        self.folds = splits.split(self.examples)

    def matched(self) -> dict[str, list[Draw]]:
        """For each kind, draws with the same count of each relation within and between sentences."""
        draws: dict[str, list[Draw]] = {kind: [] for kind in self.kinds}
        for fold in self.folds:
            supplies = {kind: self._supply(kind, fold) for kind in self.kinds}
            counts = np.min([self._count(rows) for rows in supplies.values()], axis=0)
            for kind, rows in supplies.items():
                draws[kind].append(self._first(rows, self._cells, counts))
        if not all(len(draw.rows) for draw in draws[IMPLICIT]):
            raise DiscrelError("Some kind of example is too scarce to be matched with the others.")
        return draws

    def unmatched(self, kind: str, like: Sequence[Draw]) -> list[Draw]:
        """As many of each relation as `like` has, within or between sentences as they come."""
        codes = pd.factorize(self._relations)[0]
        return [
            self._first(
                self._supply(kind, fold), codes, np.bincount(codes[draw.rows], minlength=codes.max() + 1)
            )
            for fold, draw in zip(self.folds, like, strict=True)
        ]

    def with_noise(self, draws: Iterable[Draw], rate: float) -> list[Draw]:
        """The labels of a share `rate` of the rows are shuffled, within and between sentences apart."""
        rng, inter = np.random.default_rng(self.seed), self.examples["inter_sentential"].to_numpy()
        noisy = []
        for rows, labels in draws:
            labels, hit = labels.copy(), rng.random(len(rows)) < rate
            for group in (hit & inter[rows], hit & ~inter[rows]):
                labels[group] = rng.permutation(labels[group])
            noisy.append(Draw(rows, labels))
        return noisy

    def growing(self, kind: str, sizes: Iterable[int]) -> dict[int, list[Draw]]:
        """Draws of each size that the kind can fill, with even relations, and at last all that it has."""
        supplies = [self._supply(kind, fold) for fold in self.folds]
        most = min(map(len, supplies))
        chosen = {
            size: [take_uniform(rows, self._relations, size) for rows in supplies]
            for size in sizes
            if size < most
        }
        chosen[round(np.mean([len(rows) for rows in supplies]))] = [np.sort(rows) for rows in supplies]
        return {size: [Draw(rows, self._relations[rows]) for rows in each] for size, each in chosen.items()}

    def predict(self, model: Any, X: Any, training: Mapping[str, Sequence[Draw]]) -> pd.DataFrame:
        """The predictions on each fold, after training on each draw with the relations weighed equally."""

        def fit(draw: Draw) -> Any:
            return TrainingSet(X, draw.rows, draw.labels, balance=True).model(model)

        made = []
        for name, draws in training.items():
            # Mined examples share no document with a fold, so their draws recur.
            keys = [hash((draw.rows.tobytes(), draw.labels.tobytes())) for draw in draws]
            distinct = dict(zip(keys, draws, strict=True))
            models = dict(zip(distinct, spread_folds(fit, [*distinct.values()], name), strict=True))
            made += [
                prediction_rows(name, fold, self.examples, models[key].predict(take(X, fold.test)))
                for fold, key in zip(self.folds, keys, strict=True)
            ]
        return pd.concat(made, ignore_index=True)

    def _supply(self, kind: str, fold: Fold) -> Rows:
        """The kind's rows outside the fold's test documents, in the repeat's random order."""
        rows = np.random.default_rng([self.seed, fold.repeat]).permutation(np.flatnonzero(self.kinds[kind]))
        return rows[~np.isin(self._docs[rows], self._docs[fold.test])]

    def _count(self, rows: Rows) -> Rows:
        return np.bincount(self._cells[rows], minlength=self._cells.max() + 1)

    def _first(self, rows: Rows, groups: Rows, counts: Rows) -> Draw:
        own = groups[rows]
        rows = rows[pd.Series(own).groupby(own).cumcount().to_numpy() < counts[own]]
        return Draw(rows, self._relations[rows])
