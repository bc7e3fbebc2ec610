"""Every pair of running text is accounted for, as written and in its place. The texts are model-written."""

import random
import textwrap
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import balanced_accuracy_score, f1_score
from toy_model import CUES, toy_model

from discrel import DiscrelError
from discrel.classifier.labelling import Tally, labelled_batches
from discrel.classifier.pair_reader import PairReader, implicit_examples
from discrel.classifier.pairs import as_examples

MODEL = toy_model()
SENTENCES = [
    "It rained on the café’s terrace all through the long afternoon.",
    "However, Dr. Moss would not come in from the cold.",
    "“Was it a gale?”",
    "The 3.5 km walk — in œdipal gloom — left us wet.",
    "And it was bread that we bought (two loaves).",
    "Then it struck noon 😀 in the tower.",
    "So many people paid the tax!",
]


def random_text(seed):
    """Return a text in some layout, and its paragraphs as lists of sentences."""
    rng = random.Random(seed)
    paragraphs = [rng.choices(SENTENCES, k=rng.randint(1, 6)) for _ in range(6)]
    width = rng.choice([60, 72, 10_000])
    blocks = [textwrap.fill(rng.choice([" ", "  "]).join(sentences), width) for sentences in paragraphs]
    text = rng.choice(["", "\n\n", "  "]) + rng.choice(["\n\n", "\n \n\n"]).join(blocks) + "\n"
    return text.replace("\n", rng.choice(["\n", "\r\n", "\r"])), paragraphs


def assert_slices_are_spans(text, labelled):
    for row in labelled.itertuples():
        assert text[row.left_start : row.left_end] == row.left
        assert text[row.right_start : row.right_end] == row.right


def unwrapped(labelled):
    rows = labelled[["paragraph", "left", "right"]].itertuples(index=False)
    return [(paragraph, " ".join(left.split()), " ".join(right.split())) for paragraph, left, right in rows]


@pytest.mark.parametrize("seed", range(9))
def test_every_adjacent_pair_has_a_row_whose_offsets_give_its_text(discrel, seed):
    text, paragraphs = random_text(seed)
    encoding, option = [("utf-8", ""), ("utf-8-sig", ""), ("utf-16", "--encoding utf-16")][seed % 3]
    Path("text.txt").write_bytes(text.encode(encoding))
    MODEL.save("model")
    assert discrel(f"predict model text.txt {option} --out out.parquet")[0] == 0
    labelled = pd.read_parquet("out.parquet")

    expected = []
    for number, sentences in enumerate(paragraphs, start=1):
        expected += [(number, left, right) for left, right in pairwise(sentences)]
    assert unwrapped(labelled) == expected
    assert_slices_are_spans(text, labelled)
    np.testing.assert_allclose(labelled.filter(regex="^p_").sum(axis="columns"), 1)
    pd.testing.assert_frame_equal(
        labelled.loc[:, "paragraph":], MODEL.predict_text(text).loc[:, "paragraph":]
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_paragraph_that_is_cut_for_its_length_loses_no_pair(monkeypatch, seed):
    monkeypatch.setattr("discrel.text.paragraphs.LONGEST_PARAGRAPH", 300)
    sentences = random.Random(seed).choices(SENTENCES, k=60)
    text = textwrap.fill(" ".join(sentences), 60).replace("\n", "\r\n")
    labelled = MODEL.predict_text(text)
    assert unwrapped(labelled) == [(1, left, right) for left, right in pairwise(sentences)]
    assert_slices_are_spans(text, labelled)
    assert "skipped" not in set(labelled["kind"])


def test_text_whose_tags_were_removed_has_no_offsets():
    labelled = MODEL.predict_text("It <b>rained</b>. We got wet.\n\nIt snowed. We felt cold.")
    assert list(labelled["left"]) == ["It rained.", "It snowed."]
    assert list(labelled["left_start"].isna()) == [True, False]


def test_a_word_that_a_line_break_parts_is_rejoined_for_the_model():
    row = MODEL.predict_text("It rained all day. We stayed in and baked some bre-\nad for the week.").iloc[0]
    assert ("bre-\nad" in row["right"], row["predicted"]) == (True, "continuation")


def test_several_strings_are_several_documents():
    texts = ["It rained. We got wet.", "Nothing follows.", "It snowed. We felt cold. We left."]
    labelled = MODEL.predict_text(iter(texts))
    assert list(labelled["doc"]) == [0, 2, 2]
    assert list(labelled["predicted"][:2]) == ["result", "contrast"]
    assert list(MODEL.predict_text([])) == list(MODEL.predict_text("")) == list(labelled)


@pytest.mark.parametrize(
    "text", [Path("a.txt"), b"It rained.", ["It rained.", None], pd.DataFrame({"a": [1]})]
)
def test_what_is_no_text_is_refused(text):
    with pytest.raises(DiscrelError, match="must be a string"):
        MODEL.predict_text(text)


def test_a_pairs_label_depends_on_no_other_row():
    rights = [*SENTENCES, "___ __", "...", "and it was wet", "x " * 3_000]
    pairs = pd.DataFrame({"doc": "one", "left": "It rained", "right": rights}, index=[7] * len(rights))
    alone = pd.concat([MODEL.predict(pairs[row : row + 1]) for row in range(len(pairs))])
    pd.testing.assert_frame_equal(MODEL.predict(pairs), alone)
    pd.testing.assert_frame_equal(MODEL.predict(pairs[::-1])[::-1], alone)
    assert alone["kind"].value_counts().to_dict() == {"implicit": 4, "explicit": 4, "skipped": 3}


def test_labelling_again_keeps_the_earlier_columns():
    once = MODEL.predict_text("It rained. But we left.")
    thrice = MODEL.predict(MODEL.predict(once))
    assert list(thrice.filter(like="kind")) == ["earlier_earlier_kind", "earlier_kind", "kind"]


def test_a_question_is_recorded_before_its_mark_goes():
    lefts = ["Was it wet?", "« Pleut-il ? »", "Really?!", "“Why?” he asked.", "It was wet."]
    examples = as_examples(pd.DataFrame({"left": lefts, "right": "It was."}))
    assert list(examples["left_is_question"]) == [True, True, True, False, False]


def test_training_gets_only_the_usable_implicit_pairs(tmp_path, caplog):
    (tmp_path / "a.txt").write_text("It rained. But we left. We got wet.")
    (tmp_path / "b.csv").write_text(
        "left,right\nIt snowed.,We felt cold.\n___ __,_ ___\nWe ate,and we left.\n"
    )
    examples = pd.concat(implicit_examples([tmp_path], MODEL.language))
    assert list(examples["right"]) == ["We got wet", "We felt cold"]
    assert "Left out 1 unlabelled pairs" in caplog.text


def test_text_is_labelled_before_the_rest_of_it_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr("discrel.classifier.pair_reader.BATCH", 5)
    (tmp_path / "a.txt").write_bytes(b"It rained. We got wet.\n\n" * 20_000 + b"\xff")
    reader = PairReader([tmp_path / "a.txt"], MODEL.language)
    batches = labelled_batches(MODEL, reader.batches(), Tally("given"))
    assert list(next(batches).pairs["predicted"]) == ["result"] * 5


def annotated_pairs():
    """Return 120 pairs in 12 documents, in each of which the model is right at a rate of its own."""
    rng = np.random.default_rng(0)
    called = rng.choice(list(CUES), 120)
    is_right = rng.random(120) < np.repeat(np.linspace(0, 1, 12), 10)
    return pd.DataFrame(
        {
            "doc": np.repeat(np.arange(12), 10),
            "left": [f"It was {'o' * number}." for number in range(1, 121)],
            "right": [f"A {CUES[name]} one." for name in called],
            "relation": np.where(is_right, called, rng.choice(list(CUES), 120)),
        }
    )


def test_evaluate_agrees_with_scikit_learn_and_has_intervals_over_documents():
    pairs = annotated_pairs()
    predicted = MODEL.predict(pairs)["predicted"]
    rows = MODEL.evaluate(pairs).query("relation == 'all'").set_index("metric")
    assert rows["value"]["f1"] == pytest.approx(100 * f1_score(pairs["relation"], predicted, average="macro"))
    recall = balanced_accuracy_score(pairs["relation"], predicted)
    assert rows["value"]["macro recall"] == pytest.approx(100 * recall)

    # For documents of one size, the jackknife is the t interval of their accuracies.
    by_document = 100 * (predicted == pairs["relation"]).groupby(pairs["doc"]).mean()
    expected = stats.ttest_1samp(by_document, 0).confidence_interval()
    assert tuple(rows.loc["accuracy", ["low", "high"]]) == pytest.approx(tuple(expected))
    for without_documents in (pairs.drop(columns="doc"), pairs.assign(doc="one")):
        assert expected.low < MODEL.evaluate(without_documents)["low"][0] < rows["value"]["accuracy"]


def test_evaluate_says_what_it_leaves_out(caplog):
    rights = ["We got wet.", "We felt cold.", "...", "We left."]
    pairs = pd.DataFrame(
        {"left": "It rained.", "right": rights, "relation": ["Result", "joke", "result", None]}
    )
    assert tuple(MODEL.evaluate(pairs).loc[0, ["value", "n"]]) == (100, 1)
    assert "lacks their labels: joke 1" in caplog.text
    assert "skipped: 1 pairs" in caplog.text
    with pytest.raises(DiscrelError, match=r"No pair can be scored.*joke 1"):
        MODEL.evaluate(pairs[1:])
    with pytest.raises(DiscrelError, match="no column relation"):
        MODEL.evaluate(pairs[["left", "right"]])
