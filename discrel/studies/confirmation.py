"""Our own predictions, on a corpus that played no part in any choice, and the gain pooled over corpora."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import stats
from statsmodels.stats.meta_analysis import combine_effects

from discrel.adaptation import ArtOnly, catalogue
from discrel.datasets import choose_data
from discrel.datasets.study import with_artificial
from discrel.evaluation import (
    Fold,
    calibrated,
    difference,
    evaluate,
    rows_of,
    without_leaks,
)
from discrel.evaluation.intervals import Estimate
from discrel.evaluation.scores import MACRO_RECALL, metric_rows
from discrel.evaluation.splits import Folds
from discrel.languages import Language
from discrel.models import MaxEnt
from discrel.profiles import PROFILES
from discrel.protocols import FeatureTable
from discrel.studies.sampling import shuffled
from discrel.studies.sporleder import whole_pool

COMBINED, CONTROL = "AddPred+selec", "AddPred+selec, shuffled labels"
# The source of the test's own genre, and the one of another.
GENRES = "europarl", "wikipedia-en"


def fresh_examples(
    language: Language | str, profile: str, seed: int, corpus: str = "discogem"
) -> pd.DataFrame:
    """Return the corpus with the usual pool's examples from other documents. None shows its position."""
    usual, pool = choose_data(language, profile)
    fresh, _ = choose_data(language, profile, corpus=corpus)
    mined = pool.examples(usual)
    if fresh.apart:
        mined = fresh.apart(fresh, mined)
    examples = with_artificial(fresh.examples(), mined, seed)
    examples = examples[examples["relation"] != "summary"].reset_index(drop=True)
    return whole_pool(examples).assign(inter_sentential=False)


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


def pooled_gain(by_corpus: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Return each corpus's one row, and their mean weighted by precision. The corpora must share no text."""
    gains = pd.concat(row.assign(system=name) for name, row in by_corpus.items())
    errors = ((gains["high"] - gains["low"]) / (2 * stats.norm.ppf(0.975))).clip(lower=1e-6)
    analysis = combine_effects(gains["value"].to_numpy(), errors.to_numpy() ** 2, method_re="iterated")
    fixed_effect_interval, random_effects_interval, *_ = analysis.conf_int(use_t=False)
    mean = analysis.mean_effect_re

    # Corpora that agree by luck would give a scale below 1, and an interval narrower than the ordinary one.
    variance = analysis.var_eff_w_re * max(analysis.scale_hksj_re, 1)
    margin = stats.t.ppf(0.975, len(gains) - 1) * np.sqrt(variance)

    estimates = {
        "pooled": Estimate(mean, *random_effects_interval),
        "pooled, one common gain": Estimate(analysis.mean_effect_fe, *fixed_effect_interval),
        "pooled, Hartung and Knapp's interval": Estimate(mean, mean - margin, mean + margin),
    }
    n = gains["n"].sum()
    pooled = [metric_rows(name, {"difference": estimate}, n=n) for name, estimate in estimates.items()]
    return pd.concat([gains, *pooled], ignore_index=True)
