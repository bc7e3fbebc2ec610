"""A language is one data file: German as it is shipped, and a user's own by its path."""

import json
from itertools import product
from pathlib import Path

import pandas as pd
import pytest

from discrel import DiscrelError, load_model, mine
from discrel.corpora.raw import Passage
from discrel.languages import get_language, language_from
from discrel.mining.candidates import find_candidates
from discrel.mining.connectives import load_lexicon
from discrel.mining.coverage import Coverage
from discrel.mining.miner import mine_passages
from discrel.mining.own_connectives import with_connectives
from discrel.text.normalise import normalise

# All the German here is model-written.
SUBJECTS = ["Der Bürgermeister", "Die Lehrerin", "Der Verein", "Die Gemeinde", "Der Nachbar", "Die Firma"]
THINGS = ["den Garten", "die Brücke", "das Haus", "den Wagen", "die Halle", "das Boot", "den Laden"]
FRAMES = {
    "contrast": "{0} hat {1} gekauft. Aber niemand will {1} sehen.",
    "explanation": "{0} hat {1} verkauft, denn die Kosten waren zu hoch.",
    "result": "{0} hat {1} vergessen. Wir müssen deshalb {1} suchen.",
    "continuation": "{0} hat {1} geputzt. Die Kinder haben außerdem {1} bemalt.",
}


def mined(text, language="de"):
    found = mine_passages([Passage("", text)], get_language(language))
    return [tuple(row) for row in found[["relation", "left", "right"]].to_numpy()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Die Straße ist seit dem 3. Mai gesperrt. Die Schüler fahren deshalb mit dem Zug.",
            [("result", "Die Straße ist seit dem 3. Mai gesperrt", "Die Schüler fahren mit dem Zug")],
        ),
        (
            "Die Fähre blieb im Hafen, denn ein Sturm war angesagt.",
            [("explanation", "Die Fähre blieb im Hafen", "Ein Sturm war angesagt")],
        ),
        # Each of these would leave the verb out of its place, or lose a comma.
        ("Die Straße ist gesperrt. Deshalb fahren die Schüler mit dem Zug.", []),
        ("Es ist Montag geworden. Die Straße ist gesperrt, deshalb fahren wir mit dem Zug.", []),
        ("Die Fähre blieb im Hafen, weil ein Sturm angesagt war.", []),
        ("Die Preise sind gestiegen. Die Zahlen zeigen zudem, dass die Löhne sinken.", []),
    ],
)
def test_german_is_mined_only_where_an_ordinary_clause_is_left(text, expected):
    assert mined(text) == expected


def test_guillemets_may_point_either_way():
    assert {normalise(f"Er sagte {each} und ging") for each in ["»nein«", "« nein »", "„nein“"]} == {
        'Er sagte "nein" und ging'
    }


def german_files(folder):
    texts = {
        name: [frame.format(*each) for each in product(SUBJECTS, THINGS)] for name, frame in FRAMES.items()
    }
    (folder / "text.txt").write_text(
        "\n\n".join(each for own in texts.values() for each in own), encoding="utf-8"
    )
    rows = [
        (name, f"{who} sieht {what}", f"Das ist ein Fall von {name}")
        for name, (who, what) in product(FRAMES, zip(SUBJECTS * 2, THINGS + THINGS[:1], strict=False))
    ]
    pd.DataFrame(rows, columns=["relation", "left", "right"]).to_csv(folder / "own.csv")


def test_german_trains_and_predicts(discrel, tmp_path):
    german_files(tmp_path)
    status, printed = discrel("train --language de --raw text.txt --encoder none --out model")
    assert (status, "It has no score of its own" in printed) == (0, True)
    assert load_model("model").relations == sorted(FRAMES)
    assert "Wrote 32 pairs" in discrel("predict model own.csv --out out.csv")[1]


@pytest.mark.extended
def test_baselines_runs_on_a_language_by_its_path(discrel, tmp_path):
    german_files(tmp_path)
    lists = "{contrast: [aber], explanation: {denn: {category: coordinator}}, "
    lists += "result: {deshalb: &a {mobile: true}}, "
    parser = "{package: de_core_news_sm, labels: {sb: nsubj}}"
    Path("xx.yml").write_text(
        f"parser: {parser}\nconnectives: {lists}continuation: {{außerdem: *a}}}}", "utf-8"
    )
    command = "run baselines --profile sample -p language xx.yml -p natural own.csv"
    assert "no raw text in xx" in discrel(command)[1]
    status, printed = discrel(f"{command} -p raw text.txt")
    assert status == 0, printed
    results = pd.read_csv("runs/sample/results/baselines.csv")
    assert ({*results["language"]}, "ArtOnly" in {*results["system"]}) == ({"xx"}, True)


def test_a_model_and_connectives_are_enough(tmp_path):
    (tmp_path / "en.yml").write_text("parser: en_core_web_sm\nconnectives:\n  Cause: [therefore]\n")
    (tmp_path / "a.txt").write_text("The road was shut. Therefore, we took the train.")
    assert list(mine(tmp_path / "a.txt", tmp_path / "en.yml")["relation"]) == ["cause"]
    (tmp_path / "en.yml").write_text("parser: en_core_web_sm\nconnectives:\n  effect: [therefore]\n")
    assert get_language(tmp_path / "en.yml").relations == ["effect"]


@pytest.mark.parametrize("code", ["en", "fr", "de"])
def test_a_language_is_made_again_from_its_definition(code):
    language = get_language(code)
    assert vars(language_from(language.definition())) == vars(language)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs the keys parser"),
        ("parser: a_b\nconnectives: [so]", "must list relations"),
        ("parser: a_b\nconnectives: {a: [so]}\nstemer: x", "Unknown key of the file: 'stemer'"),
        ("parser: os.path\nconnectives: {a: [so]}", "must name a spaCy model"),
        ("parser: {package: a_b, version: 3.8}\nconnectives: {a: [so]}", "version must be text in quotes"),
        (
            "parser: a_b\nconnectives: {a: [so]}\ngrammar: {subjects: (}",
            "subjects is not a regular expression",
        ),
        ("parser: a_b\nconnectives: {a: [so], a: [no]}", "the key 'a' is repeated"),
        ("parser: a_b\nconnectives: {a: [no]}", "Put words such as 'no'"),
        ("parser: [", "xx.yml"),
    ],
)
def test_a_fault_in_the_file_is_named(tmp_path, text, message):
    (tmp_path / "xx.yml").write_text(text)
    with pytest.raises(DiscrelError, match=message):
        load_lexicon(get_language(tmp_path / "xx.yml"))


ITALIAN = ["Il dott. Rossi è arrivato tardi.", "Nessuno lo aspettava."]


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("italian", "parser: it_core_news_sm"),
        ("my", "parser: it_core_news_sm"),
        # As a model of format 1 stores it.
        ("italian", "parser: it_core_news_sm\ncode: italian"),
        ("italian", "parser: en_core_web_sm\ncode: it"),
        ("italian", "parser: en_core_web_sm\nsentence_rules: it"),
    ],
)
def test_sentence_rules_do_not_depend_on_the_files_name(tmp_path, name, keys):
    (tmp_path / f"{name}.yml").write_text(f"{keys}\nconnectives: {{contrast: [ma]}}")
    assert load_lexicon(get_language(tmp_path / f"{name}.yml")).split(" ".join(ITALIAN)) == ITALIAN
    assert load_lexicon(get_language("en")).split(" ".join(ITALIAN)) != ITALIAN


def test_a_files_own_abbreviations_correct_the_splitter():
    keys = {"parser": "en_core_web_sm", "connectives": {"contrast": ["but"]}}
    sentences = ["We met Insp. Moss of the Yard.", "It hurt me.", "Ames left."]
    corrected = language_from(keys | {"abbreviations": "Yd|Cllr|Insp", "not_abbreviations": "me"})
    assert load_lexicon(corrected).split(" ".join(sentences)) == sentences
    assert load_lexicon(language_from(keys)).split(" ".join(sentences)) != sentences


@pytest.mark.parametrize(
    ("parser", "connective", "text", "spans"),
    [
        (
            "es_core_news_sm",
            "pero",
            "Llueve desde ayer. ¿Vamos a salir hoy? Pero no tenemos paraguas.",
            ("Vamos a salir hoy", "No tenemos paraguas"),
        ),
        (
            "ru_core_news_sm",
            "но",
            "Мы вышли очень рано. Но дорога была закрыта.",
            ("Мы вышли очень рано", "Дорога была закрыта"),
        ),
    ],
)
def test_a_sentence_may_start_with_any_capital_or_an_inverted_mark(parser, connective, text, spans):
    lexicon = load_lexicon(language_from({"parser": parser, "connectives": {"contrast": [connective]}}))
    (found,) = find_candidates(lexicon, "given", [Passage("", text)], Coverage())
    assert (found.left, found.right) == spans


def test_a_language_with_a_users_connectives_can_be_stored(tmp_path):
    (tmp_path / "c.yml").write_text("Narration: [afterwards]\ncause: [because]\n")
    language = with_connectives(get_language("en"), tmp_path / "c.yml")
    stored = language_from(json.loads(json.dumps(language.definition())))
    assert stored.relations == ["narration", "cause"]
    assert load_lexicon(stored) == load_lexicon(language)
    assert load_lexicon(stored).by_form["because"].category == "subordinator"
