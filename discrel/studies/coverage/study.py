"""Experiments with no annotation on a corpus's pairs, in any language: the method and its controls."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from discrel.datasets.running_text import IMPLICIT_KINDS, SEVEN, annotated_pairs
from discrel.draws import digest_order
from discrel.encoders.encoder import Encoder
from discrel.encoders.mask_outputs import mask_outputs
from discrel.evaluation import Fold, NaturalFolds, SharedFits, evaluate, rows_of
from discrel.evaluation.leaks import artificial_training_rows
from discrel.models.linear import FEATURES, block_table
from discrel.models.matrices import Rows
from discrel.protocols import Classifier
from discrel.studies.coverage.guesses import ENGLISH, Phrases, guesses
from discrel.studies.coverage.systems import CLOZE, MINED, systems

# With fewer mined examples of a relation than this, the method loses on GDTB.
FEWEST = 100
_COLUMNS = ["id", "doc", "left", "right", "inter_sentential", "relation"]


def implicit_pairs(corpus: str, profile: str) -> pd.DataFrame:
    """Return an English corpus's adjacent sentences that no connective joins, whatever their relation."""
    pairs = annotated_pairs(corpus, profile)
    return pairs[pairs["inter_sentential"] & pairs["rel_type"].isin(IMPLICIT_KINDS)].reset_index(drop=True)


@dataclass(frozen=True)
class SevenStudy:
    """A corpus's pairs and then some mined examples, with a table of blocks that follows them row for row.

    The pairs of the seven relations are tested. All the pairs of other folds are the unlabelled ones, `other`
    included. No system sees a pair's label.
    """

    examples: pd.DataFrame
    blocks: pd.DataFrame
    seed: int = 0
    shared: SharedFits = field(default_factory=SharedFits)
    """Every run has the same folds, and so needs the same axes of the unlabelled pairs."""

    @classmethod
    def of(
        cls,
        pairs: pd.DataFrame,
        mined: pd.DataFrame,
        encoder: Encoder,
        phrases: Phrases = ENGLISH,
        seed: int = 0,
    ) -> "SevenStudy":
        """Encode a corpus's pairs between sentences, and mined examples of the same language."""
        vectors = [
            mask_outputs(pairs, encoder)[:, encoder.used],
            mask_outputs(mined, encoder, depth=encoder.used.stop)[:, encoder.used],
        ]
        examples = joined(pairs, mined)
        # A mined example is not encoded up to the last layer, and has no guesses.
        blocks = {
            name: block.reindex(examples.index, fill_value=0)
            for name, block in guesses(pairs, encoder, phrases).items()
        }
        features = np.concatenate(vectors, dtype=np.float32).reshape(len(examples), -1)
        return cls(examples, block_table({FEATURES: features, **blocks}).copy(), seed)

    def compared(self, repeats: int, per_relation: int | None = None) -> pd.DataFrame:
        """Return the predictions of the method and the cloze control, with a mined sample for each repeat."""
        return pd.concat([self.run(MINED, repeats, per_relation), self.run(CLOZE, repeats)])

    def run(self, name: str, repeats: int, per_relation: int | None = None) -> pd.DataFrame:
        """Return the predictions of one of `systems`."""
        system = {name: systems(self.seed)[name]}
        if name != CLOZE:
            return self.predictions(system, repeats, per_relation)
        # The control learns from no mined example, so every repeat would give the same.
        once = self.predictions(system, 1)
        return pd.concat(once.assign(repeat=repeat) for repeat in range(repeats))

    def predictions(
        self, systems: Mapping[str, Classifier], repeats: int, per_relation: int | None = None
    ) -> pd.DataFrame:
        """Test any systems on five folds of documents. The repeats differ in their mined sample alone."""
        natural = rows_of(self.examples, "natural")
        is_tested = self.examples["relation"].isin(SEVEN).to_numpy()
        # Folds that were stratified by relation would let the labels shape the unlabelled pairs.
        unlabelled = self.examples.iloc[natural].assign(relation="unknown")
        split = NaturalFolds(grouped=True, seed=self.seed).split(unlabelled)
        folds = []
        for repeat, sample in enumerate(self.samples(repeats, per_relation)):
            folds += [Fold(repeat, fold.fold, sample, fold.test[is_tested[fold.test]]) for fold in split]
        tested = [fold for fold in folds if len(fold.test)]
        return evaluate(systems, self.blocks, self.examples, tested, shared=self.shared).predictions

    def samples(self, repeats: int, per_relation: int | None = None) -> list[Rows]:
        """Draw the mined rows of each repeat: up to `per_relation` of each relation.

        Each relation's examples stand in a ring in random order, and the samples start at even steps round
        it. So they overlap only if they must. By default each takes its whole step, and at least `FEWEST`.
        """
        supply = artificial_training_rows(self.examples)
        shuffled = supply[digest_order(self.examples["id"].iloc[supply], [self.seed, "mined"])]
        relations = self.examples["relation"].iloc[shuffled]
        places = relations.groupby(relations).cumcount().to_numpy()
        counts = relations.groupby(relations).transform("size").to_numpy()
        sizes = per_relation or np.maximum(counts // repeats, FEWEST)
        samples = []
        for repeat in range(repeats):
            steps_from_start = (places - repeat * counts // repeats) % counts
            samples.append(np.sort(shuffled[steps_from_start < sizes]))
        return samples


def joined(pairs: pd.DataFrame, mined: pd.DataFrame) -> pd.DataFrame:
    """Return the table of examples that an experiment takes: the corpus's pairs, and then the mined ones."""
    parts = [pairs[_COLUMNS].assign(origin="natural"), mined[_COLUMNS].assign(origin="artificial")]
    return pd.concat(parts, ignore_index=True)
