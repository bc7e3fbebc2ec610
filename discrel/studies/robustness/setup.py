"""The data, models and folds of the papers' experiments, with each of our choices as a field."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd
import yaml

from discrel.adaptation import ArtOnly, catalogue
from discrel.adaptation.random_selection import take_uniform
from discrel.datasets import Corpus, Pool
from discrel.datasets.study import with_artificial
from discrel.evaluation import (
    DevelopmentSplits,
    Fold,
    NaturalFolds,
    Outcome,
    SharedFits,
    artificial_test,
    calibrated,
    difference,
    evaluate,
    planned,
    rows_of,
    scores,
    without_leaks,
)
from discrel.evaluation.intervals import Interval
from discrel.evaluation.scores import ACCURACY, metric_rows
from discrel.features import braud_denis_features, word_pair_features
from discrel.models import BoosTexter, MaxEnt, WordPairNB, indicator_matrix
from discrel.profiles import Profile
from discrel.protocols import Classifier, FeatureTable
from discrel.studies import feature_selection, sporleder
from discrel.studies.robustness.position import matched, scarce_pool
from discrel.studies.sampling import shuffled_rows

_SETTINGS = yaml.safe_load(Path(__file__).with_name("choices.yml").read_bytes())
CHOICES, TOP_UP = _SETTINGS["choices"], _SETTINGS["top_up"]
# Sporleder's runs of feature selection.
GREEDY_RUNS = 5

Splits = TypeVar("Splits", NaturalFolds, DevelopmentSplits)


class Learner(NamedTuple):
    """A classifier, and its features of a setup's examples."""

    model: Classifier
    X: FeatureTable


@dataclass(frozen=True)
class Setup:
    """The papers' experiments under some choices. The defaults give the figures of the claims' chapters."""

    corpus: Corpus
    pool: Pool
    profile: Profile
    seed: int
    rounds: int
    ngram: int
    is_calibrated: bool = False
    position: str = "as mined"
    """Or "matched", or "hidden"."""
    unseen: str = "skip"
    """What Naive Bayes does with a word pair that it never saw."""
    unmined: str | None = None
    """A connective whose examples leave the pool."""
    variant: str | None = None
    """The natural examples, if not the corpus's usual ones."""
    is_capped: bool = True
    """Whether the natural examples are drawn in the paper's numbers, or all taken."""
    solver: str = "preconditioned"
    score: str = ACCURACY
    few_searches: bool = False
    """Whether the searches that refit on the whole pool take only a quarter of the draws."""

    @property
    def interval(self) -> Interval:
        """Return the interval that decides."""
        return calibrated if self.is_calibrated else planned

    @cached_property
    def examples(self) -> pd.DataFrame:
        """Return both kinds of example, with part of the pool held out."""
        corpus = self.corpus.choose(self.variant)
        mined = self.pool.examples(corpus)
        if self.position == "matched" and corpus.language.code in TOP_UP:
            more = scarce_pool(self.pool, **TOP_UP[corpus.language.code]).examples(corpus)
            mined = pd.concat([mined, more]).drop_duplicates("id", ignore_index=True)
        if self.unmined is not None:
            mined = mined[mined["connective"] != self.unmined]
        return with_artificial(corpus.examples(), mined, self.seed)

    @cached_property
    def whole(self) -> pd.DataFrame:
        """Return the same rows, with all the pool for training."""
        return sporleder.whole_pool(self.examples)

    @cached_property
    def boostexter(self) -> Learner:
        """Return Sporleder's main classifier, with her features."""
        X = sporleder.encoded_features(self._as_seen(), self.corpus.language, self.ngram)
        return Learner(BoosTexter(self.rounds, self.ngram), X)

    @cached_property
    def naive_bayes(self) -> Learner:
        """Return Sporleder's classifier of word pairs."""
        return Learner(WordPairNB(unseen=self.unseen), word_pair_features(self._as_seen()))

    @cached_property
    def maxent(self) -> Learner:
        """Return Braud and Denis's classifier, with their features."""
        X, _ = indicator_matrix(braud_denis_features(self._as_seen(), self.corpus.language))
        return Learner(MaxEnt(solver=self.solver), X)

    @cached_property
    def _shared(self) -> SharedFits:
        # Several claims test the same selections of the pool.
        return SharedFits()

    def _as_seen(self) -> pd.DataFrame:
        if self.position == "hidden":
            return self.examples.assign(inter_sentential=False)
        return self.examples

    def splitter(self, repeats: int | None = None) -> NaturalFolds:
        """Return the folds that decide the claims, by default with the profile's repeats."""
        study = self.corpus.language.study
        sample = study["draw"] if self.is_capped else None
        return NaturalFolds(
            sample, study["folds"], repeats or self.profile.repeats, grouped=True, seed=self.seed
        )

    def folds(self, splitter: Splits, examples: pd.DataFrame) -> Splits | list[Fold]:
        """Return the splitter or, where positions are matched, its folds with fewer artificial rows."""
        if self.position != "matched":
            return splitter
        mined = rows_of(examples, "train")
        folds = []
        for fold in splitter.split(examples):
            natural = np.setdiff1d(fold.train, mined)
            train = np.concatenate([natural, matched(examples, mined, natural, self.seed)])
            folds.append(fold._replace(train=train))
        return without_leaks(folds, examples)

    def matching(self) -> pd.DataFrame:
        """Return each relation's size and inter-sentential share: annotated, mined, and after matching."""
        natural, mined = rows_of(self.whole, "natural"), rows_of(self.whole, "train")
        sets = {
            "annotated": natural,
            "mined": mined,
            "matched": matched(self.whole, mined, natural, self.seed),
        }
        rows = []
        for name, positions in sets.items():
            for relation, is_between in self.whole.iloc[positions].groupby("relation")["inter_sentential"]:
                values = {"examples": len(is_between), "between sentences": 100 * is_between.mean()}
                rows.append(metric_rows(name, values, relation=relation))
        return pd.concat(rows)

    def on_artificial(self, learner: Learner) -> pd.DataFrame:
        """Score ArtOnly on held-out artificial examples."""
        is_matched = self.position == "matched"
        folds = self._matched_artificial_test() if is_matched else artificial_test(self.examples)
        outcome = evaluate({"ArtOnly": ArtOnly(learner.model)}, learner.X, self.examples, folds)
        return self.scores(outcome.predictions)

    def _matched_artificial_test(self) -> list[Fold]:
        """Return one fold whose two sides are both matched, and whose test is then cut to equal classes."""
        examples = self.examples
        natural = rows_of(examples, "natural")
        held_out = np.flatnonzero(examples["part"].isin(["dev", "test", "spare"]))
        train = matched(examples, rows_of(examples, "train"), natural, self.seed)
        supply = shuffled_rows(examples, matched(examples, held_out, natural, self.seed), self.seed, 1)
        sizes = examples["relation"].iloc[supply].value_counts()
        test = take_uniform(supply, examples["relation"].to_numpy(), len(sizes) * sizes.min())
        return without_leaks([Fold(0, 0, train, test)], examples)

    def sporleder(self, learner: Learner, systems: Mapping[str, Classifier]) -> pd.DataFrame:
        """Test some systems on natural examples, with the learner's features and the whole pool."""
        folds = self.folds(self.splitter(), self.whole)
        return evaluate(systems, learner.X, self.whole, folds).predictions

    def braud_denis(self, *names: str, is_slow: bool = False) -> Outcome:
        """Test some of Braud and Denis's systems. The search `is_slow` if it refits on the whole pool."""
        known = catalogue.systems(self.maxent.model, self.seed)
        systems = {name: known[name] for name in names}
        grids = catalogue.grids_for(systems, catalogue.GRIDS[self.profile.repeated_grid])
        repeats = self.profile.repeats
        if is_slow and self.few_searches:
            repeats = max(repeats // 4, 1)
        folds = self.folds(self.splitter(repeats), self.examples)
        return evaluate(systems, self.maxent.X, self.examples, folds, grids, shared=self._shared)

    def greedy(self) -> feature_selection.SelectionRuns:
        """Select BoosTexter's features on natural examples, in the runs that decide."""
        runs = max(min(GREEDY_RUNS, self.profile.repeats), self.profile.repeats // 2)
        splits = DevelopmentSplits(
            self.corpus.language.study["draw"], runs=runs, grouped=True, seed=self.seed
        )
        model, X = self.boostexter
        return feature_selection.select_features(model, X, self.whole, self.folds(splits, self.whole))

    def greedy_control(self) -> feature_selection.SelectionRuns:
        """Select BoosTexter's features on artificial examples, whose positions are never matched."""
        runs = min(GREEDY_RUNS, self.profile.repeats)
        splits = DevelopmentSplits(
            self.corpus.language.study["draw"], runs=runs, grouped=False, seed=self.seed
        )
        model, X = self.boostexter
        examples = feature_selection.automatic_development(self.examples)
        return feature_selection.select_features(model, X, examples, splits)

    def scores(self, predictions: pd.DataFrame) -> pd.DataFrame:
        """Return each system's accuracy, with this setup's interval."""
        return scores(predictions, [], interval=self.interval)

    def difference(self, predictions: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
        """Return one system's lead over another, in this setup's score and with its interval."""
        return difference(predictions, first, second, score=self.score, interval=self.interval)
