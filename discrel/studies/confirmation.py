"""Our own predictions, on a corpus that played no part in any choice, and the gain pooled over corpora."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.meta_analysis import combine_effects

from discrel.adaptation import ArtOnly, catalogue
from discrel.datasets import choose_data
from discrel.datasets.study import with_artificial
from discrel.evaluation import Fold, calibrated, difference, evaluate, result_rows, rows_of, without_leaks
from discrel.evaluation.scores import MACRO_RECALL
from discrel.languages import Language
from discrel.models import MaxEnt
from discrel.profiles import PROFILES
from discrel.studies.sampling import shuffled
from discrel.studies.sporleder import whole_pool

COMBINED, CONTROL = "AddPred+selec", "AddPred+selec, shuffled labels"
# The source of the test's own genre, and the one of another.
GENRES = "europarl", "wikipedia-en"


def fresh_examples(
    language: Language | str, profile: str, seed: int, corpus: str = "discogem"
) -> pd.DataFrame:
    """The corpus, with what the study's usual pool has for it. No example shows its position."""
    usual, pool = choose_data(language, profile)
    fresh, _ = choose_data(language, profile, corpus=corpus)
    natural, mined = fresh.examples(), pool.examples(usual)
    examples = with_artificial(natural, fresh.apart(fresh, mined) if fresh.apart else mined, seed)
    examples = whole_pool(examples[examples["relation"] != "summary"].reset_index(drop=True))
    return examples.assign(inter_sentential=False)


def best_combination(X: Any, examples: pd.DataFrame, folds: Any, profile: str, seed: int) -> pd.DataFrame:
    """The predictions of NatOnly, of Braud and Denis's best system, and of its control."""
    real, controls = (catalogue.systems(MaxEnt(), seed, shuffled=each) for each in (False, True))
    systems = {"NatOnly": real["NatOnly"], COMBINED: real[COMBINED], CONTROL: controls[COMBINED]}
    grids = catalogue.grids_for(systems, catalogue.GRIDS[PROFILES[profile].repeated_grid])
    return evaluate(systems, X, examples, folds, grids).predictions


def lead(predictions: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    return difference(predictions, first, second, score=MACRO_RECALL, interval=calibrated)


def by_source(
    X: Any, examples: pd.DataFrame, sources: Sequence[str], tested: Any, repeats: int, seed: int
) -> tuple[pd.DataFrame, int]:
    """ArtOnly's predictions for the rows `tested`, from as many of each relation from each source.

    Returns that training size too.
    """
    mined = examples[["id", "source", "relation"]].reset_index(drop=True).iloc[rows_of(examples, "train")]
    most = pd.crosstab(mined["relation"], mined["source"])[list(sources)].min(axis="columns")

    def drawn(source: str, repeat: int) -> Fold:
        own = shuffled(mined[mined["source"] == source], seed, repeat)
        is_kept = own.groupby("relation").cumcount() < own["relation"].map(most)
        return Fold(repeat, 0, np.sort(own.index[is_kept]), np.flatnonzero(tested))

    made = []
    for source in sources:
        folds = without_leaks([drawn(source, repeat) for repeat in range(repeats)], examples)
        made.append(evaluate({source: ArtOnly(MaxEnt())}, X, examples, folds))
    return pd.concat(each.predictions for each in made), int(most.sum())


def pooled_gain(by_corpus: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Each corpus's one row, and their means weighted by precision. The corpora must share no text."""
    rows = pd.concat(row.assign(system=name) for name, row in by_corpus.items())
    errors = ((rows["high"] - rows["low"]) / (2 * stats.norm.ppf(0.975))).clip(lower=1e-6)
    found = combine_effects(rows["value"].to_numpy(), errors.to_numpy() ** 2, method_re="iterated")
    normal = found.conf_int(use_t=False)
    # Corpora that agree by luck would give a scale below 1, and an interval narrower than the ordinary one.
    variance = found.var_eff_w_re * max(found.scale_hksj_re, 1)
    margin = stats.t.ppf(0.975, len(rows) - 1) * np.sqrt(variance)
    means = {
        "pooled": (found.mean_effect_re, *normal[1]),
        "pooled, one common gain": (found.mean_effect_fe, *normal[0]),
        "pooled, Hartung and Knapp's interval": (
            found.mean_effect_re,
            found.mean_effect_re - margin,
            found.mean_effect_re + margin,
        ),
    }
    pooled = result_rows(
        {
            "system": name,
            "metric": "difference",
            "value": value,
            "low": low,
            "high": high,
            "n": rows["n"].sum(),
        }
        for name, (value, low, high) in means.items()
    )
    return pd.concat([rows, pooled], ignore_index=True)
