"""The comparison of mining, guessing and borrowing, on the sample and its small encoder."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score, f1_score, recall_score

pytest.importorskip("torch")
pytestmark = pytest.mark.extended

from discrel.classifier.ready.measuring import as_written  # noqa: E402
from discrel.datasets.running_text import SEVEN, annotated_pairs  # noqa: E402
from discrel.studies.borrowing import pairs, three_ways  # noqa: E402
from discrel.studies.borrowing.borrowed import among_seven, borrowed_model  # noqa: E402
from discrel.studies.borrowing.three_ways import NO_ANNOTATION, PHRASES, READY  # noqa: E402


@pytest.fixture(scope="module")
def predictions():
    return three_ways.compare("pcc", "sample", most_mined=10, repeats=2, seed=0)


@pytest.mark.parametrize("code", PHRASES)
def test_each_language_has_connectives_for_the_seven(code):
    assert set(PHRASES[code]) == set(SEVEN)


def test_a_corpus_that_marks_no_connectives_loses_the_pairs_that_have_one(monkeypatch):
    rows = annotated_pairs("annodis", "sample").head(3).assign(rel_type="unknown")
    rows.loc[1, "right_as_written"] = "Par conséquent, le cidre sera cher."
    monkeypatch.setattr(pairs, "annotated_pairs", lambda corpus, profile: rows)
    assert pairs.unmarked_pairs("annodis", "sample")["id"].tolist() == rows["id"][[0, 2]].tolist()


def test_among_the_seven_a_ready_model_gives_its_likeliest_relation_but_other():
    model, tests = (
        borrowed_model("de", "sample"),
        annotated_pairs("pcc", "sample").query("relation != 'other'"),
    )
    labelled = model.predict(as_written(tests))
    assert "other" in set(labelled["predicted"]) and set(labelled["kind"]) == {"implicit"}
    likeliest = labelled[[f"p_{name}" for name in SEVEN]].idxmax(axis="columns").str.removeprefix("p_")
    assert among_seven(model, annotated_pairs("pcc", "sample"))["predicted"].tolist() == likeliest.tolist()


def test_no_label_of_the_corpus_reaches_any_system(predictions, monkeypatch):
    rows = annotated_pairs("pcc", "sample")
    renamed = rows.replace({"relation": dict(zip(SEVEN, np.roll(SEVEN, 1).tolist(), strict=True))})
    monkeypatch.setattr(pairs, "annotated_pairs", lambda corpus, profile: renamed)
    changed = three_ways.compare("pcc", "sample", most_mined=10, repeats=2, seed=0)
    assert (changed["relation"] != predictions["relation"]).all()
    pd.testing.assert_frame_equal(changed.drop(columns="relation"), predictions.drop(columns="relation"))


def test_the_leads_and_the_best_system_are_those_of_scikit_learn(predictions):
    def measured(system):
        tests = predictions[predictions["system"] == system]
        labels = tests["relation"], tests["predicted"]
        macro_f1, macro_recall = (score(*labels, average="macro") for score in (f1_score, recall_score))
        return 100 * np.array([macro_f1, accuracy_score(*labels), macro_recall])

    best = three_ways.best_with_no_annotation(three_ways.all_scores(predictions))
    assert best == max(NO_ANNOTATION, key=lambda system: measured(system)[0])
    leads = three_ways.leads(predictions, READY, best)
    np.testing.assert_allclose(leads["value"], measured(READY) - measured(best), atol=1e-9)
