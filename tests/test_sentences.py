"""Paragraphs and sentences of raw text. The texts, and the files in `data/faults`, are model-written."""

import random
import textwrap
import unicodedata
from io import StringIO
from pathlib import Path

import pytest

from discrel.corpora.raw import HOLE, plain_passages, read_plain_text
from discrel.corpora.sample import SAMPLE
from discrel.languages import get_language
from discrel.mining.connectives import load_lexicon
from discrel.mining.miner import mine, mine_text
from discrel.text import paragraphs
from discrel.text.normalise import NORMALISATION, letters, normalise
from discrel.text.rewriting import traced

FAULTS = Path(__file__).parent / "data" / "faults"


def splitter(language):
    return load_lexicon(get_language(language)).split


def passages(text):
    return list(plain_passages("", StringIO(text, newline="")))


def sentences_by_paragraph(text, language="en"):
    return [splitter(language)(passage.text) for passage in passages(text)]


def language_of(name):
    return name[-2:] if name[-3] == "-" else "en"


MINED = {
    "abbreviations": [
        "The first test went well ‖ The second one contradicts Eq. 7 at high loads",
        "The plan had support ‖ The mayor closed the Dept. Of Water last spring",
    ],
    "sentence-ends-fr": [
        "Il vend des objets d'art ‖ Il ne possède aucun tableau",
        "Les enfants manquaient de vitamine D ‖ Le médecin ne prescrivit rien",
    ],
    "footnotes": [
        "The dam was raised in two stages ‖ The lake never filled",
        "The treatment began at once ‖ The patient did not improve",
    ],
    "emoji": ["The salad was limp ‖ The waiter was kind", "The walk took an hour ‖ The night was warm"],
    "bullets": ["The bar stays open ‖ The kitchen closes at nine"],
    "ordinal-de": [
        "Zum 150. Jahrestag hat die Schule ein Konzert geplant ‖ Die Aula ist gesperrt",
        "In der 118. Minute fiel das einzige Tor ‖ Der Jubel blieb aus",
    ],
    "number-ends-sentence-de": ["Sie steht jeden Morgen am Ofen ‖ Die Kunden werden weniger"],
    "quoted-question": ["Is the bridge open? Nora asked from the cab ‖ The guard gave no answer"],
    "suspended-hyphen-de": [
        "Die Firma baut seit Jahren Ein- und Zweifamilienhäuser ‖ Die Nachfrage sinkt stark"
    ],
}


@pytest.mark.parametrize("name", MINED)
def test_a_file_gives_whole_sentences_as_spans(name):
    examples = mine(FAULTS / f"{name}.txt", language_of(name))
    assert list(examples["left"] + " ‖ " + examples["right"]) == MINED[name]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "numbered-list",
            [["The boats left at dawn."], ["The nets came back empty."], ["The crews went home."]],
        ),
        ("dash-turns-fr", [["Le four est déjà chaud.", "La pâte a mal levé.", "Nous attendrons une heure."]]),
    ],
)
def test_list_items_are_paragraphs_and_turns_are_sentences(name, expected):
    split = splitter(language_of(name))
    assert [split(passage.text) for passage in read_plain_text(FAULTS / f"{name}.txt")] == expected


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "See Figs. 2 and 3, and eq. (4) too.|We ate figs.|Ames left."),
        ("en", "It grew (see Fig. 2).|Subjects left, as in Fig. 3.|Others stayed."),
        ("en", "She runs the Dept.|However, Ms. Moss runs the Univ. Press."),
        ("en", '"Run!" Old Tom shouted.|"Why?"|He said nothing.|"Now?"|Nora shook her head.'),
        ("fr", "M. Le Gall cite J. Le Roy et l'art. L. 12 du code.|Il aime l'art.|Jean aussi."),
        ("fr", "Voir la fig. 3 et le chap. IV du livre.|Il a un plan B.|Les autres non."),
        ("de", "Siehe Abb. 3 und z. B. Die Zeit.|Es fehlt Vitamin D.|Die Kinder sind müde."),
        ("de", "Sie wird Spionin.|1869 flieht sie mit ca. 300 Mark.|12 Jahre vergehen."),
        ("de", "Er wurde 104.|Im 21. Jahrhundert ist das selten.|Es war 1990.|Müller kam."),
    ],
)
def test_a_full_stop_ends_a_sentence_only_where_it_should(language, marked):
    assert splitter(language)(marked.replace("|", " ")) == marked.split("|")


@pytest.mark.parametrize(
    "between",
    [
        ".7,8 ",
        ".12–14 ",
        ".⁴,⁵ ",
        ".3\n",
        ".",
        " [5].",
        ".[5] ",
        ". 😍👍🏽 ",
        ". ❤️",
        ". :-) ",
        ". :D ",
        " 😍 ",
        ". — ",
        ". • ",
        ". 2) ",
    ],
)
@pytest.mark.parametrize(
    ("language", "first", "second"),
    [
        ("en", "The soup was cold", "The bread was old."),
        ("fr", "La soupe a brûlé", "Elle est froide."),
        ("de", "Die Suppe war süß", "Das Brot war alt."),
    ],
)
def test_what_stands_between_two_sentences_is_part_of_neither(language, first, second, between):
    assert splitter(language)(first + between + second) == [f"{first}.", second]


@pytest.mark.parametrize("text", ["Call java.lang.String here.", "We ❤️ Paris in May.", "It is 3.5 km."])
def test_a_dotted_name_or_an_emoji_inside_a_sentence_stays(text):
    assert splitter("en")(text) == [text]


@pytest.mark.parametrize(
    ("language", "wrapped", "expected"),
    [
        ("en", "The pre-\nand post-war years.", "The pre- and post-war years."),
        ("en", "The auth- \r\n  or met the Anglo-\nSaxons.", "The author met the Anglo-Saxons."),
        ("fr", "Les soins pré-\net postnataux.", "Les soins pré- et postnataux."),
        ("de", "Der Kür-\nbis ist für Drei-\nbis Vierjährige.", "Der Kürbis ist für Drei- bis Vierjährige."),
    ],
)
def test_a_hyphen_at_a_lines_end_is_dropped_only_from_a_broken_word(language, wrapped, expected):
    assert splitter(language)(wrapped) == [expected]


@pytest.mark.parametrize("markers", [["-"] * 3, ["•"] * 3, ["–"] * 3, ["1.", "2.", "3."], ["a)", "b)", "c)"]])
def test_any_list_gives_its_items_without_their_markers(markers):
    items = ["The pitch will be drained before the season", "The fees\n  will rise", "The bar stays open"]
    lines = [f"{marker} {item}" for marker, item in zip(markers, items, strict=True)]
    assert sentences_by_paragraph("\n".join(["We decided:", *lines, "Then we left."])) == [
        ["We decided:"],
        [items[0]],
        ["The fees will rise"],
        [items[2]],
        ["Then we left."],
    ]


def test_a_wrapped_line_may_start_like_a_list_item():
    assert sentences_by_paragraph("Die Straße ist seit dem\n3. Mai gesperrt.", "de") == [
        ["Die Straße ist seit dem 3. Mai gesperrt."]
    ]


def sample_paragraphs(language):
    return (SAMPLE / language / "news.txt").read_text(encoding="utf-8").strip().split("\n\n")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_layout_of_a_text_gives_the_same_sentences(language):
    texts = [" ".join(text.split()) for text in sample_paragraphs(language)]
    expected = [splitter(language)(text) for text in texts]
    layouts = ["\n".join(texts), "\r\n".join(texts), "\n\n".join(texts)]
    for width in (60, 72, 120):
        layouts.append("\n\n".join(textwrap.fill(text, width, break_on_hyphens=False) for text in texts))
    for layout in layouts:
        assert sentences_by_paragraph(layout, language) == expected


def test_short_documents_on_a_line_each_are_not_joined():
    reviews = ["The soup was cold. We left early.", "But the view is fine", "Nice staff. Slow service."]
    assert [passage.text for passage in passages("\n".join(reviews))] == reviews


def test_a_sentence_on_each_line_is_running_text():
    lines = ["Mrs. Moss came late.", "However, nobody minded."]
    assert sentences_by_paragraph("\n".join(lines)) == [lines]


def test_offsets_give_each_sentence_as_written():
    written = [
        "« Le cœur du pro-\r\n  blème est là ! »",
        unicodedata.normalize("NFD", "L’été   a brûlé [3]."),
        "12 élèves sont partis.",
        "Élise est restée.",
    ]
    text = "Un début.\r\n\r\n  {} {} 😍 {}4,5\r\n— {}\r\n".format(*written)
    passage = passages(text)[1]
    spans = splitter("fr").spans(passage.text)
    assert [text[passage.start + start : passage.start + end] for start, end in spans] == written


def test_offsets_agree_with_the_sentences_on_any_text():
    rng = random.Random(0)
    pieces = ["The", "cœur", "e\u0301te\u0301", "l’", "Dr.", "ends.", "ends.7", "[4]", "'Go.", "Now'", "3."]
    pieces += [*"«»“”()!?…—😍", ":)", "mid-\n", "\n", "\u00a0", "\u00ad", "\u2000"]
    split = splitter("en")
    for _ in range(1000):
        text = "".join(rng.choice(pieces) + rng.choice(["", " ", " "]) for _ in range(rng.randint(0, 14)))
        assert traced(text, NORMALISATION)[0] == normalise(text)
        found = [unicodedata.normalize("NFC", text[start:end]) for start, end in split.spans(text)]
        assert list(map(letters, found)) == list(map(letters, split(text))), text


def test_a_cut_paragraph_keeps_its_offsets_and_marks_the_broken_sentence(monkeypatch):
    monkeypatch.setattr(paragraphs, "LONGEST_PARAGRAPH", 20)
    text = "We walked along the\nriver and then met\n  Anna at the mill."
    first, second = passages(text)
    assert (first.is_cut, second.text) == (True, f"{HOLE}Anna at the mill.")
    assert first.text + second.text.removeprefix(HOLE) == text
    assert text[second.start + 1 :] == second.text[1:]


def test_a_string_is_mined_as_its_file_is():
    path = FAULTS / "footnotes.txt"
    from_string = mine_text(path.read_text(encoding="utf-8"), "en")
    assert len(from_string) == 2
    assert from_string.drop(columns=["doc", "source"]).equals(
        mine(path, "en").drop(columns=["doc", "source"])
    )
