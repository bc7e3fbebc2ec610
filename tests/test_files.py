import csv
import io
import json
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from discrel import DiscrelError, read_examples
from discrel.corpora.sample import sample_examples
from discrel.examples import examples_table
from discrel.files.writing import write_tables

AWKWARD = ["=1+1", "'=quoted", "-5 degrees", "@home", "NA", 'a "b", c; d', "'tis", "two\nlines", "007"]


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_examples_read_back_unchanged(tmp_path, suffix):
    examples = examples_table(
        {
            "id": text,
            "left": text,
            "doc": "a",
            "origin": "natural",
            "direction": "forward",
            "right": "été",
            "relation": "result",
            "inter_sentential": at % 2,
            "sentences_after": at or None,
        }
        for at, text in enumerate(AWKWARD)
    )
    write_tables([examples[:0], examples[:4], examples[4:]], tmp_path / f"a{suffix}")
    pd.testing.assert_frame_equal(read_examples(tmp_path / f"a{suffix}"), examples)


def test_no_cell_of_a_csv_is_a_formula(tmp_path):
    write_tables([pd.DataFrame({"text": AWKWARD})], tmp_path / "a.csv")
    assert not pd.read_csv(tmp_path / "a.csv", keep_default_na=False)["text"].str.match("[=+@-]").any()


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_format_1_still_opens(suffix):
    (row,) = read_examples(Path(__file__).with_name("data") / f"format-1{suffix}").to_dict("records")
    assert row == {
        "id": "132f9ea39a62c4e1",
        "doc": "notes",
        "left": "The river rose",
        "right": "We left the farm",
        "relation": "explanation",
        "origin": "artificial",
        "connective": "because",
        "inter_sentential": False,
        "direction": "backward",
        "source": "notes.txt",
        "pattern": "preposed",
        "sentences_before": 1,
        "sentences_after": 0,
        "context": "Because the river rose, we left the farm.",
    }


HEADER = ["left", "right", "relation", "doc"]
ROWS = [
    ["L’été fut sec", "NA", "result", "1"],
    ['"Non", dit-il; puis, rien', '"Fin"', "contrast", "1"],
    ["=1+1", "Ça coûte 5 €", "explanation", "2"],
]


def delimited(rows, delimiter=",", ending="\n", **dialect):
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=delimiter, lineterminator=ending, **dialect).writerows(rows)
    return text.getvalue()


def untidy(rows):
    body = [[f" {left} ", right, f"{relation.upper()} ", doc] for left, right, relation, doc in rows]
    return [
        ['My "examples", 2024'],
        [],
        [" Left", "RIGHT ", "Relation", "Doc", ""],
        body[0],
        [""] * 4,
        *body[1:],
        [],
    ]


@pytest.fixture
def clean(tmp_path):
    (tmp_path / "clean.csv").write_bytes(delimited([HEADER, *ROWS]).encode())
    table = read_examples(tmp_path / "clean.csv")
    assert table[HEADER].to_numpy().tolist() == ROWS
    return table


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "mac-roman"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_spreadsheet_as_people_save_it(tmp_path, clean, encoding, delimiter, quoting):
    (tmp_path / "a.CSV").write_bytes(
        delimited(untidy(ROWS), delimiter, "\r\n", quoting=quoting).encode(encoding)
    )
    pd.testing.assert_frame_equal(read_examples(tmp_path / "a.CSV"), clean)


def test_every_format_gives_the_same_table(tmp_path, clean):
    book = openpyxl.Workbook()
    book.active.append(["Notes on another sheet"])
    sheet = book.create_sheet()
    for row in untidy([[*row[:3], int(row[3])] for row in ROWS]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    records = [dict(zip(map(str.title, HEADER), row, strict=True)) for row in ROWS]
    (tmp_path / "a.jsonl").write_text("\n\n".join(map(json.dumps, records)))
    pd.DataFrame(records).to_parquet(tmp_path / "a.parquet")
    (tmp_path / "a.tsv").write_bytes("\n".join(map("\t".join, [HEADER, *ROWS])).encode())
    for path in tmp_path.glob("a.*"):
        pd.testing.assert_frame_equal(read_examples(path), clean)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "mac-roman"])
def test_a_few_french_rows_are_decoded_rightly(tmp_path, encoding):
    french, rng = sample_examples("fr")[HEADER], np.random.default_rng(0)
    for size in rng.integers(1, 6, 40):
        rows = french.sample(size, random_state=rng).to_numpy().tolist()
        (tmp_path / "a.csv").write_bytes(delimited([HEADER, *rows]).encode(encoding))
        assert read_examples(tmp_path / "a.csv")[HEADER].to_numpy().tolist() == rows


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "mac-roman"])
def test_the_first_accent_may_come_late_in_a_file(tmp_path, encoding):
    rows = [["It rained", "We left", "result", "1"]] * 2_000 + [["Il a été élu", "Il fête ça", "result", "2"]]
    (tmp_path / "a.csv").write_bytes(delimited([HEADER, *rows], ending="\r").encode(encoding))
    assert read_examples(tmp_path / "a.csv")[HEADER].to_numpy().tolist() == rows


def test_an_index_that_pandas_saved_twice_is_kept_twice(tmp_path):
    (tmp_path / "a.csv").write_text(",Unnamed: 0,left,right,relation\n0,s17,a,b,c\n")
    assert read_examples(tmp_path / "a.csv").filter(like="unnamed").to_numpy().tolist() == [["0", "s17"]]


def test_a_workbook_reads_as_its_user_sees_it(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["left", "right", "relation", "inter_sentential", "connective"])
    book.active.append(
        ["It rained_x000D_\nall day", "We left", "result", "WAHR", '=IF(A2="","x","")', "a note"]
    )
    book.active.append(["It shone", "We came", "result", "FALSCH"])
    book.save(tmp_path / "script.xlsx")
    # Only a spreadsheet program stores a formula's value, so the empty text is written into the XML.
    with ZipFile(tmp_path / "script.xlsx") as written, ZipFile(tmp_path / "saved.xlsx", "w") as saved:
        for name in written.namelist():
            saved.writestr(name, written.read(name).replace(b'<c r="E2">', b'<c r="E2" t="str">'))
    table = read_examples(tmp_path / "saved.xlsx")
    assert table[["left", "inter_sentential", "connective", "unnamed:_5"]].to_numpy().tolist() == [
        ["It rained\r\nall day", True, "", "a note"],
        ["It shone", False, "", ""],
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"Title\nleft;right\na;b\n", "a.csv, line 2: no column relation"),
        ("a.csv", b"", "a.csv, line 1: no column left, right, relation"),
        ("a.csv", b'left,right,relation\n"a\nb",b,c\n\na, ,c\n', "line 5: the span right is empty"),
        ("a.csv", b"left,right,relation\na,b,\n", "line 2: relation is empty"),
        ("a.csv", b"left,right,relation\n___ __ _,b,c\n", "line 2: the text is masked with underscores"),
        ("a.csv", b"left,right,relation\na,b,c,d\n", "line 2: more cells"),
        ("a.csv", b"left,right,relation,Left\n", "line 1: more than one column left"),
        ("a.csv", b'left,right,relation\na,b,"c\na,b,c\n', "line 2: unexpected end of data"),
        ("a.csv", b"left,right,relation\n" + b"a " * 9000 + b",b,c", "line 2: left is over 10,000"),
        ("a.csv", b"left,right,relation,inter_sentential\na,b,c,maybe\n", "line 2: 'maybe' is not a value"),
        ("a.csv", b"left,right,relation,sentences_after\na,b,c,inf\n", "line 2: 'inf' is not a value"),
        ("a.csv", b"\x81\x00\x8d", "not text in UTF-8, UTF-16, Windows-1252 or Mac Roman"),
        ("a.jsonl", b'{"left": "a", "right": "b", "relation": "c"}\n[1]', "line 2: not one JSON object"),
        ("a.jsonl", b'{"left": "a", "right": null, "relation": "c"}', "line 1: the span right is empty"),
        ("a.parquet", b"left,right,relation", "not a Parquet file"),
        ("a.xlsx", b"left,right,relation", "not an xlsx workbook"),
        ("a.doc", b"", "must end in one of .csv"),
        ("a.rels", b"doc\tdir\n", "line 1: no column unit1_toks"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(DiscrelError, match=message):
        read_examples(tmp_path / name)


def write_rels(folder, labelled, year=2021):
    first, second = "Because it rained , we did n't sail .", "The ex - captain swam ."
    cells = {"doc": "d", "unit1_toks": "1-4", "unit2_toks": "10-15", "unit1_txt": "Because it <*> rained ,"}
    cells |= {"unit2_txt": second, "s1_toks": "1-9", "s2_toks": "10-15", "unit1_sent": first}
    cells |= {"unit2_sent": second, "label": "merged"} | ({"rel_type": "implicit"} if year > 2021 else {})
    rows = [cells | {"dir": arrow, "orig_label": label} for label, arrow in labelled]
    (folder / "a.rels").write_text("\n".join(map("\t".join, [rows[0], *(row.values() for row in rows)])))
    sentences = (
        "".join(f"{at + 1}\t{form}" + "\t_" * 8 + "\n" for at, form in enumerate(sentence.split()))
        for sentence in (first, second)
    )
    (folder / "a.conllu").write_text("# newdoc id = d\n" + "\n".join(sentences) + "\n")
    return folder / "a.rels"


@pytest.mark.parametrize("year", [2021, 2025])
def test_rels_read_alike_with_and_without_their_tokens(tmp_path, year):
    path = write_rels(tmp_path, [("Cause", "1<2")], year)
    columns, expected = (
        [*HEADER, "inter_sentential"],
        [["Because it rained", "The ex-captain swam", "cause", "d", True]],
    )
    assert read_examples(path)[columns].to_numpy().tolist() == expected
    path.with_suffix(".conllu").unlink()
    assert read_examples(path)[columns].to_numpy().tolist() == expected


@pytest.mark.parametrize(
    ("mapping", "label", "arrow", "expected"),
    [
        ("rst-dt", "consequence-s-e", "1<2", ["result", "forward"]),
        ("rst-dt", "Reason", "1>2", ["explanation", "backward"]),
        ("RST-DT", "summary-n", "1>2", ["summary", "forward"]),
        ("pdtb", "Contingency.Cause+Belief.Reason+Belief", "1<2", ["explanation", "forward"]),
        ("pdtb", "Contingency.Cause.Result;Expansion.Conjunction", "1>2", ["result", "forward"]),
        ("sdrt", "explanation*", "1<2", ["explanation", "backward"]),
    ],
)
def test_a_shipped_mapping_reads_its_corpus_s_arrows(tmp_path, caplog, mapping, label, arrow, expected):
    table = read_examples(write_rels(tmp_path, [("cause-result", "1<2"), (label, arrow)]), mapping)
    assert table[["relation", "direction"]].to_numpy().tolist() == [expected]
    assert table.attrs["dropped"] == {"cause-result": 1}
    assert "The mapping drops 1 examples: cause-result 1." in caplog.text


def test_a_user_s_own_mapping(tmp_path, clean):
    (tmp_path / "map.csv").write_text("Label;Relation\nRESULT;Causal\nexpl*;causal\n")
    assert list(read_examples(tmp_path / "clean.csv", tmp_path / "map.csv")["relation"]) == ["causal"] * 2
    with pytest.raises(
        DiscrelError, match="'rst' is not a file, nor one of erst, pcc, pdtb, pdtb-top, rst-dt, scidtb, sdrt"
    ):
        read_examples(tmp_path / "clean.csv", "rst")
