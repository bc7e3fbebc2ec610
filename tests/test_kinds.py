"""What kind a file is taken for. The files in `data/faults` are model-written."""

import gzip
from pathlib import Path

import pandas as pd
import pytest

from discrel import DiscrelError, mine
from discrel.corpora.own_text import read_own
from discrel.files.kinds import Kind, kind_of
from discrel.languages import get_language

FAULTS = Path(__file__).parent / "data" / "faults"
PROSE = "It rained all day.\nWe stayed in.\n"


def texts(path, **options):
    return [" ".join(passage.text.split()) for passage in read_own(path, "en", **options)]


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.TXT", PROSE, Kind.PLAIN_TEXT),
        ("wsj_0001", PROSE, Kind.PLAIN_TEXT),
        ("news.2020", PROSE, Kind.PLAIN_TEXT),
        ("corpus.fr-en.en", PROSE, Kind.PLAIN_TEXT),
        ("a.txt", "", Kind.PLAIN_TEXT),
        ("a.txt", "He looked up, left, right, and down.\nNobody came.\n", Kind.PLAIN_TEXT),
        ("a.txt", "\tPreface\n\tIt rained.\n\tWe left.\n", Kind.PLAIN_TEXT),
        ("a.txt", "[1] It rained, as <TEI> files say.\n", Kind.PLAIN_TEXT),
        ("a.txt", "<EM>Editor's note.</EM> It rained.\n", Kind.PLAIN_TEXT),
        ("a.txt", "<unk> rained all day.\n", Kind.PLAIN_TEXT),
        ("a.txt", 'My pairs\n\n"Left"; "Right"\na;b\n', Kind.DELIMITED),
        ("a.txt", "id\ttext\n1\tIt rained.\n2\tWe left.\n3\tIt shone.\n", Kind.DELIMITED),
        ("a.txt", "arg1,arg2\nIt rained.,We left.\n", Kind.DELIMITED),
        ("a.txt", "It rained.\tWe left.\tresult\nIt shone.\tWe came.\tresult\n", Kind.DELIMITED),
        ("a.txt", "1\tIt rained.\n2\tWe left.\n", Kind.NUMBERED),
        ("a.txt", "1.0\tIt rained.\t\n2.0\tWe left.\t\n", Kind.NUMBERED),
        ("a.txt", "1,It rained.\n2,We left.\n", Kind.DELIMITED),
        ("a.tsv", "1\tIt rained.\n2\tWe left.\n", Kind.NUMBERED),
        ("a.jsonl", '{"left": "a", "right": "b", "text": "a b"}\n', Kind.JSON_TABLE),
        ("c4.json", '{"text": "It rained."}\n{"text": "We left."}\n', Kind.JSON_TEXT),
        ("wiki_00", '{"id": "1", "text": "It rained."}\n', Kind.JSON_TEXT),
        ("wiki_00", '<doc id="1">\nTitle\n</doc>\n', Kind.WIKIEXTRACTOR),
        ("a.sgml", '<DOC id="X" type="story" >\n</DOC>\n', Kind.GIGAWORD),
        (
            "a.xml",
            '<?xml version="1.0"?>\n<!-- <html> -->\n<!DOCTYPE TEI>\n<tei:TEI xmlns:tei="x">',
            Kind.TEI,
        ),
        ("a.xml", "<compteRendu>", Kind.ASSEMBLEE),
        ("a.xml", "<DOCUMENT>", Kind.CONCODISCO),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_suffix_and_the_signature_give_the_kind(tmp_path, name, content, kind, encoding):
    (tmp_path / name).write_bytes(content.replace("\n", "\r\n").encode(encoding))
    assert kind_of(tmp_path / name) is kind


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.md", PROSE, "ends in .md, which discrel does not read. If it is plain text, add .txt"),
        ("a.srt", PROSE, "ends in .srt"),
        ("a.xls", PROSE, "is a spreadsheet that discrel does not read. Save it as .xlsx"),
        ("a.htm", PROSE, "is an HTML file"),
        ("a.txt", "<html><body>It rained.</body></html>", "is markup that starts with <html>"),
        ("a.xml", "<rss><item>It rained.</item></rss>", "is markup that starts with <rss>"),
        ("a.txt", '[\n  {"text": "It rained."}\n]', "is not JSON Lines"),
        ("a.json", '{\n  "text": "It rained."\n}', "is not JSON Lines"),
        ("a.csv", "id,review\n1,It rained.\n", "no column text"),
        ("a.rels", "doc\tdir\n", "is a DISRPT file of relations, not raw text"),
    ],
)
def test_anything_else_is_refused_by_name_before_any_work(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    for path in (tmp_path / name, tmp_path):
        with pytest.raises(DiscrelError, match=f"{name}.* {cause}"):
            read_own(path, "en")


@pytest.mark.parametrize("name", ["a.csv", "a.csv.gz", "a.tsv", "a.xlsx", "a.parquet", "a.jsonl"])
def test_the_column_text_of_a_table_is_raw_text(tmp_path, name):
    reviews = ["The café was full, but we got a table.", "We left early.<br />But the film was good."]
    table = pd.DataFrame({"id": ["r1", "r2"], "stars": [5, 2], "text": reviews})
    path = tmp_path / name
    if name == "a.jsonl":
        table.to_json(path, orient="records", lines=True)
    elif name == "a.xlsx":
        table.to_excel(path)
    elif name == "a.parquet":
        table.to_parquet(path)
    else:
        table.to_csv(path, sep="\t" if name == "a.tsv" else ",", encoding="cp1252")
    assert mine(path, "en")[["doc", "left", "right"]].to_numpy().tolist() == [
        ["r1", "The café was full", "We got a table"]
    ]


def test_a_cell_may_hold_a_whole_document_in_a_named_encoding(tmp_path):
    document = "Шёл дождь, и мы ушли. " * 10_000
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(f"text\n{document}\n".encode("cp1251")))
    assert texts(tmp_path / "a.csv.gz", encoding="cp1251") == [document.strip()]


def test_tags_from_the_web_are_removed_and_other_brackets_stay(tmp_path):
    paragraphs = ["It was <b>cold</b>.<BR>We <a href='x'>left</a>.", "If a <b and c> d, use <p>."]
    (tmp_path / "a.txt").write_text("\n\n".join(paragraphs))
    assert texts(tmp_path / "a.txt") == ["It was cold.", "We left.", "If a <b and c> d, use <p>."]


def test_markup_alone_may_part_the_sentences_and_words_of_tei(tmp_path):
    assert mine(FAULTS / "tei-s.xml", "en")[["left", "right"]].to_numpy().tolist() == [
        ["The main channel has filled with sand", "Large trawlers can no longer reach the quay"]
    ]
    words = '<s><w>It</w><w join="right">rained</w><pc>.</pc></s><s><w>We</w> <w>left</w><pc>.</pc></s>'
    (tmp_path / "a.xml").write_text(f"<TEI><text><body><p>{words}</p></body></text></TEI>")
    assert texts(tmp_path / "a.xml") == ["It rained. We left."]


def test_yaml_that_nests_without_end_is_refused(discrel):
    Path("a.txt").write_text(PROSE)
    status, printed = discrel(f"mine --language {FAULTS / 'deep.yml'} a.txt --out a.csv")
    assert (status, "deep.yml: line 2 is nested over 20 levels deep" in printed) == (1, True), printed
    Path("loop.yml").write_text("connectives: &all\n  result: *all\n")
    with pytest.raises(DiscrelError, match=r"loop\.yml: line 2 is nested"):
        get_language("loop.yml")
