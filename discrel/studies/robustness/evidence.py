"""Each claim's deciding rows under a `Setup`, in the order of the claim's parts."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

from discrel.adaptation import ArtOnly, FilteredSelection, LinInt, NatOnly, RandomSelection, catalogue
from discrel.evaluation import above_chance, drop, evaluate, result_rows
from discrel.evaluation.gains import BASELINE, LEVEL, holm_winners
from discrel.evaluation.scores import f1_difference
from discrel.studies import braud_denis, feature_selection, filtered_selection, shifts
from discrel.studies.robustness.setup import BOOSTEXTER, MAXENT, NAIVE_BAYES, Setup

Parts = list[pd.DataFrame]


def _learnt(setup: Setup) -> Parts:
    return [above_chance(setup.on_artificial(name, ArtOnly), "ArtOnly") for name in (BOOSTEXTER, NAIVE_BAYES)]


def _falls(setup: Setup) -> Parts:
    made = {
        name: setup.sporleder(name, {"ArtOnly": ArtOnly(setup.model(name)[0])})
        for name in (BOOSTEXTER, NAIVE_BAYES)
    }
    return [drop(setup.on_artificial(name, ArtOnly), setup.scores(made[name]), "ArtOnly") for name in made]


def _manual_beats_automatic(setup: Setup) -> Parts:
    model, _ = setup.model(BOOSTEXTER)
    made = setup.sporleder(BOOSTEXTER, {"NatOnly": NatOnly(model), "ArtOnly": ArtOnly(model)})
    return [setup.difference(made, "NatOnly", "ArtOnly")]


def _rates(setup: Setup, name: str, *pairs: tuple[int, int]) -> Parts:
    model, _ = setup.model(name)
    systems = {str(rate): RandomSelection(model, rate / 100, setup.seed) for pair in pairs for rate in pair}
    made = setup.sporleder(name, systems)
    return [setup.difference(made, *map(str, pair)) for pair in pairs]


def _told_apart(setup: Setup) -> Parts:
    (model, X), examples = setup.model(BOOSTEXTER), setup.examples
    folds = filtered_selection.origin_folds(setup.splitter().split(examples), examples, setup.seed)
    made = evaluate({"judge": model}, X, shifts.origin_as_label(examples), folds).predictions
    return [above_chance(setup.scores(made), "judge")]


def _filtering(setup: Setup) -> Parts:
    model, _ = setup.model(BOOSTEXTER)
    others = {"random": RandomSelection(model, 1.0, setup.seed), "manual only": NatOnly(model)}
    made = setup.sporleder(BOOSTEXTER, others | {"filtered": FilteredSelection(model, seed=setup.seed)})
    return [setup.difference(made, "filtered", other) for other in others]


def _picks(runs: feature_selection.SelectionRuns) -> Parts:
    return [row for _, row in feature_selection.feature_summary("", runs.selectors).groupby(level=0)]


def _lexical_picks(setup: Setup) -> Parts:
    *_, lexical, shifting = _picks(setup.greedy())
    unmatched = replace(setup, position="as mined") if setup.position == "matched" else setup
    excess = _picks(unmatched.greedy(is_control=True))[-1]["value"].item() - shifting["value"].item()
    return [lexical, shifting, result_rows([{"value": excess}])]


def _art_only_falls(setup: Setup) -> Parts:
    made = setup.braud_denis("NatOnly", "ArtOnly").predictions
    fall = drop(setup.on_artificial(MAXENT, ArtOnly), setup.scores(made), "ArtOnly")
    return [fall, setup.difference(made, "NatOnly", "ArtOnly")]


def _shares_shift(setup: Setup) -> Parts:
    rows = shifts.compare_origins(setup.examples, 100 * setup.examples[["inter_sentential"]])
    gaps = rows[rows["system"] == shifts.GAP]
    return [gaps[gaps["relation"] == name] for name in ("continuation", "explanation", "contrast", "result")]


def _lead(setup: Setup, first: str, second: str) -> pd.DataFrame:
    made = setup.braud_denis(first, second, is_slow=first.startswith(("Union", "NatW"))).predictions
    return setup.difference(made, first, second)


def _winners(setup: Setup) -> Parts:
    made = setup.braud_denis(BASELINE, *catalogue.COMBINATIONS, is_slow=True).predictions
    if not setup.is_calibrated:
        return [holm_winners(made, catalogue.COMBINATIONS)]
    gains = pd.concat(setup.difference(made, name, BASELINE) for name in catalogue.COMBINATIONS)
    t = stats.t(made["doc"].nunique() - 1)
    errors = ((gains["high"] - gains["value"]) / t.ppf(0.975)).clip(lower=1e-12)
    is_significant = multipletests(2 * t.sf(gains["value"].abs() / errors), LEVEL, "holm")[0]
    return [result_rows([{"value": (is_significant & (gains["value"] > 0)).sum(), "n": len(gains)}])]


def _mixes(setup: Setup) -> Parts:
    outcome = setup.braud_denis("NatW", "LinInt", is_slow=True)
    return [braud_denis.mixing_ratio(outcome, name) for name in ("NatW", "LinInt")]


def _relations(setup: Setup) -> Parts:
    model, X = setup.model(MAXENT)
    systems = {"more": LinInt(model, 0.8), "less": LinInt(model, 0.1)}
    made = evaluate(systems, X, setup.examples, setup.splitter()).predictions
    up, down = (f1_difference(made, *pair, interval=setup.interval) for pair in (systems, reversed(systems)))
    expected = {"contrast": up, "continuation": up, "result": down, "explanation": down}
    return [rows[rows["relation"] == name] for name, rows in expected.items()]


_EVIDENCE: dict[str, Callable[[Setup], Parts]] = {
    "S1": _learnt,
    "S2": _falls,
    "S3": _manual_beats_automatic,
    "S4": lambda setup: _rates(setup, NAIVE_BAYES, (160, 0), (300, 160)),
    "S5": lambda setup: _rates(setup, BOOSTEXTER, (0, 300)),
    "S6": _told_apart,
    "S7": _filtering,
    "S8": lambda setup: [setup.greedy().gain(setup.score, setup.interval)],
    "S9": lambda setup: [setup.greedy().overfit(setup.interval), *_picks(setup.greedy())[:2]],
    "S10": _lexical_picks,
    "B1": _art_only_falls,
    "B2": _shares_shift,
    "B3": lambda setup: [_lead(setup, "Union", "ArtOnly")],
    "B4": _winners,
    "B5": _mixes,
    "B6": lambda setup: [_lead(setup, f"{name}+selec", name) for name in ("ArtOnly", "Union", "NatW")],
    "B7": lambda setup: [_lead(setup, "AddPred+selec", BASELINE)],
    "B8": _relations,
}


def evidence(claim: str, setup: Setup) -> Parts:
    return _EVIDENCE[claim](setup)
