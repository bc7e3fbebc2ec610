"""The experiments on the seven relations, on synthetic vectors whose signal is known."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score, recall_score

pytest.importorskip("torch")
pytestmark = pytest.mark.extended

from discrel.datasets.running_text import SEVEN  # noqa: E402
from discrel.encoders.cloze import CLOZE as GUESSES  # noqa: E402
from discrel.models.linear import FEATURES, block_table  # noqa: E402
from discrel.studies.coverage.gains import extra_gain, f1_gains  # noqa: E402
from discrel.studies.coverage.study import SevenStudy  # noqa: E402
from discrel.studies.coverage.systems import CLOZE, MINED, SHUFFLED  # noqa: E402

PAIRS, MINED_PER_RELATION, REPEATS = 1600, 300, 3


@pytest.fixture(scope="module")
def study():
    """The vectors show every relation, but the guesses say "detail" for "example" and know nothing of it."""
    rng = np.random.default_rng(0)
    relations = np.concatenate([rng.choice([*SEVEN, "other"], PAIRS), np.repeat(SEVEN, MINED_PER_RELATION)])
    rows = np.arange(len(relations))
    examples = pd.DataFrame({"id": rows.astype(str), "doc": (rows // 40).astype(str), "relation": relations})
    examples["origin"] = np.where(rows < PAIRS, "natural", "artificial")

    def noisy(labels):
        return 3 * (labels[:, None] == np.array(SEVEN)) + rng.normal(size=(len(labels), len(SEVEN)))

    guesses = pd.DataFrame(noisy(np.where(relations == "example", "detail", relations)), columns=SEVEN)
    guesses["example"] = guesses["contrast"]
    features = np.hstack([noisy(relations), rng.normal(size=(len(rows), 10))])
    return SevenStudy(examples, block_table({FEATURES: features, **dict.fromkeys(GUESSES, guesses)}))


@pytest.fixture(scope="module")
def compared(study):
    return study.compared(REPEATS)


def test_a_gain_on_the_relation_that_the_guesses_lack_is_found(compared):
    assert f1_gains(compared).query("relation == 'all'")["low"].item() > 0
    assert extra_gain(compared, "example")["low"].item() > 0
    assert extra_gain(compared, "result")["high"].item() < 0


def test_shuffled_labels_gain_nothing(study, compared):
    both = pd.concat([compared, study.run(SHUFFLED, REPEATS)])
    assert f1_gains(both, SHUFFLED, CLOZE).query("relation == 'all'")["low"].item() < 0
    assert f1_gains(both, MINED, SHUFFLED).query("relation == 'all'")["low"].item() > 0


@pytest.mark.parametrize(("in_recall", "measure"), [(False, f1_score), (True, recall_score)])
def test_the_extra_gain_is_scikit_learns(compared, in_recall, measure):
    labels = ["example", *sorted(set(SEVEN) - {"example"})]
    method, control = (
        100 * measure(tests["relation"], tests["predicted"], labels=labels, average=None)
        for tests in (compared[compared["system"] == name] for name in (MINED, CLOZE))
    )
    gains = method - control
    found = extra_gain(compared, "example", in_recall=in_recall)["value"].item()
    assert found == pytest.approx(gains[0] - gains[1:].mean())


def test_every_pair_of_the_seven_is_tested_once_in_each_repeat(study, compared):
    expected = study.examples.query("origin == 'natural' and relation != 'other'")["id"]
    for _, tests in compared.groupby(["system", "repeat"]):
        assert sorted(tests["id"]) == sorted(expected)


def test_no_label_of_the_corpus_reaches_a_system(study, compared):
    examples = study.examples.copy()
    is_tested = (examples["origin"] == "natural") & (examples["relation"] != "other")
    examples.loc[is_tested, "relation"] = np.random.default_rng(1).choice(SEVEN, is_tested.sum())
    relabelled = SevenStudy(examples, study.blocks).compared(REPEATS)
    assert list(relabelled["predicted"]) == list(compared["predicted"])


def test_pairs_of_other_relations_serve_as_unlabelled_ones(study, compared):
    blocks = study.blocks.copy()
    blocks.loc[study.examples["relation"] == "other", FEATURES] = 50.0
    assert list(SevenStudy(study.examples, blocks).compared(REPEATS)["predicted"]) != list(
        compared["predicted"]
    )


def test_mined_samples_overlap_only_if_they_must(study):
    shares = study.samples(REPEATS)
    assert sorted(np.concatenate(shares)) == list(range(PAIRS, len(study.examples)))
    for small, share, large in zip(
        study.samples(REPEATS, 50), shares, study.samples(REPEATS, 200), strict=True
    ):
        assert set(small) < set(share) < set(large)
        assert study.examples["relation"][large].value_counts().tolist() == [200] * len(SEVEN)
