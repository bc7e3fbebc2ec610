"""What `discrel predict` writes and prints: tables, workbooks and sheets to annotate."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from toy_model import CUES, toy_model

from discrel.classifier.model import Model
from discrel.corpora.sample import sample_examples
from discrel.datasets.own import own_corpus
from discrel.evaluation import result_rows
from discrel.files.sheets import read_sheet
from discrel.parallel import SCHEDULER

MODEL = toy_model()
COLUMNS = ["kind", "connective", "predicted", *(f"p_{name}" for name in sorted(CUES)), "reason"]
PAIRS = sample_examples("en").query("relation != 'summary'").reset_index(drop=True)
PAIRS = PAIRS[["doc", "left", "right", "inter_sentential", "relation"]]


@pytest.fixture(autouse=True)
def files(discrel):
    MODEL.save("model")
    Path("texts").mkdir()
    for name, word in CUES.items():
        paragraphs = [f"It was {word} in {town}. The {name} was {word}. But we left." for town in "ABCDE"]
        Path(f"texts/{name}.txt").write_text("\n\n".join(paragraphs).replace(". The", "ton. The"))


def probabilities(table):
    return table.filter(regex="^p_").to_numpy(float)


def test_predict_keeps_the_columns_and_scores_itself(discrel):
    own = PAIRS.rename(columns={"left": "Left"}).assign(**{"=note": "=1+1", "Predicted": "mine"})
    own.loc[0, "relation"], own.loc[1, "relation"] = "", "Joke"
    own.to_csv("pairs.csv", sep=";", index=False)
    status, printed = discrel("predict model pairs.csv --out out.csv")
    out = pd.read_csv("out.csv")
    names = ["doc", "Left", "right", "inter_sentential", "relation", "'=note", "earlier_predicted"]
    assert list(out) == names + COLUMNS
    assert ({*out["'=note"]}, list(out["Left"])) == ({"'=1+1"}, list(PAIRS["left"]))
    recalls = (out["relation"] == out["predicted"])[2:].groupby(out["relation"]).mean()
    assert (status, f"macro recall {100 * recalls.mean():.1f}" in printed) == (0, True)
    assert "lacks their labels: joke 1" in printed


@pytest.mark.parametrize("name", ["a.tsv", "a.txt", "a.jsonl", "a.xlsx", "a.parquet"])
def test_every_format_and_any_batch_size_give_the_same(discrel, name, monkeypatch):
    pairs = PAIRS[["left", "right", "inter_sentential"]][:12].assign(right=[*CUES.values(), *"abcd"])
    pairs["left"] += " with it"
    writers = {"jsonl": lambda path: pairs.to_json(path, orient="records", lines=True)}
    writers |= {"xlsx": pairs.to_excel, "parquet": pairs.to_parquet}
    writers.get(name[2:], lambda path: pairs.to_csv(path, sep="\t", encoding="utf-16"))(name)
    monkeypatch.setattr("discrel.classifier.pair_reader.BATCH", 5)
    assert discrel(f"predict model {name} --out out.parquet")[0] == 0
    np.testing.assert_allclose(
        probabilities(pd.read_parquet("out.parquet")), probabilities(MODEL.predict(pairs))
    )


@pytest.mark.parametrize("suffix", ["csv", "parquet", "xlsx"])
def test_raw_text_and_a_table_go_into_one_file(discrel, suffix):
    Path("text.txt").write_text(
        "It was shut. We got wet. However, it was late. Nobody minded.\n\nA day began.\n"
    )
    Path("pairs.csv").write_text("paragraph,left,right,relation\nfirst,It snowed.,We felt cold.,contrast\n")
    status, printed = discrel(f"predict model text.txt pairs.csv --out out.{suffix}")
    assert (status, "4 pairs" in printed, "1 explicit, 3 implicit, 0 skipped" in printed) == (0, True, True)
    out = {"csv": pd.read_csv, "parquet": pd.read_parquet, "xlsx": pd.read_excel}[suffix](f"out.{suffix}")
    assert list(out["right"]) == ["We got wet.", "However, it was late.", "Nobody minded.", "We felt cold."]
    assert list(out["relation"].fillna("")) == ["", "", "", "contrast"]
    assert list(out["paragraph"]) == ["1", "1", "1", "first"]
    assert list(out["right_start"].fillna(-1)) == [13, 25, 47, -1]


@pytest.mark.parametrize("out", ["out.csv", "out.parquet", "out.xlsx", "out.html"])
def test_a_text_with_no_pair_gives_only_the_header(discrel, out):
    Path("text.txt").write_text("It rained.")
    assert "Wrote 0 pairs" in discrel(f"predict model text.txt --out {out}")[1]
    if out == "out.html":
        assert "No pair was labelled" in Path(out).read_text()
    else:
        read = {"csv": pd.read_csv, "parquet": pd.read_parquet, "xlsx": pd.read_excel}[out[4:]]
        assert "p_result" in read(out)


@pytest.mark.parametrize("out", ["out.csv", "out.xlsx", "out.html", "out.xlsx --sample 5"])
def test_predict_replaces_only_its_own_unedited_output(discrel, out):
    command = f"predict model texts/other.txt --out {out}"
    assert [discrel(command)[0], discrel(command)[0]] == [0, 0]
    path = Path(out.split()[0])
    edited = path.read_bytes() + b"checked"
    path.write_bytes(edited)
    assert ("add --force" in discrel(command)[1], path.read_bytes()) == (True, edited)
    assert discrel(f"{command} --force")[0] == 0


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("bad.csv bad.csv --out new.csv", "bad.csv is damaged, or is no discrel model"),
        ("model bad.csv --out new.csv", "bad.csv, line 3: the span right is empty"),
        ("model bad.csv --out new.xlsx", "bad.csv, line 3: the span right is empty"),
        ("model bad.csv --out new.html", "bad.csv, line 3: the span right is empty"),
        ("model gone.txt --out new.csv", "Not a file or folder: gone.txt"),
        ("model texts", "Name the file to write with --out"),
        ("model texts --out new.pdf", "must end in .csv, .parquet, .xlsx or .html"),
        ("model texts --sample 5 --out new.html", "must end in .csv, .parquet or .xlsx"),
        ("model texts --sample 0", "--sample must be 1 or more"),
        ("model joined.txt --sample 5", "no implicit pair to annotate"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(discrel, command, message):
    Path("bad.csv").write_text("left,right\nIt rained,We left\nIt snowed,\n")
    Path("joined.txt").write_text("It rained. But we left.")
    before = set(Path().iterdir())
    status, printed = discrel(f"predict {command}")
    assert (status, set(Path().iterdir())) == (1, before)
    assert message in printed


def test_it_quotes_the_scores_of_the_model_and_no_others(discrel):
    assert "accura" not in discrel("predict model texts --out out.csv")[1]
    rows = [
        {"system": "toy", "metric": "f1", "relation": "result", "value": 11, "n": 20},
        {"system": "toy", "metric": "f1", "value": 48.25, "low": 44, "high": 52.5, "n": 1200},
        {"system": "toy", "metric": "majority", "value": 31, "n": 1200},
        {"system": "another", "metric": "accuracy", "value": 99, "n": 1200},
    ]
    replace(MODEL, scores=result_rows(rows).assign(experiment="a test set")).save("model")
    sentence = "On a test set (1,200 pairs): macro-F1 48.2 [44.0, 52.5], majority class 31.0 (percent)."
    assert sentence in discrel("predict model texts --out out.html")[1]
    assert sentence in Path("out.html").read_text()


def test_text_stays_text_in_a_workbook(discrel):
    notes = ["=1+1", "#N/A", "007", "-5", "a\x0bb", "_x000D_", "a\rb"]
    pd.DataFrame({"left": "=SUM(A1) it", "right": "We left.", "=note": notes}).to_parquet("pairs.parquet")
    assert discrel("predict model pairs.parquet --out out.xlsx")[0] == 0
    sheet = openpyxl.load_workbook("out.xlsx").active
    assert {cell.data_type for cell in (*sheet["A"], *sheet["C"])} == {"s"}
    assert list(read_sheet(Path("out.xlsx"), ["left"])["=note"]) == notes


def test_a_cell_that_a_workbook_cannot_hold_is_cut_aloud(discrel, caplog):
    pd.DataFrame({"left": ["It rained."], "right": "We left.", "note": "x" * 40_000}).to_csv("pairs.csv")
    assert discrel("predict model pairs.csv --out out.xlsx")[0] == 0
    assert "cut 1 cells to 32,767 characters" in caplog.text


def test_more_rows_than_a_workbook_holds_are_refused_before_any_is_labelled(discrel, monkeypatch):
    monkeypatch.setattr("discrel.files.workbook_writing.MOST_ROWS", 80)
    assert discrel("predict model texts --out fits.xlsx")[0] == 0
    monkeypatch.setattr("discrel.files.workbook_writing.MOST_ROWS", 79)
    monkeypatch.delattr(Model, "predict")
    status, printed = discrel("predict model texts --out out.xlsx")
    assert (status, "over 79 rows" in printed, Path("out.xlsx").exists()) == (1, True, False)


def sample(discrel, arguments):
    status, printed = discrel(f"predict model {arguments} --out sheet.csv")
    assert status == 0, printed
    return pd.read_csv("sheet.csv")


def test_a_sample_follows_the_seed_and_the_pairs_own_words(discrel):
    ten = sample(discrel, "texts --sample 10")
    assert (len(ten), set(ten["kind"]), ten["relation"].isna().all()) == (10, {"implicit"}, True)
    assert ten["doc"].nunique() > 3
    assert list(sample(discrel, "texts --sample 20")["left"][:10]) == list(ten["left"])
    assert set(sample(discrel, "texts --sample 10 --seed 1")["left"]) != set(ten["left"])
    twice_and_reversed = " ".join(f"texts/{name}.txt" for name in reversed(CUES)) + " texts"
    assert list(sample(discrel, f"{twice_and_reversed} --sample 10")["left"]) == list(ten["left"])
    assert len(sample(discrel, "texts --sample 99")) == 40


def test_only_the_sampled_pairs_are_labelled(discrel, monkeypatch):
    sizes = []
    predict = Model.predict
    monkeypatch.setattr(
        Model, "predict", lambda model, pairs: sizes.append(len(pairs)) or predict(model, pairs)
    )
    sample(discrel, "texts --sample 7")
    assert sizes == [7]


def test_a_sheet_offers_the_relations_and_hides_every_answer(discrel):
    Path("pairs.csv").write_text(
        "Left,Right,Relation\nIt rained all day long in the hills.,We got wet.,result\n"
    )
    assert discrel("predict model pairs.csv --sample 1")[0] == 0
    book = openpyxl.load_workbook("sample.xlsx")
    sheet = book.active
    columns = {cell.value: sheet.column_dimensions[cell.column_letter] for cell in sheet[1]}
    assert [name for name in columns if not columns[name].hidden] == ["doc", "Left", "Right", "relation"]
    assert (sheet["D2"].value, columns["Left"].width > 36) == (None, True)
    (validation,) = sheet.data_validations.dataValidation
    assert (str(validation.sqref), validation.formula1) == ("D2", "Choices!$A$2:$A$9")
    assert [cell.value for cell in book["Choices"]["A"][1:]] == list(CUES)


def test_a_partly_filled_sheet_comes_back_with_every_annotation(discrel):
    Path("texts/when.txt").write_text("It rained. When it stopped, we left. So many had gone.")
    assert discrel("predict model texts --sample 99 --out sheet.xlsx")[0] == 0
    book = openpyxl.load_workbook("sheet.xlsx")
    header, *rows = book.active.rows
    column = [cell.value for cell in header].index("relation")
    for number, row in enumerate(rows[:-3]):
        row[column].value = ["result", "detail"][number % 2]
    book.save("sheet.xlsx")
    annotated = own_corpus(MODEL.language, "sheet.xlsx", skip_blank=True).examples()
    assert len(annotated) == len(rows) - 3
    assert set(annotated["doc"]) >= set(CUES)


@pytest.mark.extended
def test_a_cluster_writes_the_same_file(discrel, monkeypatch):
    distributed = pytest.importorskip("distributed")
    # The command sets it, and the fixture then restores it.
    monkeypatch.setenv(SCHEDULER, "")
    monkeypatch.setattr("discrel.classifier.pair_reader.BATCH", 10)
    assert discrel("predict model texts --out alone.csv")[0] == 0
    settings = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**settings) as cluster:
        assert (
            discrel(f"predict model texts --scheduler {cluster.scheduler_address} --out spread.csv")[0] == 0
        )
        assert cluster.scheduler.n_tasks >= len(CUES)
    assert Path("spread.csv").read_bytes() == Path("alone.csv").read_bytes()
