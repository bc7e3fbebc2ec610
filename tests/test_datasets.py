"""Languages, corpora and pools as values."""

from dataclasses import replace

import pandas as pd
import pytest

from discrel import DiscrelError, MaxEnt, evaluate
from discrel.corpora.sample import sample_examples
from discrel.datasets import choose_data, experiment_examples
from discrel.datasets.catalogue import CORPORA
from discrel.evaluation import NaturalFolds
from discrel.features import braud_denis_features
from discrel.languages import get_language


def test_a_new_corpus_is_one_reader_and_one_entry(monkeypatch):
    def read(corpus):
        return sample_examples(corpus.language.code)[::2].reset_index(drop=True)

    monkeypatch.setitem(CORPORA, "half", {"read": read})
    corpus, _ = choose_data("en", "quick", corpus="half")
    examples = experiment_examples(corpus, choose_data("en", "sample")[1])
    outcome = evaluate({"MaxEnt": MaxEnt()}, braud_denis_features(examples, "en"), examples, NaturalFolds())
    assert {*outcome.predictions["id"]} == {*read(corpus)["id"]}


def test_a_languages_own_words_decide_its_features():
    english, examples = get_language("en"), sample_examples("en")
    without = replace(english, verbs=english.verbs | {"negations": []})
    negated = [braud_denis_features(examples, each)["negation_right"].any() for each in (english, without)]
    assert negated == [True, False]


def test_label_blind_examples_keep_only_the_parses_of_unchanged_spans():
    corpus, pool = choose_data("fr", "sample")
    plain = pool.examples(corpus)
    plain.loc[:9, "right"] += ", mais non"
    blind = corpus.label_blind(plain)
    changed = plain["right"] != blind["right"]
    assert 0 < changed.mean() < 1
    assert list(blind["right_parse"].isna()) == list(changed)


@pytest.mark.parametrize("name", ["language", "profile", "variant", "labels", "corpus"])
def test_an_unknown_choice_is_named(name):
    with pytest.raises(DiscrelError, match=f"Unknown {name}.* 'other'. Choose from"):
        choose_data(**{"language": "en", "profile": "sample", name: "other"})


@pytest.mark.parametrize("variant", ["default", "implicit", "annotated", "label-blind"])
def test_no_mined_example_comes_from_a_users_sentences_whatever_the_variant(variant, tmp_path):
    corpus, pool = choose_data("en", "sample")
    mined = pool.examples(corpus).groupby("relation").head(2)
    explicit = mined.assign(rel_type="explicit", doc="explicit")
    implicit = sample_examples("en").assign(rel_type="implicit")
    own = pd.concat([implicit, explicit])[["left", "right", "relation", "doc", "rel_type"]]
    own.to_csv(tmp_path / "own.csv", index=False)

    corpus, pool = choose_data("en", "sample", variant, natural=str(tmp_path / "own.csv"))
    assert ("explicit" in {*corpus.examples()["doc"]}) == (variant == "annotated")
    assert {*mined["id"]}.isdisjoint(pool.examples(corpus)["id"])


def test_none_and_a_chapters_spellings_of_nothing_choose_the_same_data():
    spelt = choose_data("fr", "sample", "default", "default", corpus="", natural="", raw="", artificial="")
    corpus, pool = choose_data("fr", "sample")
    assert spelt == (corpus, pool)
    assert (corpus.path, corpus.mapping, pool.raw, pool.artificial) == (None, None, None, None)
    assert corpus.choose("annotated").choose().variant == "annotated"
    assert corpus.choose("annotated").choose("default") == corpus


def test_own_examples_may_be_a_table_in_memory():
    table = sample_examples("en")[["left", "right", "relation"]]
    corpus, _ = choose_data("en", "sample", "annotated", natural=table)
    assert list(corpus.examples()["relation"]) == list(table["relation"])
