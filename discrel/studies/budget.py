"""What mined examples add at each annotation budget: the corpora, their features, and the systems."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import compress

import pandas as pd

from discrel.adaptation import ArtOnly, SelfTrainedPrior, ShuffledLabels
from discrel.datasets import Corpus, choose_data
from discrel.datasets.corpus import LABEL_BLIND
from discrel.datasets.short_examples import MOST_FOR_MEANS, short_mined
from discrel.encoders.blocks import encoder_blocks
from discrel.encoders.cloze import cloze_words
from discrel.encoders.encoder import Encoder
from discrel.encoders.pooling import HiddenStates, hidden_states
from discrel.evaluation import BudgetFolds, SharedFits, evaluate
from discrel.features import braud_denis_features
from discrel.languages import Language
from discrel.models import Probe, indicator_matrix
from discrel.models.linear import FEATURES, POSITION, block_table, opinions_in
from discrel.profiles import Profile
from discrel.protocols import Classifier
from discrel.studies.budget_scores import ALONE, ART_ONLY, CLOZE, MINED, SHUFFLED
from discrel.studies.encoder_choice import main_encoder

BUDGETS = (0, 20, 40, 100, 240, 480)


@dataclass(frozen=True)
class BudgetStudy:
    """A corpus without its summaries, some short mined examples, and an encoder's blocks for both.

    The mined examples come last, and `blocks` and `states` follow `examples` row for row.
    """

    examples: pd.DataFrame
    blocks: pd.DataFrame
    states: list[HiddenStates]
    encoder: Encoder
    language: Language
    shared: SharedFits = field(default_factory=SharedFits)
    """Every budget has the same unlabelled rows, and so needs the same prior."""

    @classmethod
    def of(
        cls,
        language: str,
        profile: Profile,
        seed: int,
        corpus: str | None = None,
        variant: str | None = None,
        encoder: str | None = None,
    ) -> "BudgetStudy":
        """Read and encode a corpus, with a sample of the language's usual pool that `seed` draws.

        By default it is the language's usual corpus, in the variant in which no connective gives a label
        away, and the profile's encoder.
        """
        usual, pool = choose_data(language, profile.name)
        chosen, _ = choose_data(language, profile.name, corpus=corpus)
        is_blind = usual.language.study["label_blind"]
        if variant is None:
            variant = LABEL_BLIND if is_blind else chosen.strictest
        chosen = chosen.choose(variant)
        natural = chosen.examples().assign(part="natural")
        mined = short_mined(pool.examples(usual), min(profile.encoded, MOST_FOR_MEANS), seed)
        if is_blind:
            mined = chosen.label_blind(mined)

        # These are the parts that the chapters on encoders read, so the cached vectors are shared.
        parts = [*_split_by_training_documents(natural, chosen), mined]
        loaded = main_encoder(usual.language, profile, encoder)
        states = []
        for part in parts:
            states += hidden_states(part, loaded)
        examples = pd.concat(parts, ignore_index=True)

        relations = sorted(set(natural["relation"]) - {"summary"})
        from_other_documents = chosen.apart(chosen, mined) if chosen.apart else mined
        is_usable = (examples["origin"] == "natural") | examples["id"].isin(from_other_documents["id"])
        is_kept = examples["relation"].isin(relations) & is_usable
        examples = examples[is_kept].reset_index(drop=True)
        states = list(compress(states, is_kept))

        words = cloze_words(loaded, chosen.language, relations)
        blocks = encoder_blocks(examples, [state.at_mask for state in states], loaded, words)
        return cls(examples, blocks, states, loaded, chosen.language)

    @property
    def budgets(self) -> dict[int, int]:
        """Map each budget that the rarest relation can fill to its number of examples of one relation."""
        counts = self.examples.query("origin == 'natural'")["relation"].value_counts()
        per_relation = {budget: budget // len(counts) for budget in BUDGETS}
        return {budget: size for budget, size in per_relation.items() if size <= counts.min()}

    def papers_blocks(self) -> pd.DataFrame:
        """Return Braud and Denis's features, in place of the encoder's."""
        matrix, _ = indicator_matrix(braud_denis_features(self.examples, self.language))
        return block_table({FEATURES: matrix.astype("float32").toarray(), POSITION: self.blocks[POSITION]})

    def predictions(
        self, systems: Mapping[str, Classifier], X: pd.DataFrame, repeats: int, seed: int
    ) -> pd.DataFrame:
        """Test every system at every budget, on the same test folds. The column `budget` tells which."""
        by_budget = []
        for budget, per_relation in self.budgets.items():
            by_budget.append(self.at(per_relation, systems, X, repeats, seed).assign(budget=budget))
        return pd.concat(by_budget)

    def at(
        self, per_relation: int, systems: Mapping[str, Classifier], X: pd.DataFrame, repeats: int, seed: int
    ) -> pd.DataFrame:
        """Test the systems after training on `per_relation` annotated examples of each relation."""
        folds = BudgetFolds(per_relation, repeats=repeats, seed=seed)
        return evaluate(systems, X, self.examples, folds, shared=self.shared).predictions

    def art_only(self, repeats: int, seed: int) -> pd.DataFrame:
        """Test the naive method, a probe on the mined vectors. The transfer loss is measured from it."""
        naive = {ART_ONLY: ArtOnly(Probe({FEATURES: 1}))}
        return self.at(0, naive, self.blocks, repeats, seed).assign(budget=0)


def _split_by_training_documents(natural: pd.DataFrame, corpus: Corpus) -> list[pd.DataFrame]:
    """Return the examples of the corpus's own training split and then the others, if it has a split."""
    if not corpus.training_documents:
        return [natural]
    is_held_out = ~natural["doc"].isin(corpus.training_documents(corpus))
    return [part for _, part in natural.groupby(is_held_out)]


def systems(X: pd.DataFrame, seed: int) -> dict[str, Classifier]:
    """Return one estimator with and without each source of its prior. Only an encoder has a cloze control."""
    opinions = opinions_in(X)
    # The papers' features give too poor a first guess for self-training, which made it worse on GUM.
    method = SelfTrainedPrior(opinions) if opinions else SelfTrainedPrior(rounds=0)
    compared: dict[str, Classifier] = {
        ALONE: SelfTrainedPrior(mined=False),
        MINED: method,
        SHUFFLED: ShuffledLabels(method, seed),
    }
    if opinions:
        compared[CLOZE] = SelfTrainedPrior(opinions, mined=False)
    return compared
