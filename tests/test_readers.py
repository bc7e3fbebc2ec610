"""Each format, on a few lines written for these tests."""

import pytest

from discrel.corpora import gum
from discrel.corpora.annotated import read_conllu
from discrel.corpora.disrpt import read_rels
from discrel.corpora.raw import (
    HOLE,
    read_assemblee,
    read_europarl,
    read_gnad,
    read_plain_text,
    read_wikiextractor,
)
from discrel.corpora.rsd import read_rsd
from discrel.errors import DiscrelError


@pytest.fixture
def save(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def texts(passages):
    return [passage.text for passage in passages]


def conllu(name, *sentences):
    """A word that ends in * is a verb, and one that ends in + has no space after it. ¶ opens a paragraph."""
    lines = [f"# newdoc id = {name}"]
    for sentence in sentences:
        lines += ["# newpar"] * sentence.startswith("¶")
        for number, word in enumerate(sentence.lstrip("¶").split(), start=1):
            if word == "do*":
                lines.append(f"{number}-{number + 1}\tdon't" + "\t_" * 8)
            tag, misc = "VERB" if "*" in word else "X", "SpaceAfter=No" if word.endswith("+") else "_"
            lines.append(f"{number}\t{word.rstrip('*+')}\t_\t{tag}\t_\t_\t0\tdep\t_\t{misc}")
        lines += [f"{number}.1\tgap" + "\t_" * 8, ""]
    return "\n".join(lines) + "\n"


RELS = "doc\tunit1_toks\tunit2_toks\tunit1_txt\tdir\torig_label\tlabel\n"


def test_rels_rebuilds_text_from_token_indices(save):
    save(
        "a.conllu",
        conllu("first", "Rien .") + conllu("second", "L' ex - chef , las , part* .", "Il pleut* ."),
    )
    (link,) = read_rels(
        save("a.rels", RELS + 'second\t1-5,8-9\t10-12\t"an open quote\t1<2\texplanation\tcausal\n')
    )
    row = link.example("test", link.label, "given")
    assert (row["left"], row["right"]) == ("L'ex-chef, part", "Il pleut")
    assert (row["relation"], row["direction"], row["inter_sentential"]) == ("explanation", "backward", True)
    in_order = link.example("test", link.label, "text-order")
    assert (in_order["relation"], in_order["direction"]) == ("result", "forward")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("doc\tdir\n", "line 1: no column unit1_toks"),
        (RELS + "a\t1\t9\t_\t1>2\tx\tx\n", "line 2: tokens 9"),
        (RELS + "b\t1\t2\t_\t1>2\tx\tx\n", "line 2: .* no document 'b'"),
        (RELS + "a\t1\t2\n", "line 2: 3 columns"),
    ],
)
def test_a_bad_rels_file_is_named_with_its_line(save, text, message):
    save("a.conllu", conllu("a", "Rien ."))
    with pytest.raises(DiscrelError, match=message):
        read_rels(save("a.rels", text))


def test_rsd_gives_sporleder_pairs(save):
    sentences = ["¶Notes", "¶Owls+ , oddly+ , hunt* and they do* n't sing*+ .", "Mice hide*+ .", "[ 3 ]"]
    document = read_conllu(save("d.conllu", conllu("d", *sentences)))["d"]
    units = [
        ("Notes", 2, "organization-heading_r", "_"),
        ("Owls ,", 0, "ROOT", "_"),
        ("oddly ,", 2, "evaluation-comment_r", "_"),
        ("hunt", 2, "same-unit_m", "_"),
        ("and they do n't sing .", 4, "joint-list_m", "semantic-x-1-_;dm-and-7-gold"),
        ("Mice hide .", 2, "causal-result_r", "_"),
        ("[ 3 ]", 6, "explanation-evidence_r", "_"),
    ]
    lines = [
        f"{n}\t{text}\t0\t_\t_\t_\t{head}\t{label}\t_\t{signals}"
        for n, (text, head, label, signals) in enumerate(units, 1)
    ]
    links = [
        link for link in read_rsd(save("d.rsd", "\n".join(lines)), document) if link.label in gum.RELATION_OF
    ]
    listed, caused, cited = map(gum.as_sporleder_pair, links)
    assert cited is None
    row = listed.example("gum", "continuation", "given")
    assert (row["left"], row["right"], row["connective"]) == ("Owls, hunt", "And they don't sing", "and")
    row = caused.example("gum", "result", "given")
    assert (row["left"], row["right"]) == ("Owls, oddly, hunt and they don't sing", "Mice hide")
    assert (row["sentences_before"], row["sentences_after"]) == (0, 1)


@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-8")])
def test_plain_text_gives_its_paragraphs_as_written(save, ending, encoding):
    text = "  Background\n  The café was\nfull.\n \n\nThe\nMayor came.\n".replace("\n", ending)
    found = texts(read_plain_text(save("a.txt", text, encoding)))
    assert found == [f"The café was{ending}full.", f"The{ending}Mayor came."]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(save, encoding):
    path = save("a.txt", "Un café noir.", encoding)
    with pytest.raises(DiscrelError, match=r"a\.txt is not utf-8 text"):
        list(read_plain_text(path))
    assert texts(read_plain_text(path, encoding=encoding)) == ["Un café noir."]


def test_text_without_breaks_still_streams(save):
    passages = texts(read_plain_text(save("a.txt", "word " * 200_000)))
    assert max(map(len, passages)) <= 200_001 < sum(map(len, passages))


def test_wikiextractor_drops_titles_and_marks_holes(save):
    path = save(
        "wiki_00", '<doc id="7" title="Tarn">\nTarn\n\nIt is deep.\nIt covers , or formula_1.\n</doc>\n'
    )
    whole, holed = read_wikiextractor(path)
    assert (whole.doc, whole.text) == ("7", "It is deep.")
    assert holed.text == f"It covers{HOLE}, or {HOLE}."


def test_gnad_gives_each_article_without_its_topic(save):
    first, second = read_gnad(save("test.csv", "Sport;'Geht''s? \"Ja\"; gut.'\nWeb;Es regnet.\n"))
    assert texts([first, second]) == ['Geht\'s? "Ja"; gut.', "Es regnet."]
    assert (first.doc, second.doc, first.is_paragraph) == ("test:1", "test:2", False)


def test_europarl_hides_its_tags_and_breaks_at_gaps(save):
    def tagged(word):
        return f"<Alignment>\n   <DiscourseConnective>{word}</DiscourseConnective>\n  </Alignment>"

    def chunk(offset, text):
        return f'<ParallelChunk docOffset="{offset}"><en>x</en><fr>{text}</fr></ParallelChunk>'

    elided = tagged("parce qu'")
    turn = [
        (1, "au nom du groupe. - (DE) Un."),
        (2, f"{tagged('Donc')}, deux {elided}il pleut."),
        (4, "Trois."),
    ]
    turn += [(5, ""), (6, "Quatre."), (7, "(Applaudissements)"), (8, "Cinq.")]
    speakers = f'<Speaker name="President">{chunk(0, "Silence.")}</Speaker><Speaker name="A">'
    path = save(
        "ep.xml", f"<DOCUMENT>{speakers}{''.join(chunk(*each) for each in turn)}</Speaker></DOCUMENT>"
    )
    assert texts(read_europarl(path, "fr")) == [
        "Un. Donc, deux parce qu'il pleut.",
        "Trois.",
        "Quatre.",
        "Cinq.",
    ]


def test_assemblee_keeps_only_speeches(save):
    def turn(name, text, code="PAROLE_GENERIQUE", style="NORMAL"):
        speaker = f"<orateurs><orateur><nom>{name}</nom></orateur></orateurs>"
        codes = f'code_grammaire="{code}" code_style="{style}"'
        return f"<paragraphe {codes}>{speaker}<texte>{text}</texte></paragraphe>"

    turns = [
        turn("Mme la présidente", "La parole est à vous."),
        turn(
            "M. Roux",
            "Un<italique>. (Rires.)</italique> Le 1<exposant>er</exposant>.<br/>"
            "Lisez <italique>Candide</italique>.",
        ),
        turn("Mme Blanc", "Bravo !", code="INTERRUPTION_1_10"),
        turn("", "(La séance est levée.)", style="Info Italiques"),
    ]
    path = save("cr.xml", f'<compteRendu xmlns="urn:test">{"".join(turns)}</compteRendu>')
    assert texts(read_assemblee(path)) == ["Un. Le 1er.", "Lisez Candide."]
    with pytest.raises(DiscrelError, match="not well-formed"):
        list(read_assemblee(save("cut.xml", "<compteRendu><paragraphe>")))
