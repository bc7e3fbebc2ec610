"""Each claim's deciding rows under a `Setup`, in the order of the claim's parts."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

from discrel.adaptation import ArtOnly, FilteredSelection, LinInt, NatOnly, RandomSelection
from discrel.adaptation.catalogue import COMBINATIONS
from discrel.evaluation import above_chance, drop, evaluate, result_rows
from discrel.evaluation.gains import BASELINE, LEVEL, holm_winners
from discrel.evaluation.scores import f1_difference
from discrel.studies import braud_denis, feature_selection, filtered_selection, shifts
from discrel.studies.robustness.setup import Learner, Setup

Parts = list[pd.DataFrame]


def evidence(claim: str, setup: Setup) -> Parts:
    """Return the row that decides each part of one of the papers' claims."""
    return _EVIDENCE[claim](setup)


def _relations_are_learnt(setup: Setup) -> Parts:
    learners = [setup.boostexter, setup.naive_bayes]
    return [above_chance(setup.on_artificial(learner), "ArtOnly") for learner in learners]


def _models_fall_on_manual(setup: Setup) -> Parts:
    falls = []
    for learner in (setup.boostexter, setup.naive_bayes):
        on_natural = setup.scores(setup.sporleder(learner, {"ArtOnly": ArtOnly(learner.model)}))
        falls.append(drop(setup.on_artificial(learner), on_natural, "ArtOnly"))
    return falls


def _manual_beats_automatic(setup: Setup) -> Parts:
    model = setup.boostexter.model
    predictions = setup.sporleder(setup.boostexter, {"NatOnly": NatOnly(model), "ArtOnly": ArtOnly(model)})
    return [setup.difference(predictions, "NatOnly", "ArtOnly")]


def _at_rates(setup: Setup, learner: Learner, *rates: int) -> pd.DataFrame:
    """Test the learner with random artificial examples added. A system is named after its percentage."""
    systems = {f"{rate}%": RandomSelection(learner.model, rate / 100, setup.seed) for rate in rates}
    return setup.sporleder(learner, systems)


def _naive_bayes_gains_and_levels_off(setup: Setup) -> Parts:
    predictions = _at_rates(setup, setup.naive_bayes, 0, 160, 300)
    return [setup.difference(predictions, "160%", "0%"), setup.difference(predictions, "300%", "160%")]


def _boostexter_is_hurt(setup: Setup) -> Parts:
    predictions = _at_rates(setup, setup.boostexter, 0, 300)
    return [setup.difference(predictions, "0%", "300%")]


def _origins_are_told_apart(setup: Setup) -> Parts:
    model, X = setup.boostexter
    halves = setup.splitter().split(setup.examples)
    folds = filtered_selection.origin_folds(halves, setup.examples, setup.seed)
    predictions = evaluate({"judge": model}, X, shifts.origin_as_label(setup.examples), folds).predictions
    return [above_chance(setup.scores(predictions), "judge")]


def _filtering_does_not_help(setup: Setup) -> Parts:
    model = setup.boostexter.model
    systems = {
        "random": RandomSelection(model, 1.0, setup.seed),
        "manual only": NatOnly(model),
        "filtered": FilteredSelection(model, seed=setup.seed),
    }
    predictions = setup.sporleder(setup.boostexter, systems)
    return [setup.difference(predictions, "filtered", other) for other in ("random", "manual only")]


def _selection_does_not_help(setup: Setup) -> Parts:
    return [setup.greedy().gain(setup.score, setup.interval)]


def _summary_row(runs: feature_selection.SelectionRuns, metric: str) -> pd.DataFrame:
    summary = feature_selection.feature_summary("greedy", runs.selectors)
    return summary[summary["metric"] == metric]


def _selection_overfits(setup: Setup) -> Parts:
    runs = setup.greedy()
    size, overlap = _summary_row(runs, feature_selection.SIZE), _summary_row(runs, feature_selection.OVERLAP)
    return [runs.overfit(setup.interval), size, overlap]


def _selection_picks_lexical_features(setup: Setup) -> Parts:
    runs = setup.greedy()
    # The control has no natural examples to match, so it takes the pool as it was mined.
    unmatched = replace(setup, position="as mined") if setup.position == "matched" else setup
    shifting = _summary_row(runs, feature_selection.SHIFTING_PICKS)
    shifting_in_control = _summary_row(unmatched.greedy_control(), feature_selection.SHIFTING_PICKS)
    excess = shifting_in_control["value"].item() - shifting["value"].item()
    return [_summary_row(runs, feature_selection.LEXICAL_RUNS), shifting, result_rows([{"value": excess}])]


def _art_only_falls(setup: Setup) -> Parts:
    predictions = setup.braud_denis("NatOnly", "ArtOnly").predictions
    fall = drop(setup.on_artificial(setup.maxent), setup.scores(predictions), "ArtOnly")
    return [fall, setup.difference(predictions, "NatOnly", "ArtOnly")]


def _shares_shift(setup: Setup) -> Parts:
    rows = shifts.compare_origins(setup.examples, 100 * setup.examples[["inter_sentential"]])
    gaps = rows[rows["system"] == shifts.GAP]
    return [gaps[gaps["relation"] == name] for name in ("continuation", "explanation", "contrast", "result")]


def _lead(setup: Setup, first: str, second: str, *, is_slow: bool = False) -> pd.DataFrame:
    predictions = setup.braud_denis(first, second, is_slow=is_slow).predictions
    return setup.difference(predictions, first, second)


def _union_is_like_art_only(setup: Setup) -> Parts:
    return [_lead(setup, "Union", "ArtOnly", is_slow=True)]


def _no_combination_wins(setup: Setup) -> Parts:
    predictions = setup.braud_denis(BASELINE, *COMBINATIONS, is_slow=True).predictions
    if not setup.is_calibrated:
        return [holm_winners(predictions, COMBINATIONS)]
    # The calibrated interval is Student's, so its margin gives back the standard error and a p-value.
    gains = pd.concat(setup.difference(predictions, name, BASELINE) for name in COMBINATIONS)
    student = stats.t(predictions["doc"].nunique() - 1)
    errors = ((gains["high"] - gains["value"]) / student.ppf(0.975)).clip(lower=1e-12)
    p_values = 2 * student.sf(gains["value"].abs() / errors)
    is_significant, *_ = multipletests(p_values, LEVEL, "holm")
    winners = (is_significant & (gains["value"] > 0)).sum()
    return [result_rows([{"value": winners, "n": len(gains)}])]


def _mixes_favour_natural_data(setup: Setup) -> Parts:
    outcome = setup.braud_denis("NatW", "LinInt", is_slow=True)
    return [braud_denis.mixing_ratio(outcome, name) for name in ("NatW", "LinInt")]


def _confidence_selection_helps(setup: Setup) -> Parts:
    return [
        _lead(setup, "ArtOnly+selec", "ArtOnly"),
        _lead(setup, "Union+selec", "Union", is_slow=True),
        _lead(setup, "NatW+selec", "NatW", is_slow=True),
    ]


def _best_system_beats_the_baseline(setup: Setup) -> Parts:
    return [_lead(setup, "AddPred+selec", BASELINE)]


def _two_relations_gain_and_two_lose(setup: Setup) -> Parts:
    model, X = setup.maxent
    systems = {"more": LinInt(model, 0.8), "less": LinInt(model, 0.1)}
    predictions = evaluate(systems, X, setup.examples, setup.splitter()).predictions
    gains = f1_difference(predictions, "more", "less", interval=setup.interval)
    losses = f1_difference(predictions, "less", "more", interval=setup.interval)
    expected = {"contrast": gains, "continuation": gains, "result": losses, "explanation": losses}
    return [rows[rows["relation"] == relation] for relation, rows in expected.items()]


_SPORLEDER: dict[str, Callable[[Setup], Parts]] = {
    "S1": _relations_are_learnt,
    "S2": _models_fall_on_manual,
    "S3": _manual_beats_automatic,
    "S4": _naive_bayes_gains_and_levels_off,
    "S5": _boostexter_is_hurt,
    "S6": _origins_are_told_apart,
    "S7": _filtering_does_not_help,
    "S8": _selection_does_not_help,
    "S9": _selection_overfits,
    "S10": _selection_picks_lexical_features,
}
_BRAUD_DENIS: dict[str, Callable[[Setup], Parts]] = {
    "B1": _art_only_falls,
    "B2": _shares_shift,
    "B3": _union_is_like_art_only,
    "B4": _no_combination_wins,
    "B5": _mixes_favour_natural_data,
    "B6": _confidence_selection_helps,
    "B7": _best_system_beats_the_baseline,
    "B8": _two_relations_gain_and_two_lose,
}
_EVIDENCE = _SPORLEDER | _BRAUD_DENIS
# The claims that are decided in each language.
CLAIMS_IN = {"en": list(_SPORLEDER), "fr": list(_BRAUD_DENIS)}
