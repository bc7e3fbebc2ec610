"""The study with a pretrained encoder: its examples, and their blocks of features."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from discrel.adaptation import ArtOnly
from discrel.datasets import Corpus, Pool
from discrel.datasets.corpus import LABEL_BLIND
from discrel.datasets.short_examples import short_mined
from discrel.encoders.encoder import Encoder, load_encoder
from discrel.encoders.features import at_mask, connective_scores, principal_components, span_means
from discrel.encoders.pooling import HiddenStates, hidden_states
from discrel.encoders.tuning import tune
from discrel.encoders.tuning_task import TuningTask
from discrel.evaluation.engine import Experiment, Outcome
from discrel.evaluation.scores import metric_rows, result_rows
from discrel.evaluation.splits import draw, rows_of
from discrel.models import MaxEnt, Probe
from discrel.models.matrices import Rows
from discrel.parallel import spread
from discrel.profiles import Profile
from discrel.studies.later_methods import filters, with_controls

FROZEN, SPANS, WORDS, LARGER = "frozen", "spans", "connective scores", "larger"


class EncodedExamples:
    """Natural and mined examples as an encoder reads them. `blocks` has the natural examples' features.

    The rows `held_out` are those outside the corpus's own training split, if it has one. With
    `training_only`, they are never read. `encoder` and `encoded` default to the profile's.
    """

    def __init__(
        self,
        corpus: Corpus,
        pool: Pool,
        profile: Profile,
        seed: int,
        encoder: str = "default",
        encoded: int = 0,
        *,
        training_only: bool = False,
    ) -> None:
        language, is_blind = corpus.language, corpus.language.study["label_blind"]
        self.seed, self.sample = seed, language.study["draw"]
        self._defaults = language.study["profiles"][profile.name]
        self.encoder = load_encoder(self._defaults["encoder"] if encoder == "default" else encoder)
        variant = LABEL_BLIND if is_blind else corpus.strictest
        natural = corpus.choose(variant).examples().assign(part="natural")
        training = corpus.training_documents(corpus) if corpus.training_documents else natural["doc"]
        is_held_out = ~natural["doc"].isin(training)
        sides = [natural[~is_held_out], natural[is_held_out][: 0 if training_only else None]]
        self.natural = pd.concat(sides, ignore_index=True)
        self.held_out = np.arange(len(sides[0]), len(self.natural))
        mined = short_mined(pool.examples(corpus), encoded or profile.encoded, seed)
        self.mined = corpus.label_blind(mined) if is_blind else mined
        self._natural = self._encode_natural(self.encoder)
        self._mined = hidden_states(self.mined, self.encoder)
        self.blocks = {FROZEN: at_mask(self._natural, self.encoder.used), SPANS: span_means(self._natural)}
        if self.encoder.has_head:
            self.blocks[WORDS] = connective_scores(self._natural, self.encoder, language)

    def add_larger(self, name: str = "default") -> None:
        """Add the frozen vectors of a second encoder, unless it is "none" or the profile names none."""
        name = self._defaults["larger"] if name == "default" else name
        if name != "none":
            larger = load_encoder(name)
            self.blocks[LARGER] = at_mask(self._encode_natural(larger), larger.used)

    def tune(self, tasks: Mapping[str, tuple[TuningTask, float]]) -> pd.DataFrame:
        """Add a block for each task and learning rate. Returns how well the tasks were learnt."""

        def tuned(name: str) -> Any:
            task, rate = tasks[name]
            return tune(self.encoder, task, self._mined, self._natural, rate, self.seed)

        rows = []
        for name, result in zip(tasks, spread(tuned, list(tasks), "Tuning", threads=True), strict=True):
            self.blocks[name] = result.vectors
            last = result.hits[-len(result.hits) // 5 :]
            learnt = {"mined examples": len(result.hits), "right in the last fifth (%)": 100 * last.mean()}
            rows.append(metric_rows(name, learnt))
        return pd.concat(rows, ignore_index=True)

    def components(self) -> tuple[Any, pd.DataFrame]:
        """The frozen vectors along the mined ones' main axes, with the examples of both kinds."""
        examples = pd.concat([self.natural, self.mined], ignore_index=True)
        vectors = np.vstack([self.blocks[FROZEN], at_mask(self._mined, self.encoder.used)])
        return principal_components(vectors, rows_of(examples, "train")), examples

    def filtered_tasks(self, column: str, known: Rows, size: int) -> dict[str, TuningTask]:
        """What each filter, and its control, leaves of `size` mined rows. They see the natural `known`."""
        X, examples = self.components()
        experiment, mined = Experiment(X, examples), rows_of(examples, "train")[:size]
        natural, artificial = experiment.natural(known), experiment.artificial(mined)
        chosen, targets = filters(ArtOnly(component_model()), self.seed), examples[column].to_numpy()
        del chosen["confidence"]
        chosen = with_controls(chosen, self.seed)
        kept = [each.select(natural, artificial) for each in chosen.values()]
        tasks = (TuningTask(each.rows - mined[0], targets[each.rows], each.weights) for each in kept)
        return dict(zip(chosen, tasks, strict=True))

    def in_sample_proportions(self, predictions: pd.DataFrame) -> pd.DataFrame:
        """Each run's largest random draw of held-out examples in the proportions of Sporleder's sample."""
        if not len(self.held_out):
            return predictions
        tested = self.natural.iloc[self.held_out]
        scale = (tested["relation"].value_counts() / pd.Series(self.sample)).min()
        counts = {relation: round(count * scale) for relation, count in self.sample.items()}
        drawn = (
            own[own["id"].isin(tested["id"].iloc[draw(tested, counts, [self.seed, run, 3])])]
            for run, own in predictions.groupby("repeat")
        )
        return pd.concat(drawn, ignore_index=True)

    def _encode_natural(self, encoder: Encoder) -> list[HiddenStates]:
        # Apart, so that the trials and the test share the states of the training documents.
        sides = self.natural.drop(self.held_out), self.natural.iloc[self.held_out]
        return [each for side in sides if len(side) for each in hidden_states(side, encoder)]


def component_model() -> MaxEnt:
    """The components' total variance is one, far less than that of counts, so the penalty is lighter."""
    return MaxEnt(0.3)


def probes(candidates: Iterable[Sequence[str]], known: Iterable[str]) -> dict[str, Probe]:
    """A named probe for each list of blocks that are all `known`."""
    return {" + ".join(each): Probe(dict.fromkeys(each, 1.0)) for each in candidates if {*each} <= {*known}}


def chosen_shares(outcome: Outcome, parameter: str = "blocks") -> pd.DataFrame:
    """The percentage of the outer folds in which each candidate was chosen. `metric` names the system."""
    trials = outcome.trials.dropna(subset=parameter)
    groups = trials.groupby(["system", trials[parameter].map(" + ".join)], sort=False)["chosen"]
    return result_rows(
        {"system": blocks, "metric": system, "value": 100 * chosen.mean()}
        for (system, blocks), chosen in groups
    )
