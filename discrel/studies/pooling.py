"""One gain on several corpora: their weighted mean, and the one corpus that the paper's claim is about."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.meta_analysis import combine_effects

from discrel.evaluation import difference, planned
from discrel.evaluation.intervals import Estimate
from discrel.evaluation.scores import ACCURACY, metric_rows
from discrel.studies.confirmation import COMBINED, lead_in


def gain_in_accuracy(predictions: pd.DataFrame) -> pd.DataFrame:
    """Return the gain of AddPred+selec in the paper's score, under each interval. The first decides B7."""
    by_interval = {
        "planned interval": difference(predictions, COMBINED, "NatOnly", interval=planned),
        "calibrated interval": lead_in(ACCURACY, predictions, COMBINED, "NatOnly"),
    }
    return pd.concat(row.assign(system=name) for name, row in by_interval.items())


def pooled_gain(by_corpus: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Return each corpus's one row, their mean weighted by precision, and each one's weight in percent.

    The corpora must share no text.
    """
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
    weights = gains.assign(metric="weight", value=100 * analysis.weights_rel_re, low=np.nan, high=np.nan)
    return pd.concat([gains, *pooled, weights], ignore_index=True)
