"""Why mined examples transfer badly: the same implicit tests, after training on other kinds of example."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.adaptation import ArtOnly
from discrel.adaptation.random_selection import take_uniform
from discrel.datasets import Corpus, Pool, experiment_examples
from discrel.draws import digest_fractions, digest_order
from discrel.errors import DiscrelError
from discrel.evaluation import Fold, NaturalFolds, evaluate
from discrel.evaluation.pairs import pair_groups
from discrel.features import braud_denis_features
from discrel.models.matrices import Rows, take
from discrel.studies import audit
from discrel.studies.agreement import corpus_agreement
from discrel.studies.sampling import shuffled_rows

IMPLICIT, EXPLICIT, MINED = "implicit", "own explicit", "mined"


def corpus_explicit(corpus: Corpus, pool: Pool) -> pd.DataFrame:
    """The sample annotates no explicit relation, so what is mined from its last source stands in for them."""
    if corpus.read_explicit:
        return corpus.read_explicit(corpus).assign(origin="artificial")
    mined = pool.examples(corpus.choose("default"))
    return mined[mined["source"] == pool.sources[-1]].reset_index(drop=True)


def disagreement(corpus: Corpus) -> float:
    """The share of the examples mined from the corpus's own text to which its annotators give no such label.

    The sample has no annotated text, so the audit's share of faulty examples stands in.
    """
    if not corpus.links:
        return audit.model_labels(corpus.language.code)[list(audit.FAULTS)].any(axis="columns").mean()
    rows = corpus_agreement(corpus.choose("default"))
    return 1 - rows.query("metric == 'same relation' and relation == 'all'")["value"].item() / 100


def three_kinds(corpus: Corpus, pool: Pool, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Implicit, own explicit and mined examples without summary, and Braud and Denis's features of them."""
    tables = [experiment_examples(corpus, pool, seed), corpus_explicit(corpus, pool).assign(part=EXPLICIT)]
    features = pd.concat([braud_denis_features(each, corpus.language) for each in tables], ignore_index=True)
    examples = pd.concat(tables, ignore_index=True)
    kept = examples["relation"] != "summary"
    return examples[kept].reset_index(drop=True), features[kept]


class Draw(NamedTuple):
    """One fold's training rows, with the labels to learn."""

    rows: Rows
    labels: NDArray[Any]


class TrainingDraws:
    """Training sets of each kind of example, for the same folds of the implicit ones.

    `kinds` marks the rows of each kind, and of each mined source.
    """

    def __init__(self, examples: pd.DataFrame, folds: NaturalFolds) -> None:
        self.examples, self.folds, self.seed = examples, folds.split(examples), folds.seed
        part, source = self.examples["part"], self.examples["source"]
        mined = ~part.isin(["natural", EXPLICIT])
        self.kinds = {IMPLICIT: part == "natural", EXPLICIT: part == EXPLICIT, MINED: mined}
        self.kinds |= {f"{MINED} from {name}": mined & (source == name) for name in sorted({*source[mined]})}
        self._relations = self.examples["relation"].to_numpy(str)
        self._cells = self.examples.groupby(["relation", "inter_sentential"]).ngroup().to_numpy()
        self._ids = self.examples["id"].to_numpy()
        self._docs = pd.factorize(self.examples["doc"])[0]
        self._pairs = pair_groups(self.examples, by_document=False)
        self._shuffled = {
            (kind, repeat): shuffled_rows(examples, np.flatnonzero(is_of_kind), self.seed, repeat)
            for kind, is_of_kind in self.kinds.items()
            for repeat in range(folds.repeats)
        }

    def matched(self) -> dict[str, list[Draw]]:
        """For each kind, draws with the same count of each relation within and between sentences."""
        draws: dict[str, list[Draw]] = {kind: [] for kind in self.kinds}
        for fold in self.folds:
            supplies = {kind: self._supply(kind, fold) for kind in self.kinds}
            cells = [np.bincount(self._cells[own], None, self._cells.max() + 1) for own in supplies.values()]
            for kind, rows in supplies.items():
                draws[kind].append(self._first(rows, self._cells, np.min(cells, axis=0)))
        if not all(len(draw.rows) for draw in draws[IMPLICIT]):
            raise DiscrelError("Some kind of example is too scarce to be matched with the others.")
        return draws

    def unmatched(self, kind: str, like: Sequence[Draw]) -> list[Draw]:
        """As many of each relation as `like` has, within or between sentences as they come."""
        codes = pd.factorize(self._relations)[0]
        counts = (np.bincount(codes[draw.rows], minlength=codes.max() + 1) for draw in like)
        return [self._first(self._supply(kind, fold), codes, next(counts)) for fold in self.folds]

    def with_noise(self, draws: Iterable[Draw], rate: float) -> list[Draw]:
        """The labels of a share `rate` of the rows are shuffled, within and between sentences apart."""
        inter = self.examples["inter_sentential"].to_numpy()
        noisy = []
        for number, (rows, labels) in enumerate(draws):
            labels, hit = labels.copy(), digest_fractions(self._ids[rows], [self.seed, number, "hit"]) < rate
            for group in (hit & inter[rows], hit & ~inter[rows]):
                labels[group] = labels[group][
                    digest_order(self._ids[rows[group]], [self.seed, number, "label"])
                ]
            noisy.append(Draw(rows, labels))
        return noisy

    def with_wrong_labels(self, draws: Iterable[Draw], rate: float) -> list[Draw]:
        """A share `rate` of the rows get the label of a random row of another relation in the same position.

        A position that has only one relation borrows from both.
        """
        inter = self.examples["inter_sentential"].to_numpy()
        noisy = []
        for number, (rows, labels) in enumerate(draws):
            changed = labels.copy()
            hit = digest_fractions(self._ids[rows], [self.seed, number, "hit"]) < rate
            picks = digest_fractions(self._ids[rows], [self.seed, number, "label"])
            for at in np.flatnonzero(hit):
                differs = labels != labels[at]
                alike = differs & (inter[rows] == inter[rows[at]])
                if differs.any():
                    others = np.sort(labels[alike if alike.any() else differs])
                    changed[at] = others[int(picks[at] * len(others))]
            noisy.append(Draw(rows, changed))
        return noisy

    def growing(self, kind: str, sizes: Iterable[int]) -> dict[int, list[Draw]]:
        """Draws of each size that the kind can fill, with even relations, and at last all that it has."""
        supplies = [self._supply(kind, fold) for fold in self.folds]
        filled = [size for size in sizes if size < min(map(len, supplies))]
        chosen = {size: [take_uniform(rows, self._relations, size) for rows in supplies] for size in filled}
        chosen[round(np.mean([len(rows) for rows in supplies]))] = [np.sort(rows) for rows in supplies]
        return {size: [Draw(rows, self._relations[rows]) for rows in each] for size, each in chosen.items()}

    def predict(self, model: Any, X: Any, training: Mapping[str, Sequence[Draw]]) -> pd.DataFrame:
        """The predictions on each fold, after training on each draw with the relations weighed equally."""
        predictions = (self._predict(name, model, X, own) for name, own in training.items())
        return pd.concat(predictions, ignore_index=True)

    def _predict(self, name: str, model: Any, X: Any, draws: Sequence[Draw]) -> pd.DataFrame:
        # Each drawn row joins the table again, as an artificial one with the label to learn.
        size, classes = len(self.examples), np.unique(self._relations)
        pairs = [draw.rows + size * (1 + np.searchsorted(classes, draw.labels)) for draw in draws]
        tested = [fold.test for fold in self.folds]
        used = np.flatnonzero(np.bincount(np.concatenate([*pairs, *tested])))
        labelled, rows = np.divmod(used, size)
        folds = [
            Fold(*fold[:2], np.searchsorted(used, train), np.searchsorted(used, fold.test))
            for fold, train in zip(self.folds, pairs, strict=True)
        ]
        table = self.examples[["id", "doc"]].iloc[rows].copy()
        table["origin"] = np.where(labelled, "artificial", "natural")
        table["relation"] = np.where(labelled, classes[labelled - 1], self._relations[rows])
        return evaluate({name: ArtOnly(model)}, take(X, rows), table, folds).predictions

    def _supply(self, kind: str, fold: Fold) -> Rows:
        """The kind's rows that share no document and no pair with the fold's test, in the repeat's order."""
        rows = self._shuffled[kind, fold.repeat]
        in_test_document = np.isin(self._docs[rows], self._docs[fold.test])
        is_test_pair = np.isin(self._pairs[rows], self._pairs[fold.test])
        return rows[~in_test_document & ~is_test_pair]

    def _first(self, rows: Rows, groups: Rows, counts: Rows) -> Draw:
        own = groups[rows]
        rows = rows[pd.Series(own).groupby(own).cumcount().to_numpy() < counts[own]]
        return Draw(rows, self._relations[rows])
