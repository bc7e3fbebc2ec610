"""Files as people have them. Those in `data/ordinary` are model-written, and each stands for a kind."""

import bz2
import gzip
import lzma
import re
import shutil
import unicodedata
from pathlib import Path

import openpyxl
import pytest

from discrel import mine, read_examples
from discrel.errors import DiscrelError

FILES = Path(__file__).parent / "data" / "ordinary"
ICY = [["The road was icy", "The bus stayed in the depot", "result"]]
MILL = [
    ["The mill stood idle for ten years", "The owners kept the wheel in repair"],
    ["The council bought the site", "The roof was unsafe"],
    ["The pond is shallow", "It freezes every winter"],
]


def spans(examples, *others):
    return examples[["left", "right", *others]].to_numpy().tolist()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("shifted.rels", ICY),
        ("masked-conllu.rels", ICY),
        ("contractions-fr.rels", [["Elle parle du jardin", "Lui écrit aux voisins", "contrast"]]),
        ("r.tsv", [['He said "no"', "she left", "result"], ["a b", "c d", "contrast"]]),
        ("rephdr.csv", [["a b", "c d", "result"], ["e f", "g h", "contrast"]]),
        ("tok.jsonl", [["It rained", "we left", "result"]]),
        ("list.parquet", [["a", "b", "r"]]),
    ],
)
def test_a_table_gives_its_examples(name, expected):
    assert spans(read_examples(FILES / name), "relation") == expected


@pytest.mark.parametrize("name", ["shifted", "masked-conllu"])
def test_tokens_that_do_not_match_are_named(name, caplog):
    read_examples(FILES / f"{name}.rels")
    assert f"{name}.conllu does not match {name}.rels" in caplog.text


@pytest.mark.parametrize(("name", "rows"), [("merged.xlsx", 3), ("idx.parquet", 2)])
def test_a_merged_cell_or_an_index_names_the_document(name, rows):
    assert list(read_examples(FILES / name)["doc"]) == ["d1"] * rows


def test_several_sheets_are_refused_by_name_unless_the_others_are_hidden(tmp_path):
    with pytest.raises(DiscrelError, match=r"two-sheets.xlsx .* S0, S1. Join them"):
        read_examples(FILES / "two-sheets.xlsx")
    workbook = openpyxl.load_workbook(FILES / "two-sheets.xlsx")
    workbook["S0"].sheet_state, workbook.active = "hidden", 1
    workbook.save(tmp_path / "hidden.xlsx")
    shown = [row[0].value for row in workbook["S1"].iter_rows(min_row=2)]
    assert list(read_examples(tmp_path / "hidden.xlsx")["left"]) == shown


def test_a_formula_gives_its_stored_value_and_is_refused_without_one(tmp_path):
    with pytest.raises(
        DiscrelError, match=r"formula.xlsx, row 2: relation is the formula .* Save the workbook"
    ):
        read_examples(FILES / "formula.xlsx")
    # Only a spreadsheet program stores values, so this one is written into the XML.
    shutil.unpack_archive(FILES / "formula.xlsx", tmp_path / "parts", "zip")
    sheet = tmp_path / "parts" / "xl" / "worksheets" / "sheet1.xml"
    xml = re.sub(r"><f>(.*?)</f><v ?(?:/>|></v>)", r' t="str"><f>\1</f><v>result</v>', sheet.read_text())
    sheet.write_text(xml)
    Path(shutil.make_archive(tmp_path / "saved", "zip", tmp_path / "parts")).rename(tmp_path / "saved.xlsx")
    assert {*read_examples(tmp_path / "saved.xlsx")["relation"]} == {"result"}


def test_labels_that_differ_in_normal_form_are_one(tmp_path):
    rows = (f"a,b,{unicodedata.normalize(form, 'résultat')}\n" for form in ("NFC", "NFD"))
    (tmp_path / "forms.csv").write_text("left,right,relation\n" + "".join(rows), encoding="utf-8")
    assert list(read_examples(tmp_path / "forms.csv")["relation"]) == ["résultat"] * 2


MINED = {
    "abbreviations-fr.txt": [
        ["Le service dirigé par le Pr. Morvan accueille cent malades", "Les lits manquent en hiver"],
        ["La commune compte env. 300 habitants et possède une école", "Le car ne passe plus"],
    ],
    "sentence-ends.txt": [
        ["The gallery shows modern art", "Few visitors climb the stairs"],
        ["The staff had expected a deal", "Nobody resigned that week"],
        ["Its founder stayed at home", "His mother was ill"],
        ["The diet lacks vitamin D", "The bones grow weak"],
    ],
    "footnote-digits.txt": [["The data were thin", "The drug was later approved"]],
    "line-end-hyphens.txt": [
        [
            "The committee published the full correspondence last week",
            "The minister has not answered the main charge",
        ],
        ["The library closed its reading room", "The ceiling was falling down"],
    ],
    "gutenberg.txt": [
        ["The ferryman was very tired that night", "He rowed the doctor across the river"],
        ["The inn was full", "The landlady found them a bed"],
    ],
    "wiki-entities.txt": [["Hale & Dunn built the first ferry", "The firm sold it within a year"]],
    "wiki-json.jsonl": MILL,
    "wiki-json-escapes.jsonl": [["Le guichet a fermé en été", "Les trains passent à midi"]],
    "wiki_00.bz2": MILL,
    "tei-speeches-fr.xml": [
        ["Le pont a été fermé en mars", "Les riverains le traversent à pied"],
        ["La mairie a détourné les bus", "La chaussée était inondée"],
        ["Le marché a changé de place", "Les étals ouvrent plus tard"],
    ],
    "tei-notes-fr.xml": [
        ["Le notaire vendit la ferme au printemps", "Les héritiers gardèrent le verger"],
        ["Le cocher attendait devant la grille", "Il ne voyait personne"],
    ],
    "europarl-source.txt": [
        ["The ports need a common tariff", "The Council has blocked the plan"],
        ["We voted against the text", "The annex was missing"],
        ["The fleet has shrunk by half", "Many yards have closed"],
    ],
    "raw.conllu": MILL[:2],
    "numbered-sentences.txt": [["The club cancelled the match", "The pitch was frozen"]],
}


def language_of(name):
    return "fr" if "-fr" in name or "escapes" in name else "en"


@pytest.mark.parametrize("name", MINED)
def test_a_text_gives_its_examples_and_no_warning(name, caplog):
    assert spans(mine(FILES / name, language_of(name))) == MINED[name]
    assert not caplog.text


@pytest.mark.parametrize(("suffix", "compression"), [(".xz", lzma), (".gz", gzip), (".bz2", bz2)])
@pytest.mark.parametrize("name", ["wiki-json.jsonl", "tei-notes-fr.xml", "raw.conllu", "gutenberg.txt"])
def test_every_format_may_be_compressed(name, suffix, compression, tmp_path):
    packed = tmp_path / f"{name}{suffix}"
    packed.write_bytes(compression.compress((FILES / name).read_bytes()))
    assert spans(mine(packed, language_of(name))) == MINED[name]
    packed.write_bytes(packed.read_bytes()[:-12])
    with pytest.raises(DiscrelError, match="not a whole"):
        mine(packed, language_of(name))


def test_numbered_sentences_may_have_a_title(tmp_path):
    (tmp_path / "titled.txt").write_bytes(b"News, 2020\n\n" + (FILES / "numbered-sentences.txt").read_bytes())
    assert spans(mine(tmp_path / "titled.txt", "en")) == MINED["numbered-sentences.txt"]


def test_an_option_makes_each_line_a_paragraph(discrel):
    command = f"mine {FILES / 'para.txt'} --language en --out"
    assert "Wrote 1 examples" in discrel(f"{command} wrapped.csv")[1]
    assert "Wrote 0 examples" in discrel(f"{command} lines.csv --paragraph-per-line")[1]


@pytest.mark.parametrize(
    ("name", "language", "warning"),
    [
        ("tokenised-lower.txt", "en", "tokenised or lower-cased"),
        ("tokenised-lower.txt", "en", "yield is far below the usual"),
        ("abbreviations-fr.txt", "en", "seems to be in French, but the language is set to English"),
        ("sentence-ends.txt", "fr", "seems to be in English, but the language is set to French"),
    ],
)
def test_a_text_that_yields_nothing_gets_a_reason(name, language, warning, caplog):
    assert mine(FILES / name, language).empty
    assert warning in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("paper.pdf", b"%PDF-1.7\n", "a PDF"),
        ("paper.txt", b"%PDF-1.7\n", "a PDF"),
        ("paper.docx", b"PK\x03\x04", "a Word"),
        ("paper.doc", b"\xd0\xcf\x11\xe0", "a Word"),
        ("paper.rtf", b"{\\rtf1 It rained, but we left.}", "an RTF"),
    ],
)
def test_a_document_is_refused_by_name(name, content, kind, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(DiscrelError, match=f"{name} is {kind} file. Export its content as plain text"):
        mine(tmp_path / name, "en")


def test_a_list_of_connectives_loses_nothing():
    with pytest.raises(DiscrelError, match=r"dupkey.yml: the key 'contrast' is repeated on line 3"):
        mine(FILES / "sentence-ends.txt", "en", connectives=FILES / "dupkey.yml")
    mined = mine(FILES / "sentence-ends.txt", "en", connectives=FILES / "empty-settings.yml")
    assert spans(mined, "pattern") == [["Its founder stayed at home", "His mother was ill", "joining"]]
