"""The study with a pretrained encoder: its examples, and their blocks of features."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
import pandas as pd

from discrel.datasets import Corpus, Pool
from discrel.datasets.corpus import LABEL_BLIND
from discrel.datasets.short_examples import short_mined
from discrel.draws import digest_order
from discrel.encoders.features import at_mask, connective_scores, principal_components
from discrel.encoders.pooling import hidden_states
from discrel.encoders.tuning import Tuned, tune
from discrel.encoders.tuning_task import TuningTask
from discrel.evaluation import Outcome, rows_of
from discrel.evaluation.scores import result_rows
from discrel.evaluation.splitters import draw
from discrel.models import MaxEnt, Probe
from discrel.parallel import spread
from discrel.profiles import Profile
from discrel.protocols import Floats
from discrel.studies.encoder_choice import larger_encoder, main_encoder

# The names of the blocks.
FROZEN, WORDS, LARGER = "frozen", "connective scores", "larger"
TUNED, CONTROL = "relation", "shuffled"
# The mined examples that are encoded would fill this many samples.
SAMPLES_ENCODED = 4


class EncodedExamples:
    """Natural and mined examples as an encoder reads them. `blocks` has the natural examples' features.

    The rows `held_out` are those outside the corpus's own training split, if it has one. The `encoder`,
    and the number of mined examples that are `encoded`, are by default the profile's.
    """

    def __init__(
        self,
        corpus: Corpus,
        pool: Pool,
        profile: Profile,
        seed: int,
        encoder: str | None = None,
        encoded: int | None = None,
    ) -> None:
        self.language = corpus.language
        self.profile = profile
        self.seed = seed
        self.encoder = main_encoder(self.language, profile, encoder)
        is_blind = self.language.study["label_blind"]

        natural = (
            corpus.choose(LABEL_BLIND if is_blind else corpus.strictest).examples().assign(part="natural")
        )
        training_documents = (
            corpus.training_documents(corpus) if corpus.training_documents else natural["doc"]
        )
        is_training = natural["doc"].isin(training_documents)
        self.natural = pd.concat([natural[is_training], natural[~is_training]], ignore_index=True)
        self.held_out = np.arange(is_training.sum(), len(self.natural))

        self.mined = short_mined(pool.examples(corpus), encoded or profile.encoded, seed)
        if is_blind:
            self.mined = corpus.label_blind(self.mined)

        self._natural_states = hidden_states(self.natural, self.encoder)
        self._mined_states = hidden_states(self.mined, self.encoder)
        self.blocks = {FROZEN: at_mask(self._natural_states, self.encoder.used)}
        if self.encoder.has_head:
            self.blocks[WORDS] = connective_scores(self._natural_states, self.encoder, self.language)

    def add_larger(self, name: str | None = None) -> None:
        """Add the frozen vectors of a second encoder, if `larger_encoder` finds one."""
        larger = larger_encoder(self.language, self.profile, name)
        if larger is not None:
            self.blocks[LARGER] = at_mask(hidden_states(self.natural, larger), larger.used)

    def tune_on_sample(self, repeat: int, rate: float) -> dict[str, float]:
        """Set the blocks `TUNED` and `CONTROL`, from the repeat's own sample of the mined examples.

        Return each task's percentage of right answers in the last fifth of its training.
        """
        order = digest_order(self.mined["id"], [self.seed, "sample", repeat])
        rows = order[: self.sample_size]
        states = [self._mined_states[row] for row in rows]
        task = TuningTask.of(self.mined.iloc[rows])
        tasks = {TUNED: task, CONTROL: task.shuffled(self.seed)}

        def tune_on(name: str) -> Tuned:
            return tune(self.encoder, tasks[name], states, self._natural_states, rate, self.seed)

        learnt = {}
        for name, tuned in zip(tasks, spread(tune_on, list(tasks), "Tuning", threads=True), strict=True):
            self.blocks[name] = tuned.vectors
            learnt[name] = 100 * tuned.hits[-len(tuned.hits) // 5 :].mean()
        return learnt

    @property
    def sample_size(self) -> int:
        """How many mined examples one tuning reads."""
        return len(self.mined) // SAMPLES_ENCODED

    def components(self) -> tuple[Floats, pd.DataFrame]:
        """Return the frozen vectors along the mined ones' main axes, with the examples of both kinds."""
        examples = pd.concat([self.natural, self.mined], ignore_index=True)
        vectors = np.vstack([self.blocks[FROZEN], at_mask(self._mined_states, self.encoder.used)])
        return principal_components(vectors, rows_of(examples, "train")), examples

    def in_sample_proportions(self, predictions: pd.DataFrame) -> pd.DataFrame:
        """Keep each run's largest draw of held-out examples in the proportions of Sporleder's sample."""
        if len(self.held_out) == 0:
            return predictions
        tested = self.natural.iloc[self.held_out]
        sample = self.language.study["draw"]
        scale = (tested["relation"].value_counts() / pd.Series(sample)).min()
        counts = {relation: round(count * scale) for relation, count in sample.items()}
        kept = []
        for run in sorted(predictions["repeat"].unique()):
            of_run = predictions[predictions["repeat"] == run]
            drawn = tested["id"].iloc[draw(tested, counts, [self.seed, run, 3])]
            kept.append(of_run[of_run["id"].isin(drawn)])
        return pd.concat(kept, ignore_index=True)


def component_model() -> MaxEnt:
    """Return the classifier for `EncodedExamples.components`."""
    # Their total variance is one, far less than that of counts, so the penalty is lighter.
    return MaxEnt(0.3)


def probes(candidates: Iterable[Sequence[str]], available: Collection[str]) -> dict[str, Probe]:
    """Return a named probe for each list of blocks, unless one of its blocks is not available."""
    return {
        " + ".join(blocks): Probe(dict.fromkeys(blocks, 1.0))
        for blocks in candidates
        if set(blocks).issubset(available)
    }


def chosen_shares(outcome: Outcome) -> pd.DataFrame:
    """Return the percentage of outer folds that chose each list of blocks. `metric` names the system."""
    trials = outcome.trials.dropna(subset="blocks")
    names = trials["blocks"].map(" + ".join)
    return result_rows(
        {"system": blocks, "metric": system, "value": 100 * is_chosen.mean()}
        for (system, blocks), is_chosen in trials.groupby(["system", names], sort=False)["chosen"]
    )
