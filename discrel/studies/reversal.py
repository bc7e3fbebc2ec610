"""Why the mined pool beats a few hundred annotated examples on DiscoGeM, and loses to them on GUM.

The comparison is made again on GUM's text, in settings that come closer to DiscoGeM's one step at a time.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from discrel.datasets import Corpus
from discrel.datasets.study import POSITIONS
from discrel.evaluation import Folds, calibrated
from discrel.evaluation.intervals import Estimate
from discrel.evaluation.scores import mean_ratio, metric_rows, paired_hits
from discrel.languages import Language
from discrel.models import BoosTexter
from discrel.protocols import Floats
from discrel.studies.confirmation import each_kind_alone, lead, papers_features, without_position

POSITION_SHOWN = "GUM, position shown"
POSITION_HIDDEN = "GUM, position hidden"
BETWEEN_SENTENCES = "GUM, between sentences"
GUM_LABELS = "shared pairs, GUM's labels"
GDTB_LABELS = "shared pairs, GDTB's labels"
GDTB = "GDTB, between sentences"

# The setting before each step, and the one after it.
STEPS = {
    "hiding the position": (POSITION_SHOWN, POSITION_HIDDEN),
    "then keeping the pairs between sentences": (POSITION_HIDDEN, BETWEEN_SENTENCES),
    "both steps on position": (POSITION_SHOWN, BETWEEN_SENTENCES),
    "GDTB's labels on the same pairs": (GUM_LABELS, GDTB_LABELS),
    "GDTB's own pairs and labels": (BETWEEN_SENTENCES, GDTB),
}
_PAIR = ["doc", "left", "right"]


def both_layers(gum: Corpus, mined: pd.DataFrame) -> pd.DataFrame:
    """Put GUM's examples, GDTB's and the mined ones in one table, where `layer` tells the first two apart.

    Only the mined examples' relations are kept. As in DiscoGeM, no example has a place in its paragraph.
    """
    layers = [gum.examples().assign(layer="GUM"), gum.choose("gdtb").examples().assign(layer="GDTB")]
    natural = pd.concat(layers).assign(part="natural")
    natural = natural[natural["relation"].isin(mined["relation"])]
    return pd.concat([natural, mined], ignore_index=True).assign(**dict.fromkeys(POSITIONS, np.nan))


def shared_pairs(examples: pd.DataFrame) -> pd.DataFrame:
    """List the pairs of sentences that each layer labels exactly once, with each one's `row` and `relation`.

    Those columns end in `_gum` and `_gdtb`.
    """
    between = examples[examples["inter_sentential"]].reset_index(names="row")
    gum, gdtb = (
        between.loc[between["layer"] == layer, [*_PAIR, "row", "relation"]].drop_duplicates(_PAIR, keep=False)
        for layer in ("GUM", "GDTB")
    )
    return gum.merge(gdtb, on=_PAIR, suffixes=("_gum", "_gdtb"))


def natural_rows(examples: pd.DataFrame) -> dict[str, pd.Index]:
    """Return the natural rows that each setting trains and tests on."""
    is_gum, is_gdtb = examples["layer"] == "GUM", examples["layer"] == "GDTB"
    is_between = examples["inter_sentential"]
    shared = shared_pairs(examples)
    return {
        POSITION_SHOWN: examples.index[is_gum],
        POSITION_HIDDEN: examples.index[is_gum],
        BETWEEN_SENTENCES: examples.index[is_gum & is_between],
        GUM_LABELS: pd.Index(shared["row_gum"]),
        GDTB_LABELS: pd.Index(shared["row_gdtb"]),
        GDTB: examples.index[is_gdtb & is_between],
    }


def predict_settings(
    examples: pd.DataFrame, language: Language, folds: Folds, boostexter: BoosTexter
) -> dict[str, pd.DataFrame]:
    """Return the predictions of `each_kind_alone` in each setting of the table that `both_layers` gives."""
    shown = papers_features(examples, language, boostexter.ngram)
    hidden = papers_features(without_position(examples), language, boostexter.ngram)
    predictions = {}
    for setting, rows in natural_rows(examples).items():
        # The other rows stay in the table, so that the settings share its features and its mined models.
        is_left_out = (examples["origin"] == "natural") & ~examples.index.isin(rows)
        chosen = examples.assign(part=examples["part"].mask(is_left_out, "spare"))
        features = shown if setting == POSITION_SHOWN else hidden
        predictions[setting] = each_kind_alone(features, chosen, folds, boostexter)
    return predictions


def changes_in_lead(
    by_setting: Mapping[str, pd.DataFrame], fresh: pd.DataFrame, first: str, second: str
) -> pd.DataFrame:
    """Give the change in one system's lead over another at each step, and on to the `fresh` predictions."""
    changes = {
        step: paired_change(by_setting[before], by_setting[after], first, second)
        for step, (before, after) in STEPS.items()
    }

    def estimate(predictions: pd.DataFrame) -> Estimate:
        return Estimate(*lead(predictions, first, second)[["value", "low", "high"]].iloc[0])

    # DiscoGeM shares no text with GUM, so these two are not paired.
    changes["from GUM between sentences to DiscoGeM"] = estimate(fresh).minus(
        estimate(by_setting[BETWEEN_SENTENCES])
    )
    changes["from GDTB to DiscoGeM"] = estimate(fresh).minus(estimate(by_setting[GDTB]))
    return pd.concat(metric_rows(step, {"difference": change}) for step, change in changes.items())


def paired_change(before: pd.DataFrame, after: pd.DataFrame, first: str, second: str) -> Estimate:
    """Return the lead in macro recall of `first` over `second` in `after`, minus that in `before`.

    The two may differ in their examples, labels and folds. They are paired by document and by repeat, since
    the calibrated interval leaves each of those out of both at once.
    """
    sides = {"before": before, "after": after}
    tests = pd.concat(
        [paired_hits(predictions, first, second).assign(side=side) for side, predictions in sides.items()],
        ignore_index=True,
    )
    points = tests["first"].astype(int) - tests["second"].astype(int)
    ratios: list[pd.Series] = []
    for side, predictions in sides.items():
        for relation in predictions["relation"].unique():
            is_counted = (tests["side"] == side) & (tests["relation"] == relation)
            ratios += [points * is_counted, is_counted]
    columns_before = 2 * before["relation"].nunique()

    def after_minus_before(sums: Floats) -> Floats:
        return mean_ratio(sums[:, columns_before:]) - mean_ratio(sums[:, :columns_before])

    return calibrated(pd.DataFrame(np.column_stack(ratios), dtype=float), tests, after_minus_before)
