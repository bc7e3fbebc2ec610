"""Mining a user's own text, in the shapes that it comes in."""

import gzip
import textwrap

import pandas as pd
import pytest

from discrel import DiscrelError, mine, read_examples
from discrel.corpora import text_files
from discrel.corpora.sample import SAMPLE
from discrel.languages import LANGUAGES, get_language
from discrel.mining import chunks
from discrel.mining.connectives import load_lexicon
from discrel.mining.own_connectives import read_connectives

PARAGRAPHS = [
    "The ferry stayed in port because a gale had been forecast.",
    "The road has been shut since Monday. As a result, the pupils take the train.",
]
TEXT = "\n\n".join(PARAGRAPHS)
FOUND = [["explanation", "A gale had been forecast"], ["result", "The pupils take the train"]]


def found(path, **options):
    return mine(path, "en", **options)[["relation", "right"]].to_numpy().tolist()


def test_wrapping_compression_and_folders_change_nothing(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(TEXT.encode()))
    (tmp_path / "texts" / "2001").mkdir(parents=True)
    (tmp_path / "texts" / ".DS_Store").write_bytes(b"\0\1")
    (tmp_path / "texts" / "2001" / "a").write_text(
        "\n\n".join(textwrap.fill(each, 30) for each in PARAGRAPHS)
    )
    assert found(tmp_path / "a.txt") == found(tmp_path / "texts") == FOUND
    assert {*mine(tmp_path / "texts", "en")["doc"]} == {"2001/a"}
    pd.testing.assert_frame_equal(mine(tmp_path / "a.txt.gz", "en"), mine(tmp_path / "a.txt", "en"))


def test_gigaword_and_tei_give_their_paragraphs_and_no_headline(tmp_path):
    headline = "The mayor resigned because the bridge had fallen."
    body = "".join(f"<P>\n{textwrap.fill(each, 30)}\n</P>\n" for each in PARAGRAPHS)
    story = (
        f'<DOC id="X_1" type="story" >\n<HEADLINE>\n{headline}\n</HEADLINE>\n<TEXT>\n{body}</TEXT>\n</DOC>'
    )
    (tmp_path / "x.gz").write_bytes(gzip.compress(story.encode()))
    tei = f"<teiHeader><p>{headline}</p></teiHeader><text><body>{body.replace('P>', 'p>')}</body></text>"
    (tmp_path / "x.xml").write_text(f'<TEI xmlns="urn:test">{tei}</TEI>')
    assert found(tmp_path / "x.gz") == found(tmp_path / "x.xml") == FOUND
    assert {*mine(tmp_path / "x.gz", "en")["doc"]} == {"X_1"}


def test_text_without_sentence_breaks_is_skipped_and_reported(tmp_path, caplog):
    (tmp_path / "a.txt").write_text("it rains, but " * 50_000 + " " * 150_000 + "it pours\n\n" + TEXT)
    assert found(tmp_path / "a.txt") == FOUND
    assert "without a sentence break" in caplog.text
    assert "Skipped 150,0" in caplog.text


def test_a_giant_line_is_cut_between_sentences(tmp_path, monkeypatch):
    monkeypatch.setattr(text_files, "LONGEST_LINE", 100)
    text = " ".join(PARAGRAPHS * 20)
    (tmp_path / "a.txt").write_text(text)
    pieces = list(text_files.lines(tmp_path / "a.txt", "utf-8"))
    assert " ".join(pieces) == text
    assert all(piece.endswith(".") and len(piece) <= 200 for piece in pieces)


def test_damaged_and_oversized_files_are_refused(tmp_path, monkeypatch):
    (tmp_path / "a.gz").write_bytes(gzip.compress(TEXT.encode())[:-20])
    with pytest.raises(DiscrelError, match=r"a\.gz is not a whole gzip file"):
        mine(tmp_path, "en")
    monkeypatch.setattr(text_files, "LARGEST_XML", 10)
    (tmp_path / "a.xml").write_text("<TEI><text/></TEI>")
    with pytest.raises(DiscrelError, match="XML of over"):
        mine(tmp_path / "a.xml", "en")


def test_workers_keep_the_order_and_drop_duplicates_across_chunks(monkeypatch, tmp_path):
    news = (SAMPLE / "en" / "news.txt").read_text(encoding="utf-8")
    (tmp_path / "a.txt").write_text(f"{news}\n\n{news}", encoding="utf-8")
    whole = mine(tmp_path / "a.txt", "en")
    monkeypatch.setattr(chunks, "CHUNK", 5_000)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")
    pd.testing.assert_frame_equal(mine(tmp_path / "a.txt", "en"), whole)
    assert whole["id"].is_unique

    sample = mine(tmp_path / "a.txt", "en", size=50)
    assert list(sample["relation"].value_counts()) == [10] * 5
    assert {*sample["id"]} < {*whole["id"]}


def test_own_connectives_mine_a_new_relation(discrel, tmp_path):
    (tmp_path / "a.txt").write_text(
        f"{TEXT}\n\nThe choir sang for an hour. Afterwards, the mayor gave a speech."
    )
    (tmp_path / "c.yml").write_text("Narration: [Afterwards, meanwhile]\nexplanation: [because]\n")
    assert discrel("mine --language en a.txt --connectives c.yml --out a.csv")[0] == 0
    assert list(read_examples("a.csv")["relation"]) == ["explanation", "narration"]


@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_copy_of_the_shipped_connectives_is_a_valid_file(language):
    copy = read_connectives(LANGUAGES[language], get_language(language))
    assert copy.connectives == load_lexicon(get_language(language)).connectives


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("just words", "expected relations"),
        ("result:", "'result' has no list of connectives"),
        ("result: [so, no]", "Put words such as 'no'"),
        ("result: [so]\ncontrast: [So]", "'so' is listed for both result and contrast"),
        ("result: {so: {category: verb}}", "Choose from: adverb"),
        ("result: {so: {coma: true}}", "'coma'"),
        ("result: {so: {patterns: initial}}", "must be a list"),
        ("result: {so: {not_before: '('}}", "unterminated"),
        ("result: [so", "line 1"),
    ],
)
def test_a_bad_connective_file_gets_its_cause(tmp_path, text, message):
    (tmp_path / "c.yml").write_text(text)
    with pytest.raises(DiscrelError, match=f"(?s)c.yml: .*{message}"):
        read_connectives(tmp_path / "c.yml", get_language("en"))
