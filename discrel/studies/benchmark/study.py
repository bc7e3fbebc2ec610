"""What the systems of the chapter learn from, and how their labels become predictions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from discrel.adaptation.base import Combination
from discrel.adaptation.target_space import TargetSpace
from discrel.adaptation.training_set import TrainingSet
from discrel.datasets.gum7 import Training
from discrel.draws import digest_order
from discrel.encoders.blocks import encoder_blocks
from discrel.encoders.encoder import Encoder
from discrel.encoders.mask_outputs import mask_outputs
from discrel.evaluation.scores import macro_recall, scores
from discrel.protocols import Labels

SEEDS = 5
# So many unlabelled rows are encoded, and each seed draws its own from among them.
UNLABELLED_ENCODED = 4_000
UNLABELLED_DRAWN = 3_000


@dataclass(frozen=True)
class Pairs:
    """Some pairs, with an encoder's table of blocks and its last layer's outputs at the mask."""

    rows: pd.DataFrame
    blocks: pd.DataFrame
    last_states: np.ndarray

    @classmethod
    def encoded(cls, rows: pd.DataFrame, encoder: Encoder, depth: int | None = None) -> "Pairs":
        """Encode the rows, or take their outputs from the cache."""
        states = mask_outputs(rows, encoder, depth=depth)
        return cls(
            rows.reset_index(drop=True), encoder_blocks(rows, list(states), encoder, {}), states[:, -1]
        )

    def take(self, positions: np.ndarray) -> "Pairs":
        """Return some of the pairs."""
        return Pairs(self.rows.iloc[positions], self.blocks.iloc[positions], self.last_states[positions])

    def training_set(self) -> TrainingSet:
        """Return the pairs as the artificial rows of a method."""
        relations, connectives = self.rows[["relation", "connective"]].to_numpy(object).T
        return TrainingSet(self.blocks, np.arange(len(self.rows)), relations, connectives=connectives)


@dataclass(frozen=True)
class Run:
    """All that a system may learn from under one seed. No implicit row here has a relation."""

    explicit: Pairs
    unlabelled: Pairs
    unlabelled_set: TrainingSet
    encoder: Encoder
    seed: int

    @property
    def space(self) -> TargetSpace:
        """The unlabelled rows' main axes, which the methods share."""
        return self.unlabelled_set.derive("space", lambda: TargetSpace(self.unlabelled.blocks))

    def labels(self, method: Combination, tested: Pairs) -> Labels:
        """Fit a method, and return its label for each tested pair."""
        no_rows = np.arange(0)
        natural = TrainingSet(self.explicit.blocks, no_rows, no_rows, unlabelled=self.unlabelled_set)
        return method.fit_sets(natural, self.explicit.training_set()).predict(tested.blocks)

    def keeping(self, is_kept: np.ndarray) -> "Run":
        """Return the same run with only some of the explicit rows."""
        return replace(self, explicit=self.explicit.take(np.flatnonzero(is_kept)))


# A system labels the pairs that it is given.
System = Callable[[Run, Pairs], Labels]


def runs(training: Training, encoder: Encoder, seed: int) -> list[Run]:
    """Encode the training rows, and draw the unlabelled ones for each of the seeds that start at `seed`."""
    explicit = Pairs.encoded(training.explicit, encoder)
    readable = training.unlabelled[~training.unlabelled["masked"]]
    order = digest_order(readable["id"], [seed, "unlabelled"])
    supply = Pairs.encoded(readable.iloc[order[:UNLABELLED_ENCODED]], encoder)
    size = len(supply.rows) * UNLABELLED_DRAWN // UNLABELLED_ENCODED

    made = []
    for own_seed in range(seed, seed + SEEDS):
        drawn = supply.take(digest_order(supply.rows["id"], [own_seed, "drawn"])[:size])
        unlabelled_set = TrainingSet.without_labels(drawn.blocks, np.arange(size))
        made.append(Run(explicit, drawn, unlabelled_set, encoder, own_seed))
    return made


def predictions(systems: Mapping[str, System], all_runs: list[Run], scored: pd.DataFrame) -> pd.DataFrame:
    """Label the scored rows with each system in each run. The systems are not shown their relations.

    A masked row has no text to read, and gets the commonest relation of the explicit rows.
    """
    is_readable = ~scored["masked"]
    tested = Pairs.encoded(scored[is_readable].drop(columns="relation"), all_runs[0].encoder)
    tables = []
    for name, system in systems.items():
        for repeat, run in enumerate(all_runs):
            labels = pd.Series(system(run, tested), scored.index[is_readable]).reindex(scored.index)
            commonest = run.explicit.rows["relation"].mode()[0]
            tables.append(as_predictions(name, scored, labels.fillna(commonest), repeat))
    return pd.concat(tables, ignore_index=True)


def as_predictions(system: str, scored: pd.DataFrame, labels: pd.Series, repeat: int = 0) -> pd.DataFrame:
    """Return a system's labels for the scored rows in the form that `evaluate` gives."""
    tests = scored[["id", "doc", "relation", "masked"]]
    return tests.assign(system=system, predicted=labels.to_numpy(), repeat=repeat, fold=0)


def score_rows(made: pd.DataFrame) -> pd.DataFrame:
    """Return each system's accuracy, macro recall and F1, beside the majority class.

    The counts are pooled over the seeds, whose spread is in the intervals.
    """
    return pd.concat([scores(made), macro_recall(made)]).drop_duplicates(["system", "metric", "relation"])


def by_seed(made: pd.DataFrame, system: str) -> pd.DataFrame:
    """Return a system's macro-F1 in each run."""
    own = made[made["system"] == system]
    return _macro_f1(own.assign(system="run " + (own["repeat"] + 1).astype(str)))


def mean_over_seeds(made: pd.DataFrame, system: str) -> pd.DataFrame:
    """Return the mean of a system's macro-F1 in each run, with the interval of the pooled counts."""
    return _macro_f1(made[made["system"] == system]).assign(value=by_seed(made, system)["value"].mean())


def _macro_f1(made: pd.DataFrame) -> pd.DataFrame:
    return scores(made).query("metric == 'f1' and relation == 'all'")
