"""The settings on GUM's text, and the change in a lead from one of them to another."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import balanced_accuracy_score

from discrel.studies import reversal
from discrel.studies.reversal import natural_rows, paired_change


def test_the_shared_pairs_are_those_between_sentences_that_each_layer_labels_once():
    examples = pd.DataFrame(
        [
            ("GUM", "both", True, "explanation"),
            ("GUM", "within a sentence", False, "result"),
            ("GUM", "only in GUM", True, "contrast"),
            ("GUM", "twice in GDTB", True, "contrast"),
            ("GDTB", "twice in GDTB", True, "contrast"),
            ("GDTB", "twice in GDTB", True, "result"),
            ("GDTB", "within a sentence", False, "result"),
            ("GDTB", "both", True, "result"),
            (None, "both", True, "result"),
        ],
        columns=["layer", "left", "inter_sentential", "relation"],
    ).assign(doc="d", right="r")
    assert {setting: list(rows) for setting, rows in natural_rows(examples).items()} == {
        reversal.POSITION_SHOWN: [0, 1, 2, 3],
        reversal.POSITION_HIDDEN: [0, 1, 2, 3],
        reversal.BETWEEN_SENTENCES: [0, 2, 3],
        reversal.GUM_LABELS: [0],
        reversal.GDTB_LABELS: [7],
        reversal.GDTB: [4, 5, 7],
    }


def predictions(accuracies, per_document, relations, seed):
    """Two systems that are right at random, on 60 documents in three repeats."""
    rng = np.random.default_rng(seed)
    index = pd.MultiIndex.from_product([range(3), range(60 * per_document)], names=["repeat", "id"])
    tests = index.to_frame(index=False).assign(fold=0, doc=lambda rows: rows["id"] // per_document)
    tests["relation"] = np.tile(rng.integers(relations, size=60 * per_document), 3)
    return pd.concat(
        tests.assign(system=name, predicted=tests["relation"].where(rng.random(len(tests)) < accuracy, -1))
        for name, accuracy in zip(["one", "other"], accuracies, strict=True)
    )


@pytest.mark.filterwarnings("ignore:y_pred contains classes not in y_true")
def test_a_change_in_the_lead_is_found_between_settings_with_other_examples_and_labels():
    before, after = predictions((0.6, 0.4), 8, 4, seed=0), predictions((0.4, 0.5), 5, 3, seed=1)

    def lead(made):
        one, other = (made[made["system"] == name] for name in ("one", "other"))
        recalls = [balanced_accuracy_score(own["relation"], own["predicted"]) for own in (one, other)]
        return 100 * (recalls[0] - recalls[1])

    change = paired_change(before, after, "one", "other")
    assert change.value == pytest.approx(lead(after) - lead(before))
    assert change.low < -30 < change.high < 0


def test_the_changes_interval_is_paired_by_document_and_by_repeat():
    # With one relation and documents of one size, the jackknife has a closed form.
    before, after = predictions((0.6, 0.4), 8, 1, seed=0), predictions((0.5, 0.4), 5, 1, seed=1)

    def changes_by(column):
        leads = []
        for made in (before, after):
            hits = 100 * (made["predicted"] == made["relation"])
            means = hits.groupby([made["system"], made[column]]).mean()
            leads.append(means["one"] - means["other"])
        return leads[1] - leads[0]

    by_doc, by_repeat = changes_by("doc"), changes_by("repeat")
    error = np.sqrt(2 * by_doc.sem() ** 2 + by_repeat.sem() ** 2)
    expected = [by_doc.mean(), *stats.t.interval(0.95, 59, by_doc.mean(), error)]
    assert list(paired_change(before, after, "one", "other")) == pytest.approx(expected)
