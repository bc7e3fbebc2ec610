"""A connective decides a pair's relation, or narrows the model's choice. The sentences are model-written."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from toy_model import CUES, toy_model

from discrel import DiscrelError
from discrel.classifier.featurisers import WordPairFeatures
from discrel.classifier.model import open_model
from discrel.classifier.pairs import as_examples
from discrel.classifier.signals import make_signals
from discrel.languages import LANGUAGES, get_language

MODELS = {code: toy_model(code) for code in LANGUAGES}
FOUR = {name: CUES[name] for name in ("contrast", "result", "explanation", "continuation")}


def label(model, left, right):
    return model.predict(pd.DataFrame({"left": [left], "right": [right]})).iloc[0]


def allowed(row):
    return {name.removeprefix("p_") for name, value in row.filter(regex="^p_").items() if value > 0}


@pytest.mark.parametrize(
    ("code", "left", "right", "connective", "relation"),
    [
        ("en", "Trees fell.", "For example, the elm came down.", "for example", "example"),
        ("en", "Trees fell.", "The elm, for instance, came down.", "for instance", "example"),
        ("en", "We ate.", "Then we left.", "then", "sequence"),
        ("en", "We ate.", "We then left.", "then", "sequence"),
        ("en", "It rained.", "Indeed, it poured.", "indeed", "detail"),
        ("en", "It rained.", "The wind also rose.", "also", "continuation"),
        ("en", "It rained.", "“Well, but we left,” she said.", "but", "contrast"),
        ("en", "It rained.", "And so, for example, we left.", "for example", "example"),
        ("en", "It rained.", "So that was that.", "so", "result"),
        ("en", "It rained.", "HOWEVER, WE LEFT.", "however", "contrast"),
        ("en", "We left.", "Because we had to.", "because", "explanation"),
        ("en", "We ate,", "and we drank.", "and", "continuation"),
        ("en", "We left", "because we had to.", "because", "explanation"),
        ("en", "Because it rained,", "we left.", "because", "result"),
        ("en", "We ate", "before we left.", "before", "sequence"),
        ("en", "Before we left,", "we ate.", "before", "other"),
        ("en", "If it rains,", "then we leave.", "if", "other"),
        ("fr", "Il pleut.", "Mais nous partons.", "mais", "contrast"),
        ("fr", "Il pleut.", "Nous sommes donc restés.", "donc", "result"),
        ("fr", "Les arbres tombent.", "Par exemple, l’orme est à terre.", "par exemple", "example"),
        ("fr", "Nous avons mangé.", "Puis nous sommes partis.", "puis", "sequence"),
        ("fr", "Nous restons.", "En effet, il pleut.", "en effet", "explanation"),
        ("fr", "Il pleut.", "Aussi sommes-nous restés.", "aussi", "result"),
        ("fr", "Nous restons", "parce qu’il pleut.", "parce qu'", "explanation"),
        ("fr", "Nous restons", "s'il pleut.", "s'il", "other"),
        ("de", "Es regnet.", "Wir gehen jedoch los.", "jedoch", "contrast"),
        ("de", "Es regnet.", "Deshalb bleiben wir hier.", "deshalb", "result"),
        ("de", "Wir aßen.", "Anschließend gingen wir.", "anschließend", "sequence"),
        ("de", "Bäume fielen.", "Zum Beispiel fiel die Ulme.", "zum beispiel", "example"),
        ("de", "Wir bleiben,", "weil es regnet.", "weil", "explanation"),
    ],
)
def test_a_connective_gives_its_relation(code, left, right, connective, relation):
    row = label(MODELS[code], left, right)
    assert (row["kind"], row["connective"], row["predicted"]) == ("explicit", connective, relation)


@pytest.mark.parametrize(
    ("code", "right"),
    [
        ("en", "So many people came."),
        ("en", "So did we."),
        ("en", "So great was the crowd that we left."),
        ("en", "The film Now And Then was on."),
        ("en", "Then-President Moss spoke."),
        ("en", "The then mayor spoke."),
        ("en", "However hard we tried, we failed."),
        ("en", "Still waters run deep."),
        ("en", "Instead of a bus, we took a train."),
        ("en", "In addition to the bus, we took a train."),
        ("en", "Although we were tired, we left."),
        ("en", "Because we were tired, we left."),
        ("en", "When we left, the sun came out."),
        ("en", "For an hour we waited."),
        ("en", "We left, but the others also stayed."),
        ("en", "Andrew left."),
        ("fr", "Mais oui !"),
        ("fr", "Peu après midi, le bus part."),
        ("fr", "Mais oui, nous partons."),
        ("fr", "Ainsi que prévu, nous partons."),
        ("fr", "De plus en plus de gens partent."),
        ("fr", "Alors que nous partions, il a plu."),
        ("fr", "Elle est aussi grande que lui."),
        ("fr", "S'agissant du bus, il part à midi."),
        ("de", "So viele Leute kamen."),
        ("de", "Auch wenn es regnet, gehen wir."),
        ("de", "Da steht der Bus."),
        ("de", "Es ist klein, aber fein."),
    ],
)
def test_a_word_that_joins_nothing_leaves_the_pair_implicit(code, right):
    row = label(MODELS[code], "It rained.", right)
    assert (row["kind"], row["connective"], allowed(row)) == ("implicit", "", set(CUES))


def test_an_ambiguous_connective_weighs_the_models_probabilities_for_the_bare_pair():
    bare = label(MODELS["en"], "It rained.", "We got wet.")
    joined = label(MODELS["en"], "It rained.", "And we got wet.")
    counts = {"continuation": 155, "detail": 83, "result": 41, "contrast": 13}
    total = sum(count * bare[f"p_{name}"] for name, count in counts.items())
    for name in CUES:
        assert joined[f"p_{name}"] == pytest.approx(counts.get(name, 0) * bare[f"p_{name}"] / total)
    assert joined["predicted"] == "result"
    assert label(MODELS["en"], "It rained.", "And the oak fell.")["predicted"] == "continuation"


def test_an_opening_so_may_signal_no_result():
    rights = ["So we got wet.", "So the tax is next."]
    assert [label(MODELS["en"], "It rained.", right)["predicted"] for right in rights] == ["result", "other"]


def test_the_classifier_sees_no_connective_and_no_pair_that_one_decides(monkeypatch):
    seen = []
    transform = WordPairFeatures.transform

    def spy(self, pairs, language):
        seen.extend(zip(pairs["left"], pairs["right"], strict=True))
        return transform(self, pairs, language)

    monkeypatch.setattr(WordPairFeatures, "transform", spy)
    lefts = ["We ate.", "We ate.", "While we ate,", "We ate."]
    rights = ["Well, and we drank.", "We then left.", "they drank.", "But we left."]
    MODELS["en"].predict(pd.DataFrame({"left": lefts, "right": rights}))
    assert seen == [("We ate", "We drank"), ("We ate", "We left"), ("We ate", "They drank")]


def test_a_connective_of_a_relation_that_the_model_lacks_is_skipped():
    row = label(toy_model(cues=FOUR), "Trees fell.", "For example, the elm came down.")
    assert (row["kind"], row["connective"]) == ("skipped", "for example")
    assert row["reason"] == "the connective signals a relation that the model lacks"
    assert row.filter(regex="^p_|predicted").isna().all()


def test_a_model_with_no_table_keeps_its_probabilities_for_the_whole_pair():
    model = open_model(Path(__file__).parent / "data" / "format-1.model")
    pairs = pd.DataFrame({"left": "It rained.", "right": ["However, we left.", "We left."]})
    labelled = model.predict(pairs)
    assert list(labelled["kind"]) == ["explicit", "implicit"]
    np.testing.assert_array_equal(labelled.filter(regex="^p_"), model._probabilities(as_examples(pairs)))


def test_the_table_is_saved_with_the_model(tmp_path):
    MODELS["fr"].save(tmp_path / "model")
    assert tuple(open_model(tmp_path / "model").signals) == MODELS["fr"].signals


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_connective_of_a_language_has_some_of_the_eight_relations(code):
    # Made for no relation, the table shows what the language's file itself says.
    for signal in make_signals(get_language(code), []):
        assert signal.relations and set(signal.relations) <= set(CUES), signal


def test_a_users_own_relations_overrule_the_languages_list():
    own = replace(get_language("en"), connectives={"time": ["then", "soon after"], "result": ["so"]})
    model = toy_model(own, {"time": "noon", "result": "wet"})
    for right in ("Then we got wet.", "Soon after we got wet."):
        assert allowed(label(model, "It rained.", right)) == {"time"}
    assert label(model, "It rained.", "So many got wet.")["kind"] == "implicit"


def own_language(tmp_path, **keys):
    content = {"parser": "it_core_news_sm", "connectives": {"contrast": ["ma"], "result": ["quindi"]}}
    (tmp_path / "italian.yml").write_text(yaml.safe_dump(content | keys))
    return get_language(tmp_path / "italian.yml")


def test_a_language_with_no_signals_uses_its_connectives_and_joiners(tmp_path):
    model = toy_model(own_language(tmp_path, joiners={"other": ["e"]}))
    assert allowed(label(model, "Piove.", "Ma partiamo.")) == {"contrast"}
    joined = label(model, "Piove.", "E partiamo.")
    assert (joined["kind"], allowed(joined)) == ("explicit", set(CUES))


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("poi", "an entry should read like"),
        ({"forms": "poi", "relations": ["sequence"]}, "'poi' is not a value for forms"),
        ({"forms": [False], "relations": ["sequence"]}, "forms must list words"),
        ({"forms": ["poi"], "relations": {"sequence": 0}}, "weight of sequence must be a number above 0"),
        ({"forms": ["poi"], "relations": ["sequence"], "patterns": ["last"]}, "Unknown pattern 'last'"),
        ({"forms": ["poi"], "relations": ["sequence"], "coma": True}, "Unknown setting 'coma'"),
        ({"forms": ["poi"], "relations": ["sequence"], "not_before": "("}, "not a regular expression"),
    ],
)
def test_a_wrong_entry_is_named(tmp_path, entry, message):
    with pytest.raises(DiscrelError, match=f"In the signals of italian, .*{message}"):
        make_signals(own_language(tmp_path, signals={"connectives": [entry]}), list(CUES))
