"""The connective files of the seven relations, their pool, and the sample's stand-ins."""

import pandas as pd
import pytest

from discrel.corpora.raw import Passage
from discrel.datasets.running_text import CORPORA, SEVEN, annotated_pairs
from discrel.datasets.seven_relations import draw_seven, mined_seven
from discrel.languages import get_language
from discrel.languages.seven import SEVEN_CONNECTIVES
from discrel.mining.candidates import find_candidates
from discrel.mining.connectives import load_lexicon
from discrel.mining.coverage import Coverage
from discrel.mining.own_connectives import with_connectives

FIRST = {"en": "The town has changed.", "fr": "La ville a changé.", "de": "Die Stadt hat sich verändert."}


def with_seven(code):
    return with_connectives(get_language(code), SEVEN_CONNECTIVES[code])


def candidates(code, texts, source=""):
    passages = [Passage("text", text, source=source) for text in texts]
    return find_candidates(load_lexicon(with_seven(code)), "text-order", passages, Coverage())


@pytest.mark.parametrize("code", SEVEN_CONNECTIVES)
def test_each_connective_file_and_its_stand_in_have_the_seven_relations(code):
    assert set(with_seven(code).relations) == set(mined_seven(code, "sample")["relation"]) == set(SEVEN)


@pytest.mark.parametrize("corpus", CORPORA)
def test_each_split_of_a_stand_in_has_the_eight_relations_and_no_mined_text(corpus):
    pairs = annotated_pairs(corpus, "sample")
    assert pairs.groupby("split")["relation"].agg(set).tolist() == [{*SEVEN, "other"}] * 3
    assert not pairs["left"].isin(mined_seven(CORPORA[corpus].language, "sample")["left"]).any()


@pytest.mark.parametrize(
    ("code", "second", "expected"),
    [
        ("en", "The mill, for example, is a hotel.", [("example", "The mill is a hotel")]),
        ("en", "In other words, it is richer.", [("detail", "It is richer")]),
        ("en", "Then the mill was sold.", [("sequence", "The mill was sold")]),
        ("en", "Then there is the mill.", []),
        ("en", "Then we must sell the mill.", []),
        ("fr", "Par exemple, le moulin est un hôtel.", [("example", "Le moulin est un hôtel")]),
        ("fr", "Le moulin est par exemple un hôtel.", [("example", "Le moulin est un hôtel")]),
        ("fr", "Elle a des hôtels, par exemple au moulin.", []),
        ("fr", "Le moulin a ensuite été vendu.", [("sequence", "Le moulin a été vendu")]),
        ("fr", "Il y a ensuite le moulin.", []),
        ("de", "Die Mühle ist etwa zum Hotel geworden.", [("example", "Die Mühle ist zum Hotel geworden")]),
        ("de", "Sie hat etwa zehn Hotels.", []),
        ("de", "Häuser wie etwa die Mühle sind Hotels.", []),
        ("de", "Kurz gesagt: Sie ist reicher.", [("detail", "Sie ist reicher")]),
        ("de", "Die Mühle wurde danach verkauft.", [("sequence", "Die Mühle wurde verkauft")]),
        # Without the adverb, the verb would come first.
        ("de", "Danach wurde die Mühle verkauft.", []),
    ],
)
def test_the_new_connectives_are_mined_only_in_their_discourse_use(code, second, expected):
    found = candidates(code, [f"{FIRST[code]} {second}"])
    assert [(each.relation, each.right) for each in found] == expected


def test_the_pool_prefers_two_sentences_mixes_its_sources_and_avoids_annotated_text():
    found = []
    for source, supply in {"news": "abcdefghijkl", "debate": "mnopqr"}.items():
        for name in supply:
            texts = [
                f"The ferry {name} was late. However, we were calm.",
                f"The train {name} was late, but we were calm.",
                f"The road {name} was shut because the river had flooded.",
            ]
            found += candidates("en", texts, source)
    found = pd.DataFrame(found)
    nothing = pd.DataFrame({"left": ["No such span"], "right": ["Nor this"]})
    pool = draw_seven(found, nothing, with_seven("en"), 6)

    assert pool.groupby("relation")["pattern"].agg(set).to_dict() == {
        "contrast": {"initial"},
        "explanation": {"joining"},
    }
    assert pool["inter_sentential"].all()
    by_source = pd.crosstab(pool["relation"], pool["source"])
    assert by_source.sum(axis="columns").tolist() == [6, 6]
    assert by_source.diff().abs().max(axis=None) <= 1

    apart = draw_seven(found, pool[["left", "right"]].head(1), with_seven("en"), 6)
    assert apart["id"].tolist() == pool["id"].tolist()[1:]
