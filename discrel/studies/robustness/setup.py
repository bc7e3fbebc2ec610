"""The data, models and folds of the papers' experiments, with each of our choices as a field."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml

from discrel.adaptation import catalogue
from discrel.adaptation.random_selection import take_uniform
from discrel.datasets import Corpus, Pool
from discrel.datasets.study import with_artificial
from discrel.evaluation import (
    DevelopmentSplits,
    Fold,
    NaturalFolds,
    Outcome,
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
from discrel.studies import feature_selection, sporleder
from discrel.studies.robustness.position import matched, scarce_pool
from discrel.studies.sampling import shuffled_rows

CHOICES, TOP_UP = yaml.safe_load(Path(__file__).with_name("choices.yml").read_bytes()).values()
BOOSTEXTER, NAIVE_BAYES, MAXENT = "BoosTexter", "Naive Bayes", "MaxEnt"


@dataclass(frozen=True)
class Setup:
    """With its defaults, it gives the figures of the claims' own chapters."""

    corpus: Corpus
    pool: Pool
    profile: Profile
    seed: int
    rounds: int
    ngram: int
    is_calibrated: bool = False
    position: str = "as mined"
    unseen: str = "skip"
    unmined: str = ""
    variant: str = "default"
    is_capped: bool = True
    solver: str = "preconditioned"
    score: str = ACCURACY
    few_searches: bool = False
    """The searches that refit on the whole pool take a quarter of the draws."""

    @property
    def interval(self) -> Interval:
        return calibrated if self.is_calibrated else planned

    @cached_property
    def examples(self) -> pd.DataFrame:
        corpus = self.corpus.choose(self.variant)
        mined = self.pool.examples(corpus)
        if self.position == "matched" and (top_up := TOP_UP.get(corpus.language.code)):
            more = scarce_pool(self.pool, **top_up).examples(corpus)
            mined = pd.concat([mined, more]).drop_duplicates("id", ignore_index=True)
        if self.unmined:
            mined = mined[mined["connective"] != self.unmined]
        return with_artificial(corpus.examples(), mined, self.seed)

    @cached_property
    def whole(self) -> pd.DataFrame:
        return sporleder.whole_pool(self.examples)

    @cached_property
    def _models(self) -> dict[str, tuple[Any, Any]]:
        return {}

    def model(self, name: str) -> tuple[Any, Any]:
        """A classifier, and its features of the examples."""
        if name not in self._models:
            seen = (
                self.examples.assign(inter_sentential=False) if self.position == "hidden" else self.examples
            )
            if name == BOOSTEXTER:
                X = sporleder.encoded_features(seen, self.corpus.language, self.ngram)
                self._models[name] = BoosTexter(self.rounds, self.ngram), X
            elif name == NAIVE_BAYES:
                self._models[name] = WordPairNB(unseen=self.unseen), word_pair_features(seen)
            else:
                X, _ = indicator_matrix(braud_denis_features(seen, self.corpus.language))
                self._models[name] = MaxEnt(solver=self.solver), X
        return self._models[name]

    def splitter(self, repeats: int | None = None) -> NaturalFolds:
        study = self.corpus.language.study
        drawn = study["draw"] if self.is_capped else None
        return NaturalFolds(
            drawn, study["folds"], repeats or self.profile.repeats, grouped=True, seed=self.seed
        )

    def folds(self, splitter: Any, examples: pd.DataFrame) -> Any:
        """The splitter or, where positions are matched, its folds with fewer artificial rows."""
        if self.position != "matched":
            return splitter
        mined = rows_of(examples, "train")
        natural = ((fold, np.setdiff1d(fold.train, mined)) for fold in splitter.split(examples))
        folds = [
            fold._replace(train=np.r_[own, matched(examples, mined, own, self.seed)]) for fold, own in natural
        ]
        return without_leaks(folds, examples)

    def matching(self) -> pd.DataFrame:
        """For each relation: the inter-sentential shares of both origins, and the mined rows that match."""
        examples = self.whole[["id", "relation", "inter_sentential"]]
        natural, mined = rows_of(self.whole, "natural"), rows_of(self.whole, "train")
        sets = {"annotated": natural, "mined": mined, "matched": matched(examples, mined, natural, self.seed)}
        return pd.concat(
            metric_rows(
                name, {"examples": len(own), "between sentences": 100 * own.mean()}, relation=relation
            )
            for name, rows in sets.items()
            for relation, own in examples.iloc[rows].groupby("relation")["inter_sentential"]
        )

    def on_artificial(self, name: str, method: Any) -> pd.DataFrame:
        """The scores of a method on held-out artificial examples, which are matched like its own."""
        (model, X), examples = self.model(name), self.examples
        folds = artificial_test(examples)
        if self.position == "matched":
            natural, held_out = rows_of(examples, "natural"), examples["part"].isin(["dev", "test", "spare"])
            train, test = (
                matched(examples, rows, natural, self.seed)
                for rows in (rows_of(examples, "train"), np.flatnonzero(held_out))
            )
            counts, relations = (
                examples["relation"].iloc[test].value_counts(),
                examples["relation"].to_numpy(),
            )
            test = shuffled_rows(examples, test, self.seed, 1)
            folds = [Fold(0, 0, train, take_uniform(test, relations, len(counts) * counts.min()))]
            folds = without_leaks(folds, examples)
        return self.scores(evaluate({method.__name__: method(model)}, X, examples, folds).predictions)

    def sporleder(self, name: str, systems: Mapping[str, Any]) -> pd.DataFrame:
        """The predictions of systems on the features of the classifier `name`, with the whole pool."""
        folds = self.folds(self.splitter(), self.whole)
        return evaluate(systems, self.model(name)[1], self.whole, folds).predictions

    def braud_denis(self, *names: str, is_slow: bool = False) -> Outcome:
        model, X = self.model(MAXENT)
        systems = {name: catalogue.systems(model, self.seed)[name] for name in names}
        splitter = self.splitter(max(self.profile.repeats // 4, 1) if is_slow and self.few_searches else None)
        grids = catalogue.grids_for(systems, catalogue.GRIDS[self.profile.repeated_grid])
        return evaluate(systems, X, self.examples, self.folds(splitter, self.examples), grids)

    def greedy(self, *, is_control: bool = False) -> feature_selection.SelectionRuns:
        """The control has no natural examples whose positions it could match."""
        runs, sample = min(5, self.profile.repeats), self.corpus.language.study["draw"]
        if is_control:
            splits = DevelopmentSplits(sample, runs=runs, grouped=False, seed=self.seed)
            table = feature_selection.automatic_development(self.examples)
            return feature_selection.select_features(*self.model(BOOSTEXTER), table, splits)
        splits = DevelopmentSplits(
            sample, runs=max(runs, self.profile.repeats // 2), grouped=True, seed=self.seed
        )
        return feature_selection.select_features(
            *self.model(BOOSTEXTER), self.whole, self.folds(splits, self.whole)
        )

    def scores(self, predictions: pd.DataFrame) -> pd.DataFrame:
        return scores(predictions, [], interval=self.interval)

    def difference(self, predictions: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
        return difference(predictions, first, second, score=self.score, interval=self.interval)
