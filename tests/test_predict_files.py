"""What `discrel predict` makes of users' files. Those in `data/faults` are model-written."""

import csv
import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

DATA = Path(__file__).parent / "data"
FAULTS = DATA / "faults"
MODEL = DATA / "format-1.model"
PAIR = "The ferry stayed in port.,A gale had been forecast."


@pytest.fixture
def predict(discrel):
    """Label a file, and return the output's cells as text, and all that was printed."""

    def call(path, options=""):
        status, printed = discrel(f"predict {MODEL} {path} --out out.csv {options}")
        assert status == 0, printed
        return pd.read_csv("out.csv", dtype="str", keep_default_na=False), printed

    return call


def spans(table):
    return table[["left", "right"]].to_numpy().tolist()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("pairs-array.json", "is not JSON Lines, the only JSON that discrel reads. Save it"),
        ("other-header.txt", "no column left, right. The header must name left, right"),
        ("page.html", "is an HTML file. Export its content as plain text"),
    ],
)
def test_a_file_of_another_kind_is_refused_by_name(discrel, name, cause):
    status, printed = discrel(f"predict {MODEL} {FAULTS / name} --out out.csv")
    assert (status, name in printed, cause in printed) == (1, True, True), printed
    assert not Path("out.csv").exists()


def test_a_line_break_tag_ends_a_paragraph(predict):
    out, _ = predict(FAULTS / "line-break-tags.txt")
    assert spans(out) == [
        ["The cast is strong.", "But the script is thin."],
        ["The music is loud.", "The sets are bare."],
    ]


def test_a_folder_is_read_file_by_file(predict):
    out, _ = predict(FAULTS / "tables")
    assert list(out["id"]) == ["1", "2", "3"] * 2
    assert out["right"][0] == "A gale had been forecast."

    shutil.copytree(FAULTS / "tables", "mixed")
    Path("mixed/c.txt").write_text("The road was shut. We took the train.")
    Path("mixed/d.csv").write_text('stars,text\n5,"The soup was hot. The bread was fresh."\n')
    out, _ = predict("mixed")
    assert list(out["right"][6:]) == ["We took the train.", "The bread was fresh."]


def test_a_stray_format_adds_no_row(predict):
    out, _ = predict(FAULTS / "stray-format.xlsx")
    assert len(out) == 1


def test_an_id_keeps_every_digit(predict):
    out, _ = predict(FAULTS / "bigid.parquet")
    assert list(out["tweet_id"]) == ["1234567890123456789", "1234567890123456790", ""]


def test_a_column_with_no_name_is_kept(predict):
    out, _ = predict(FAULTS / "pandas-index.csv")
    assert list(out.iloc[:, 0]) == ["s17", "s42"]


def test_a_number_stays_a_number_and_a_formula_stays_text(predict):
    out, _ = predict(FAULTS / "columns.csv")
    assert list(out["id"]) == ["007", "1e5", "12345678901234567890"]
    assert list(out["score"]) == ["-0.5", "-3", "1.10"]
    assert out["note"][2] == "'=1+1"
    assert list(out["tel"]) == ["'+33 1", "NA", "'@bob"]


def test_a_carriage_return_stays_within_its_cell(predict):
    predict(FAULTS / "carriage-return.csv")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["note"] for row in csv.DictReader(file)] == ["a\rb", "café"]


def test_columns_that_the_model_does_not_need_cannot_stop_it(predict):
    out, _ = predict(FAULTS / "direction.csv")
    assert list(out["direction"]) == ["1>2"]

    record = {"left": "It rained.", "right": "We left.", "source": {"page": 3}, "relation": ["a", "b"]}
    Path("nested.jsonl").write_text(json.dumps(record))
    out, _ = predict("nested.jsonl")
    assert (json.loads(out["source"][0]), json.loads(out["relation"][0])) == ({"page": 3}, ["a", "b"])


def test_a_row_without_words_is_kept_with_no_prediction(predict):
    Path("mixed.csv").write_text((FAULTS / "punct-span.csv").read_text() + PAIR)
    out, printed = predict("mixed.csv")
    assert list(out["right"]) == ["...", "!", "NA", "nan", "13", "A gale had been forecast."]
    assert list(out["predicted"] != "") == list(out["p_result"] != "") == [False] * 5 + [True]
    assert list(out["reason"]) == ["a span has no word"] * 5 + [""]
    assert "Skipped 5 pairs, since a span has no word" in printed
    assert list(predict(FAULTS / "punct-span.csv")[0]["predicted"]) == [""] * 5


def test_skipped_pairs_are_counted_with_their_cause(predict):
    out, printed = predict(FAULTS / "long-stretch.txt")
    assert sorted(out["kind"]) == ["implicit", "skipped", "skipped"]
    assert "Skipped 1 pairs, since a span runs to over 5,000 characters" in printed
    assert "Skipped 1 pairs, since a span has lost some of its text" in printed


def test_a_masked_row_is_skipped_whatever_its_neighbours_are(predict):
    Path("masked.csv").write_text(f"doc,left,right\nd,__ ___,_ __\nd,___ _,____\nd,{PAIR}\n")
    out, printed = predict("masked.csv")
    assert list(out["kind"]) == ["skipped", "skipped", "implicit"]
    assert "Skipped 2 pairs, since a span is masked with underscores" in printed


def test_a_table_in_another_language_gets_one_warning(predict, caplog):
    predict(FAULTS / "french.tsv")
    assert caplog.text.count("french.tsv seems to be in French, but the language is set to English") == 1


def test_annotations_typed_into_the_output_survive_a_rerun(discrel, predict):
    Path("pairs.csv").write_text(f"left,right,relation,note\n{PAIR},,\n")
    predict("pairs.csv")
    out, _ = predict("pairs.csv")
    out.assign(relation="explanation", note="sure").to_csv("out.csv", index=False)
    annotated = Path("out.csv").read_bytes()

    status, printed = discrel(f"predict {MODEL} pairs.csv --out out.csv")
    assert (status, "add --force" in printed) == (1, True)
    assert Path("out.csv").read_bytes() == annotated
    assert list(predict("pairs.csv", "--force")[0]["note"]) == [""]


@pytest.mark.parametrize("out", ["pairs.csv", "map.csv", "model.csv"])
def test_not_even_force_replaces_an_input(discrel, out):
    Path("pairs.csv").write_text(f"left,right,relation\n{PAIR},reason\n")
    Path("map.csv").write_text("label,relation\nreason,explanation\n")
    shutil.copy(MODEL, "model.csv")
    before = Path(out).read_bytes()
    status, printed = discrel(f"predict model.csv pairs.csv --mapping map.csv --out {out} --force")
    assert (status, "would also be an input" in printed) == (1, True)
    assert Path(out).read_bytes() == before
