"""Which of a user's annotated examples count, and what is said of the others."""

from pathlib import Path

import pandas as pd
import pytest

from discrel import DiscrelError, read_examples
from discrel.datasets import own
from discrel.languages import get_language

FAULTS = Path(__file__).parent / "data" / "faults"


def pairs(rights, relations="result"):
    return pd.DataFrame({"left": "The tide was out.", "right": rights, "relation": relations})


def english_corpus(natural, mapping=None, **options):
    return own.own_corpus(get_language("en"), natural, mapping, **options).choose()


@pytest.mark.parametrize(
    ("name", "relations", "warning"),
    [
        ("missing-label.csv", ["result", "explanation", "contrast"], "2 rows with no label, such as 'na'"),
        ("class-label.parquet", ["result", "contrast", "explanation"], "1 rows with no label"),
        ("several-labels.csv", ["result", "explanation", "result"], "1 rows with several labels"),
    ],
)
def test_a_row_without_exactly_one_label_is_left_out(name, relations, warning, caplog):
    assert list(read_examples(FAULTS / name)["relation"]) == relations
    assert f"{name}: Left out {warning}" in caplog.text


def test_other_ways_to_write_no_label_or_several():
    unfit = ["NaN", "#N/A", "NULL", "[]", "a|b", "a; b", "a, b", "a/b", '["a", "b"]', 'c("a", "b")', "[0, 2]"]
    fit = ["a", "b", "none", "cause+belief", "cause/effect", "reason (weak, implicit)"]
    examples = read_examples(pairs("We left.", [*unfit, *fit, '["a"]']))
    assert list(examples["relation"]) == [*fit, "a"]


def test_an_unknown_type_says_nothing():
    examples = read_examples(FAULTS / "type-unknown.rels", variant="implicit")
    assert list(examples["relation"]) == ["result", "evidence"]


def test_a_corpus_leaves_out_explicit_examples_unless_they_are_asked_for(caplog):
    table = pairs(["But the boats sailed.", "The boats lay on the sand."])
    assert len(read_examples(table)) == len(english_corpus(table).choose("annotated").examples()) == 2
    assert not caplog.text
    for variant in (None, "label-blind"):
        examples = english_corpus(table).choose(variant).examples()
        assert list(examples["right"]) == ["The boats lay on the sand"]
    assert "Left out 1 of 2 examples as explicit" in caplog.text


def test_each_warning_is_logged_once_however_often_the_corpus_is_read(caplog):
    rights = ["We walked.", "we walked", "We ran.", "We sat.", "We lay.", "We slept."]
    corpus = english_corpus(pairs(rights, ["causal-cause"] * 3 + ["joint-other"] * 2 + ["list"]), "rst-dt")
    corpus.examples()
    assert own.remarks(corpus.choose("annotated")) == [
        message.split(": ", 1)[1] for message in caplog.messages
    ]
    assert caplog.text.count("The mapping drops 5 examples: causal-cause 3, joint-other 2.") == 1
    assert caplog.text.count("may also reverse cause and effect") == 1


def test_blank_rows_are_refused_unless_the_sheet_is_partly_filled(caplog):
    table = pairs(["We walked.", "We ran.", "We sat."], ["result", None, " "])
    with pytest.raises(DiscrelError, match="row 2: relation is empty"):
        english_corpus(table).examples()
    assert list(english_corpus(table, skip_blank=True).examples()["right"]) == ["We walked"]
    assert "2 of 3 rows have no relation yet" in caplog.text
    assert list(own.unlabelled_pairs(table)["right"]) == ["We ran.", "We sat."]
    assert english_corpus(table[1:], skip_blank=True).examples().empty


def test_a_question_is_recorded_before_its_mark_is_dropped(tmp_path):
    table = pairs("We walked.", ["result"] * 3).assign(left=["Why?", '"Who came?" ', "Why? No idea."])
    assert list(english_corpus(table).examples()["left_is_question"]) == [True, True, False]
    asking = (FAULTS / "type-unknown.rels").read_text().replace("twice .", "twice ?")
    (tmp_path / "a.rels").write_text(asking)
    assert list(english_corpus(tmp_path / "a.rels").examples()["left_is_question"]) == [True, False]


def test_repeated_pairs_are_counted(caplog):
    rights = ["We walked.", "we  walked", "We walked 2 miles.", "We walked 3 miles.", "But we sat."]
    corpus = english_corpus(pairs(rights))
    corpus.examples()
    corpus.choose("annotated").examples()
    assert "1 of 4 examples repeat an earlier pair" in caplog.text
    assert caplog.text.count("repeat an earlier pair") == 1


def test_a_test_pair_is_not_also_trained_on(caplog):
    table = pairs(["We walked.", "We ran.", "we walked"]).assign(split=["train", "train", "test"])
    examples = english_corpus(table, official_split=True).examples()
    assert examples[["right", "held_out"]].to_numpy().tolist() == [["We ran", False], ["We walked", True]]
    assert "Left out 1 training examples whose pair is also in the test set" in caplog.text


def test_examples_in_another_language_get_a_warning(caplog):
    english_corpus(FAULTS / "french.tsv").examples()
    assert "french.tsv: The text seems to be in French, but the language is set to English" in caplog.text


def test_a_data_frame_is_read_as_its_file_is(tmp_path):
    table = pairs(["We walked.", "NA"], ["Result", "contrast"]).assign(
        doc=[7, 8], inter_sentential=[True, None]
    )
    table.to_csv(tmp_path / "a.csv", index=False)
    pd.testing.assert_frame_equal(read_examples(table), read_examples(tmp_path / "a.csv"))
    with pytest.raises(DiscrelError, match="The DataFrame: no column relation"):
        read_examples(table.drop(columns="relation"))
    with pytest.raises(DiscrelError, match="The DataFrame, row 2: the span right is empty"):
        read_examples(table.assign(right=["We walked.", None]))


def test_a_folder_of_tables_is_one_table(tmp_path):
    pairs(["We walked."]).assign(doc="beach").to_csv(tmp_path / "a.csv", index=False)
    pairs(["We ran."]).to_parquet(tmp_path / "b.parquet")
    examples = read_examples(tmp_path)
    assert examples[["right", "doc"]].to_numpy().tolist() == [
        ["We walked.", "beach"],
        ["We ran.", "example-2"],
    ]


def test_other_alphabets_are_not_taken_for_masks():
    rights = ["Файл_номер_один готов.", "文件_名_称", "__ ___ _"]
    assert list(read_examples(pairs(rights))["right"]) == rights[:2]
