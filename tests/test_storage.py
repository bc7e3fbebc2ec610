from pathlib import Path

import pandas as pd
import pytest
from discrel.storage import write_tables

from discrel import DiscrelError, read_examples
from discrel.examples import examples_table

AWKWARD = ["=1+1", "'=quoted", "-5 degrees", "@home", "NA", 'a "b", c; d', "'tis", "two\nlines", "007"]


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_examples_read_back_unchanged(tmp_path, suffix):
    examples = examples_table(
        {
            "id": text,
            "left": text,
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


@pytest.mark.parametrize(
    "text",
    [
        "left,right,relation\nIt rains,We stay,result\n",
        "\ufeffMy examples;;\r\n\r\n Left ;RIGHT;Relation;\r\n;;\r\nIt rains ;We stay; Result\r\n",
        "relation\tright\tleft\nresult\tWe stay\tIt rains",
    ],
)
def test_a_csv_as_people_save_it(tmp_path, text):
    (tmp_path / "a.csv").write_bytes(text.encode())
    table = read_examples(tmp_path / "a.csv")
    assert table[["left", "right", "relation", "origin"]].to_numpy().tolist() == [
        ["It rains", "We stay", "result", "natural"]
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"left,right\na,b\n", "no header row with the columns left, right, relation"),
        ("a.csv", b"left,right,relation\na,b,c\n\na,,c\n", "row 4: right is empty"),
        ("a.csv", b"left,right,relation\na,b,c,d\n", "row 2: more cells"),
        ("a.csv", b'left,right,relation\na,b,"c\na,b,c\n', "unexpected end of data"),
        ("a.csv", b"left,right,relation,inter_sentential\na,b,c,maybe\n", "row 2: 'maybe' is not a value"),
        ("a.csv", b"left,right,relation\n\xe9t\xe9,b,c\n", "not CSV in UTF-8"),
        ("a.parquet", b"left,right,relation", "not a Parquet file"),
        ("a.txt", b"", "must end in .csv or .parquet"),
    ],
)
def test_a_bad_file_gets_its_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(DiscrelError, match=message):
        read_examples(tmp_path / name)
