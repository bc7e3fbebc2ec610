"""What mined examples add at each annotation budget: the corpora, their features, and the systems."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress
from typing import Any

import pandas as pd

from discrel.adaptation import ArtOnly, SelfTrainedPrior, ShuffledLabels
from discrel.datasets import choose_data
from discrel.datasets.corpus import LABEL_BLIND
from discrel.datasets.short_examples import MOST_FOR_MEANS, short_mined
from discrel.encoders.blocks import encoder_blocks
from discrel.encoders.cloze import cloze_words
from discrel.encoders.encoder import Encoder, load_encoder
from discrel.encoders.pooling import HiddenStates, hidden_states
from discrel.evaluation import BudgetFolds, evaluate
from discrel.features import braud_denis_features
from discrel.languages import Language
from discrel.models import Probe, indicator_matrix
from discrel.models.linear import FEATURES, POSITION, block_table, opinions_in
from discrel.profiles import Profile
from discrel.studies.budget_scores import ALONE, ART_ONLY, CLOZE, MINED, SHUFFLED

BUDGETS = (0, 20, 40, 100, 240, 480)


@dataclass(frozen=True)
class BudgetStudy:
    """A corpus without its summaries, some short mined examples, and an encoder's blocks for both."""

    examples: pd.DataFrame
    blocks: pd.DataFrame
    states: list[HiddenStates]
    encoder: Encoder
    language: Language

    @classmethod
    def of(
        cls,
        language: str,
        profile: Profile,
        seed: int,
        corpus: str = "",
        variant: str = "",
        encoder: str = "default",
    ) -> "BudgetStudy":
        usual, pool = choose_data(language, profile.name)
        chosen, settings = choose_data(language, profile.name, corpus=corpus)[0], usual.language.study
        chosen = chosen.choose(variant or (LABEL_BLIND if settings["label_blind"] else chosen.strictest))
        loaded = load_encoder(
            settings["profiles"][profile.name]["encoder"] if encoder == "default" else encoder
        )
        natural = chosen.examples().assign(part="natural")
        mined = short_mined(pool.examples(usual), min(profile.encoded, MOST_FOR_MEANS), seed)
        mined = chosen.label_blind(mined) if settings["label_blind"] else mined
        relations = sorted({*natural["relation"]} - {"summary"})
        # In the same parts as the chapters on encoders, whose vectors are then shared.
        training = chosen.training_documents(chosen) if chosen.training_documents else natural["doc"]
        parts = [*(own for _, own in natural.groupby(~natural["doc"].isin(training))), mined]
        words = cloze_words(loaded, chosen.language, relations)
        states = [each for part in parts for each in hidden_states(part, loaded)]
        examples = pd.concat(parts, ignore_index=True)
        is_apart = examples["id"].isin((chosen.apart(chosen, mined) if chosen.apart else mined)["id"])
        kept = examples["relation"].isin(relations) & ((examples["origin"] == "natural") | is_apart)
        examples, states = examples[kept].reset_index(drop=True), list(compress(states, kept))
        blocks = encoder_blocks(examples, [each.at_mask for each in states], loaded, words)
        return cls(examples, blocks, states, loaded, chosen.language)

    @property
    def budgets(self) -> dict[int, int]:
        """Each budget that the rarest relation can fill, with its examples of one relation."""
        counts = self.examples.query("origin == 'natural'")["relation"].value_counts()
        return {each: each // len(counts) for each in BUDGETS if each // len(counts) <= counts.min()}

    def papers_blocks(self) -> pd.DataFrame:
        """Braud and Denis's features, in place of the encoder's."""
        matrix, _ = indicator_matrix(braud_denis_features(self.examples, self.language))
        return block_table({FEATURES: matrix.astype("float32").toarray(), POSITION: self.blocks[POSITION]})

    def predictions(self, systems: Mapping[str, Any], X: Any, repeats: int, seed: int) -> pd.DataFrame:
        """Of every system at every budget, which the column `budget` gives. All share their test folds."""
        return pd.concat(
            self.at(each, systems, X, repeats, seed).assign(budget=budget)
            for budget, each in self.budgets.items()
        )

    def at(
        self, per_relation: int, systems: Mapping[str, Any], X: Any, repeats: int, seed: int
    ) -> pd.DataFrame:
        folds = BudgetFolds(per_relation, repeats=repeats, seed=seed)
        return evaluate(systems, X, self.examples, folds).predictions

    def art_only(self, repeats: int, seed: int) -> pd.DataFrame:
        """The naive method, from which the transfer loss is measured: a probe on the mined vectors."""
        return self.at(0, {ART_ONLY: ArtOnly(Probe({FEATURES: 1}))}, self.blocks, repeats, seed).assign(
            budget=0
        )


def systems(X: pd.DataFrame, seed: int) -> dict[str, Any]:
    """One estimator, with and without each source of its prior. Only an encoder has a cloze control.

    The papers' features give too poor a first guess for self-training, which made it worse on GUM.
    """
    opinions = opinions_in(X)
    method = SelfTrainedPrior(opinions) if opinions else SelfTrainedPrior(rounds=0)
    return {
        ALONE: SelfTrainedPrior(mined=False),
        MINED: method,
        SHUFFLED: ShuffledLabels(method, seed),
        **({CLOZE: SelfTrainedPrior(opinions, mined=False)} if opinions else {}),
    }
