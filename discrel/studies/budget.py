"""What mined examples add at each annotation budget: a corpus's vectors, its folds, and the systems."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from scipy import stats

from discrel.adaptation import ArtOnly, SelfTrainedPrior
from discrel.datasets import choose_data
from discrel.datasets.corpus import LABEL_BLIND
from discrel.datasets.short_examples import MOST_FOR_MEANS, short_mined
from discrel.datasets.unlabelled_pairs import UNLABELLED, unlabelled_pairs
from discrel.draws import digest_fractions
from discrel.errors import DiscrelError
from discrel.evaluation import BudgetFolds, Fold, NaturalFolds, SharedFits, evaluate, rows_of
from discrel.evaluation.engine import predict_folds
from discrel.evaluation.splits import Splitter
from discrel.languages import Language
from discrel.models import Probe
from discrel.models.linear import FEATURES, LinearScores, opinions_in
from discrel.models.matrices import Rows
from discrel.profiles import Profile
from discrel.protocols import Classifier
from discrel.studies.budget_scores import ALONE, ART_ONLY, CLOZE, MINED

BUDGETS = (0, 20, 40, 100, 240, 480)
# The mined examples that are encoded would fill this many samples.
SAMPLES_ENCODED = 2
FEWEST_REPEATS = 2


@dataclass(frozen=True)
class BudgetStudy:
    """A corpus's examples of four relations, a supply of mined ones, and the corpus's other pairs.

    `blocks` follows `examples` row for row. The first sample of the supply has the `part` "train", and the
    rest of it "spare". The other pairs come last, and are never tested.
    """

    examples: pd.DataFrame
    blocks: pd.DataFrame
    repeats: int
    seed: int
    resamples: bool = True
    """Whether each repeat draws its own mined sample. Otherwise all have the first."""
    shared: SharedFits = field(default_factory=SharedFits)
    """Every budget has the same unlabelled rows, and so needs the same prior."""

    @classmethod
    def of(cls, language: str, corpus: str, profile: Profile, seed: int, encoder: str) -> "BudgetStudy":
        """Read and encode a corpus, in the variant in which no connective gives a label away."""
        examples, of_language = budget_examples(language, corpus, profile, seed)
        blocks = _encoded(examples, of_language, profile, encoder)
        return cls(examples, blocks, max(profile.repeats // 2, FEWEST_REPEATS), seed)

    def filtered(self) -> "BudgetStudy":
        """Return the study with no unlabelled pairs but those that have one of the tested relations."""
        is_kept = self.examples["relation"] != UNLABELLED
        return replace(self, examples=self.examples[is_kept], blocks=self.blocks[is_kept])

    def with_one_sample(self) -> "BudgetStudy":
        """Return the study with the same mined sample in every repeat."""
        return replace(self, resamples=False)

    @property
    def tested(self) -> pd.DataFrame:
        """The annotated examples."""
        return self.examples[(self.examples["part"] == "natural") & (self.examples["relation"] != UNLABELLED)]

    @property
    def sizes(self) -> dict[str, int]:
        """How many examples there are of each kind."""
        parts = self.examples["part"]
        return {
            "tested": len(self.tested),
            "pairs of any relation": (parts == "natural").sum(),
            "mined sample": (parts == "train").sum(),
            "mined supply": (parts != "natural").sum(),
        }

    @property
    def supply(self) -> float:
        """How many times as large as one sample the supply is."""
        return self.sizes["mined supply"] / self.sizes["mined sample"]

    @property
    def budgets(self) -> list[int]:
        """The budgets that the rarest relation can fill."""
        counts = self.tested["relation"].value_counts()
        return [budget for budget in BUDGETS if budget // len(counts) <= counts.min()]

    def curves(self, budgets: Iterable[int]) -> pd.DataFrame:
        """Test the method and its two controls at each budget. The column `budget` tells which."""
        opinions = opinions_in(self.blocks)
        systems = {
            ALONE: SelfTrainedPrior(mined=False),
            CLOZE: SelfTrainedPrior(opinions, mined=False),
            MINED: SelfTrainedPrior(opinions),
        }
        return pd.concat(self._at(budget, systems) for budget in budgets)

    def parts(self) -> pd.DataFrame:
        """Test parts of the method by themselves, with no annotation."""
        systems = {
            "centred cloze": SelfTrainedPrior(opinions_in(self.blocks), mined=False, rounds=0),
            ART_ONLY: ArtOnly(Probe({FEATURES: 1})),
        }
        return pd.concat([self._plain_cloze(), self._at(0, systems)])

    def ceiling(self) -> pd.DataFrame:
        """Test annotated examples alone, after training on all that the training folds have."""
        # These are the slowest fits, and no draw but the folds' plays a part in them.
        folds = self.folds(NaturalFolds(repeats=FEWEST_REPEATS, grouped=True, seed=self.seed))
        systems = {"all annotations": SelfTrainedPrior(mined=False)}
        return evaluate(systems, self.blocks, self.examples, folds, shared=self.shared).predictions

    def folds(self, splitter: Splitter) -> list[Fold]:
        """Cut the annotated examples into folds, each of which also trains on its repeat's mined sample."""
        folds = splitter.split(self.examples[self.examples["relation"] != UNLABELLED])
        if not self.resamples:
            return list(folds)
        samples = [self._mined_sample(repeat) for repeat in range(self.repeats)]
        first_sample = rows_of(self.examples, "train")
        resampled = []
        for fold in folds:
            annotated = fold.train[~np.isin(fold.train, first_sample)]
            resampled.append(fold._replace(train=np.concatenate([annotated, samples[fold.repeat]])))
        return resampled

    def _mined_sample(self, repeat: int) -> Rows:
        """Draw from the supply with replacement, about as many of each relation as the first sample has.

        Such samples differ as much as samples of an endless pool would. Each example comes a Poisson number
        of times, so that the draw follows its id alone.
        """
        rows = np.flatnonzero(self.examples["origin"] == "artificial")
        supply = self.examples.iloc[rows]
        rates = (supply["part"] == "train").groupby(supply["relation"]).transform("mean")
        times = stats.poisson.ppf(digest_fractions(supply["id"], [self.seed, "sample", repeat]), rates)
        return np.repeat(rows, times.astype(int))

    def _budget_folds(self, budget: int) -> list[Fold]:
        per_relation = budget // self.tested["relation"].nunique()
        return self.folds(BudgetFolds(per_relation, repeats=self.repeats, seed=self.seed))

    def _at(self, budget: int, systems: Mapping[str, Classifier]) -> pd.DataFrame:
        folds = self._budget_folds(budget)
        outcome = evaluate(systems, self.blocks, self.examples, folds, shared=self.shared)
        return outcome.predictions.assign(budget=budget)

    def _plain_cloze(self) -> pd.DataFrame:
        """Give each pair the relation whose connectives the encoder finds likeliest. Nothing is fitted."""
        totals = self.blocks["cloze total"]
        relations = totals.columns.to_numpy()
        likeliest = LinearScores(relations, np.eye(len(relations)), np.zeros(len(relations)))
        folds = self._budget_folds(0)
        made = predict_folds("plain cloze", [likeliest] * len(folds), totals, self.examples, folds)
        return made.assign(budget=0)


def budget_examples(language: str, corpus: str, profile: Profile, seed: int) -> tuple[pd.DataFrame, Language]:
    """Return the examples of a `BudgetStudy`, and their language. `seed` draws the supply from the pool."""
    usual, pool = choose_data(language, profile.name)
    chosen, _ = choose_data(language, profile.name, corpus=corpus)
    chosen = chosen.choose(chosen.strictest)
    tested = chosen.examples().query("relation != 'summary'").assign(part="natural")
    others = unlabelled_pairs(chosen, profile).assign(part="natural")

    size = min(profile.encoded, MOST_FOR_MEANS)
    supply = short_mined(pool.examples(usual), SAMPLES_ENCODED * size, seed)
    supply["part"] = np.where(supply.index < size, "train", "spare")
    supply = supply[supply["relation"].isin(tested["relation"])]
    if chosen.variant == LABEL_BLIND:
        supply = chosen.label_blind(supply)
    if chosen.apart:
        supply = chosen.apart(chosen, supply)

    examples = pd.concat([tested, supply, others[~others["id"].isin(tested["id"])]], ignore_index=True)
    return examples, chosen.language


def _encoded(examples: pd.DataFrame, language: Language, profile: Profile, name: str) -> pd.DataFrame:
    """Return an encoder's blocks for the examples. The mined ones need no cloze scores, and get zeros."""
    # Folds and scores need no extra, and so can be tested without it.
    from discrel.encoders.blocks import encoder_blocks
    from discrel.encoders.cloze import cloze_words
    from discrel.encoders.mask_outputs import mask_outputs
    from discrel.studies.encoder_choice import main_encoder

    encoder = main_encoder(language, profile, name)
    natural, mined = (examples[examples["origin"] == origin] for origin in ("natural", "artificial"))
    words = cloze_words(encoder, language, sorted(set(mined["relation"])))
    if not words:
        raise DiscrelError(f"{encoder.name} cannot guess connectives, so it gives no cloze control.")
    of_natural = encoder_blocks(natural, list(mask_outputs(natural, encoder)), encoder, words)
    of_mined = encoder_blocks(mined, list(mask_outputs(mined, encoder, depth=encoder.used.stop)), encoder, {})
    of_mined = of_mined.reindex(columns=of_natural.columns, fill_value=0).astype(np.float32)
    blocks = pd.concat([of_natural.set_axis(natural.index), of_mined.set_axis(mined.index)])
    return blocks.sort_index().copy()
