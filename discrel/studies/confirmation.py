"""Our own predictions, on a corpus that played no part in any choice."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.adaptation import ArtOnly, NatOnly, catalogue
from discrel.datasets import choose_data
from discrel.datasets.study import with_artificial
from discrel.evaluation import (
    Fold,
    above_chance,
    calibrated,
    difference,
    evaluate,
    rows_of,
    scores,
    without_leaks,
)
from discrel.evaluation.macro_f1 import MACRO_F1, macro_f1_difference
from discrel.evaluation.scores import ACCURACY, MACRO_RECALL
from discrel.evaluation.splits import Folds
from discrel.features import braud_denis_features, sporleder_features
from discrel.languages import Language
from discrel.models import BoosTexter, MaxEnt, indicator_matrix
from discrel.models.boostexter import encode
from discrel.profiles import PROFILES
from discrel.protocols import FeatureTable
from discrel.studies.sampling import shuffled
from discrel.studies.sporleder import whole_pool

COMBINED, CONTROL = "AddPred+selec", "AddPred+selec, shuffled labels"
# The source of the test's own genre, and the one of another.
GENRES = "europarl", "wikipedia-en"
# Each classifier's two systems: that of the annotated examples, and that of the mined ones.
RIVALS = {"MaxEnt": ("NatOnly", "ArtOnly"), "BoosTexter": ("BoosTexter, annotated", "BoosTexter, mined")}
# The scores in which each prediction is decided again.
OTHER_SCORES = ACCURACY, MACRO_F1


class Features(NamedTuple):
    """The same examples as each paper describes them: for MaxEnt, and for BoosTexter."""

    braud_denis: FeatureTable
    sporleder: FeatureTable


def fresh_examples(
    language: Language | str, profile: str, seed: int, corpus: str = "discogem"
) -> pd.DataFrame:
    """Return the corpus with the usual pool's examples from other documents."""
    usual, pool = choose_data(language, profile)
    fresh, _ = choose_data(language, profile, corpus=corpus)
    mined = pool.examples(usual)
    if fresh.apart:
        mined = fresh.apart(fresh, mined)
    examples = with_artificial(fresh.examples(), mined, seed)
    examples = examples[examples["relation"] != "summary"].reset_index(drop=True)
    return whole_pool(examples)


def without_position(examples: pd.DataFrame) -> pd.DataFrame:
    """Hide which examples join two sentences."""
    return examples.assign(inter_sentential=False)


def papers_features(examples: pd.DataFrame, language: Language, ngram: int) -> Features:
    """Return both papers' features, encoded once for all fits."""

    def described(features: Callable[[pd.DataFrame, Language], pd.DataFrame]) -> pd.DataFrame:
        # Each origin apart, so that the cache has the pool's features whichever corpus stands beside it.
        parts = [features(rows, language) for _, rows in examples.groupby("origin")]
        return pd.concat(parts).loc[examples.index]

    matrix, _ = indicator_matrix(described(braud_denis_features))
    return Features(matrix, encode(described(sporleder_features).dropna(axis="columns", how="all"), ngram))


def each_kind_alone(
    features: Features, examples: pd.DataFrame, folds: Folds, boostexter: BoosTexter
) -> pd.DataFrame:
    """Return the predictions of all the `RIVALS`."""
    learners = {"MaxEnt": (MaxEnt(), features.braud_denis), "BoosTexter": (boostexter, features.sporleder)}
    predictions = []
    for name, (classifier, X) in learners.items():
        annotated, mined = RIVALS[name]
        systems = {annotated: NatOnly(classifier), mined: ArtOnly(classifier)}  # type: ignore[arg-type]
        predictions.append(evaluate(systems, X, examples, folds).predictions)
    return pd.concat(predictions, ignore_index=True)


def best_combination(
    X: FeatureTable, examples: pd.DataFrame, folds: Folds, profile: str, seed: int
) -> pd.DataFrame:
    """Return the predictions of NatOnly, of Braud and Denis's best system, and of its control."""
    real = catalogue.systems(MaxEnt(), seed)
    controls = catalogue.systems(MaxEnt(), seed, shuffled=True)
    systems = {"NatOnly": real["NatOnly"], COMBINED: real[COMBINED], CONTROL: controls[COMBINED]}
    grids = catalogue.grids_for(systems, catalogue.GRIDS[PROFILES[profile].repeated_grid])
    return evaluate(systems, X, examples, folds, grids).predictions


def lead(predictions: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    """Return the difference that decides a prediction of ours: in macro recall, and calibrated."""
    return difference(predictions, first, second, score=MACRO_RECALL, interval=calibrated)


def lead_in(score: str, predictions: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    """Return the same difference in one of the `OTHER_SCORES`."""
    if score == MACRO_F1:
        return macro_f1_difference(predictions, first, second, interval=calibrated)
    return difference(predictions, first, second, score=score, interval=calibrated)


def lead_over_guessing(score: str, predictions: pd.DataFrame, system: str) -> pd.DataFrame:
    """Return a system's lead, in one of the `OTHER_SCORES`, over naming every relation equally often."""
    tests = predictions[predictions["system"] == system]
    rows = scores(tests, ["f1"], interval=calibrated).query("relation == 'all'")
    if score == ACCURACY:
        return above_chance(rows, system)
    # A guess's precision is the relation's share, and its recall is one over the number of relations.
    precisions = tests["relation"].value_counts(normalize=True)
    recall = 1 / len(precisions)
    guessing = 100 * (2 * precisions * recall / (precisions + recall)).mean()
    rows["value"] = rows["value"].mask(rows["metric"] == "chance", guessing)
    return above_chance(rows, system, "f1")


def by_source(
    X: FeatureTable,
    examples: pd.DataFrame,
    sources: Sequence[str],
    is_tested: NDArray[np.bool_],
    repeats: int,
    seed: int,
) -> tuple[pd.DataFrame, int]:
    """Test ArtOnly after training on each source alone, with as many of each relation from every source.

    Returns the predictions, in which a system is named after its source, and the size of a training set.
    """
    mined = examples[["id", "source", "relation"]].reset_index(drop=True).iloc[rows_of(examples, "train")]
    per_relation = pd.crosstab(mined["relation"], mined["source"])[list(sources)].min(axis="columns")
    predictions = []
    for source in sources:
        folds = []
        for repeat in range(repeats):
            supply = shuffled(mined[mined["source"] == source], seed, repeat)
            is_drawn = supply.groupby("relation").cumcount() < supply["relation"].map(per_relation)
            folds.append(Fold(repeat, 0, np.sort(supply.index[is_drawn]), np.flatnonzero(is_tested)))
        outcome = evaluate({source: ArtOnly(MaxEnt())}, X, examples, without_leaks(folds, examples))
        predictions.append(outcome.predictions)
    return pd.concat(predictions), int(per_relation.sum())
