"""Training sets of implicit, own explicit and mined examples, for the same tests on implicit ones."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.adaptation import ArtOnly
from discrel.adaptation.random_selection import take_uniform
from discrel.draws import digest_fractions, digest_order
from discrel.errors import DiscrelError
from discrel.evaluation import Fold, NaturalFolds, evaluate
from discrel.evaluation.pairs import pair_groups
from discrel.models.matrices import Rows, take
from discrel.protocols import Classifier, FeatureTable
from discrel.studies.causes import EXPLICIT, IMPLICIT, MINED
from discrel.studies.sampling import shuffled_rows


class Draw(NamedTuple):
    """One fold's training rows, with the labels to learn."""

    rows: Rows
    labels: NDArray[np.str_]


class TrainingDraws:
    """Training sets of each kind of example, for the same folds of the implicit ones.

    `examples` is the table that `three_kinds` gives. `kinds` marks the rows of each kind, and of each mined
    source. A list of draws has one for each of `folds`.
    """

    def __init__(self, examples: pd.DataFrame, folds: NaturalFolds) -> None:
        self.examples = examples
        self.folds = folds.split(examples)
        self.seed = folds.seed

        part, source = examples["part"], examples["source"]
        is_mined = ~part.isin(["natural", EXPLICIT])
        self.kinds = {IMPLICIT: part == "natural", EXPLICIT: part == EXPLICIT, MINED: is_mined}
        for name in sorted(source[is_mined].unique()):
            self.kinds[f"{MINED} from {name}"] = is_mined & (source == name)

        self._ids = examples["id"].to_numpy()
        self._relations = examples["relation"].to_numpy(str)
        self._is_between_sentences = examples["inter_sentential"].to_numpy()
        self._docs, _ = pd.factorize(examples["doc"])
        self._pairs = pair_groups(examples, by_document=False)
        self._shuffled = {
            (kind, repeat): shuffled_rows(examples, np.flatnonzero(is_of_kind), self.seed, repeat)
            for kind, is_of_kind in self.kinds.items()
            for repeat in range(folds.repeats)
        }

    def matched(self) -> dict[str, list[Draw]]:
        """Draw from each kind the same number of each relation within a sentence, and between two."""
        cells = np.asarray(self.examples.groupby(["relation", "inter_sentential"]).ngroup(), np.intp)
        n_cells = cells.max() + 1
        draws: dict[str, list[Draw]] = {kind: [] for kind in self.kinds}
        for fold in self.folds:
            supplies = {kind: self._supply(kind, fold) for kind in self.kinds}
            available = [np.bincount(cells[rows], minlength=n_cells) for rows in supplies.values()]
            scarcest = np.min(available, axis=0)
            for kind, rows in supplies.items():
                draws[kind].append(self._first_of_each_group(rows, cells, scarcest))
        if any(len(draw.rows) == 0 for draw in draws[IMPLICIT]):
            raise DiscrelError("Some kind of example is too scarce to be matched with the others.")
        return draws

    def unmatched(self, kind: str, like: Sequence[Draw]) -> list[Draw]:
        """Draw as many of each relation as `like` has, within or between sentences as they come."""
        codes, relations = pd.factorize(self._relations)
        draws = []
        for fold, model_draw in zip(self.folds, like, strict=True):
            counts = np.bincount(codes[model_draw.rows], minlength=len(relations))
            draws.append(self._first_of_each_group(self._supply(kind, fold), codes, counts))
        return draws

    def with_noise(self, draws: Iterable[Draw], rate: float) -> list[Draw]:
        """Shuffle the labels of a share `rate` of the rows, within a sentence and between two apart."""
        noisy = []
        for number, (rows, labels) in enumerate(draws):
            ids, is_between = self._ids[rows], self._is_between_sentences[rows]
            is_hit = digest_fractions(ids, [self.seed, number, "hit"]) < rate
            changed = labels.copy()
            for group in (is_hit & is_between, is_hit & ~is_between):
                order = digest_order(ids[group], [self.seed, number, "label"])
                changed[group] = labels[group][order]
            noisy.append(Draw(rows, changed))
        return noisy

    def with_wrong_labels(self, draws: Iterable[Draw], rate: float) -> list[Draw]:
        """Give a share `rate` of the rows the label of a random row of another relation in the same position.

        A position that has only one relation borrows from both.
        """
        noisy = []
        for number, (rows, labels) in enumerate(draws):
            ids, is_between = self._ids[rows], self._is_between_sentences[rows]
            is_hit = digest_fractions(ids, [self.seed, number, "hit"]) < rate
            picks = digest_fractions(ids, [self.seed, number, "label"])
            changed = labels.copy()
            for position in np.flatnonzero(is_hit):
                is_other_relation = labels != labels[position]
                is_lender = is_other_relation & (is_between == is_between[position])
                if not is_lender.any():
                    is_lender = is_other_relation
                if is_lender.any():
                    wrong_labels = np.sort(labels[is_lender])
                    changed[position] = wrong_labels[int(picks[position] * len(wrong_labels))]
            noisy.append(Draw(rows, changed))
        return noisy

    def growing(self, kind: str, sizes: Iterable[int]) -> dict[int, list[Draw]]:
        """Draw each size that the kind can fill, with even relations, and at last all that it has."""
        supplies = [self._supply(kind, fold) for fold in self.folds]
        available = [len(rows) for rows in supplies]
        by_size = {}
        for size in sizes:
            if size < min(available):
                by_size[size] = [
                    self._labelled(take_uniform(rows, self._relations, size)) for rows in supplies
                ]
        by_size[round(np.mean(available))] = [self._labelled(np.sort(rows)) for rows in supplies]
        return by_size

    def predict(
        self, model: Classifier, X: FeatureTable, training: Mapping[str, Sequence[Draw]]
    ) -> pd.DataFrame:
        """Test a model on each fold, after training on each named draw with the relations weighed equally."""
        predictions = [self._predict(name, model, X, draws) for name, draws in training.items()]
        return pd.concat(predictions, ignore_index=True)

    def _predict(self, name: str, model: Classifier, X: FeatureTable, draws: Sequence[Draw]) -> pd.DataFrame:
        # An example may be tested in one fold, and learnt under any label in others. So `evaluate` gets a
        # table with an entry for each use of it: use 0 is its test, and use 1 + c is learning it as class c.
        n_examples = len(self.examples)
        classes = np.unique(self._relations)
        trained = [(1 + np.searchsorted(classes, draw.labels)) * n_examples + draw.rows for draw in draws]
        tested = [fold.test for fold in self.folds]
        entries = np.flatnonzero(np.bincount(np.concatenate([*trained, *tested])))
        uses, rows = np.divmod(entries, n_examples)
        is_test = uses == 0

        table = self.examples[["id", "doc"]].iloc[rows].copy()
        table["origin"] = np.where(is_test, "natural", "artificial")
        table["relation"] = np.where(is_test, self._relations[rows], classes[uses - 1])
        folds = [
            fold._replace(train=np.searchsorted(entries, train), test=np.searchsorted(entries, fold.test))
            for fold, train in zip(self.folds, trained, strict=True)
        ]
        return evaluate({name: ArtOnly(model)}, take(X, rows), table, folds).predictions

    def _supply(self, kind: str, fold: Fold) -> Rows:
        """Return the kind's rows that share no document or pair with the test, in the repeat's order."""
        rows = self._shuffled[kind, fold.repeat]
        in_test_document = np.isin(self._docs[rows], self._docs[fold.test])
        is_test_pair = np.isin(self._pairs[rows], self._pairs[fold.test])
        return rows[~in_test_document & ~is_test_pair]

    def _first_of_each_group(self, rows: Rows, group_of_example: Rows, counts: Rows) -> Draw:
        groups = group_of_example[rows]
        rank_in_group = pd.Series(groups).groupby(groups).cumcount().to_numpy()
        return self._labelled(rows[rank_in_group < counts[groups]])

    def _labelled(self, rows: Rows) -> Draw:
        return Draw(rows, self._relations[rows])
