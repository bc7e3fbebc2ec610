import random

import numpy as np
import pandas as pd
import pytest

from discrel.corpora.raw import Passage
from discrel.corpora.raw_sources import read_raw
from discrel.languages import get_language
from discrel.mining.candidates import Candidate, find_candidates
from discrel.mining.connective_lists import PATTERNS
from discrel.mining.connectives import load_lexicon
from discrel.mining.coverage import Coverage
from discrel.mining.miner import mine_passages
from discrel.mining.pool import draw_pool, shortlist
from discrel.mining.quotas import quotas, share_out
from discrel.text.normalise import letters, words


def candidates(text, language, labels="given"):
    return find_candidates(load_lexicon(get_language(language)), labels, [Passage("doc", text)], Coverage())


def sample_candidates(language):
    return find_candidates(
        load_lexicon(get_language(language)), "given", read_raw("sample-news", language), Coverage()
    )


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_book_illustrates_all_seven_patterns(language):
    texts = get_language(language).study["illustrations"]
    mined = mine_passages([Passage("", text) for text in texts], get_language(language))
    assert list(mined["pattern"]) == list(PATTERNS)
    assert list(mined["inter_sentential"]) == [True] * 3 + [False] * 4


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "en",
            "We set out early. However, the road was shut.",
            "We set out early|The road was shut|contrast",
        ),
        (
            "en",
            "We set out early. The road, however, was shut.",
            "We set out early|The road was shut|contrast",
        ),
        (
            "en",
            "We set out early. By noon, however, we were lost.",
            "We set out early|By noon, we were lost|contrast",
        ),
        ("en", "We set out early; however, we got lost.", "We set out early|We got lost|contrast"),
        ("en", "It rained all day, so we stayed home; Al left.", "It rained all day|We stayed home|result"),
        (
            "fr",
            "Le pain a brûlé parce qu’il dormait encore.",
            "Le pain a brûlé|Il dormait encore|explanation",
        ),
        ("fr", "Le pain a brûlé. Nous mangeons donc du riz.", "Le pain a brûlé|Nous mangeons du riz|result"),
        ("fr", "Le pain a brûlé, nous mangeons donc du riz.", "Le pain a brûlé|Nous mangeons du riz|result"),
        ("fr", "Il a trop couru au point de perdre le souffle.", "Il a trop couru|Perdre le souffle|result"),
        ("fr", "Il a trop couru, si bien qu'il a soif.", "Il a trop couru|Il a soif|result"),
        (
            "fr",
            "Même s'il pleut fort, nous sortons le chien.",
            "Il pleut fort|Nous sortons le chien|contrast",
        ),
    ],
)
def test_the_arguments_are_cut_without_the_connective(language, text, expected):
    assert [f"{each.left}|{each.right}|{each.relation}" for each in candidates(text, language)] == [expected]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The match was cancelled because of the heavy rain."),
        ("en", "He gave us nothing but trouble all year."),
        ("en", "She not only wrote the play, but she directed it."),
        ("en", "She wrote the play, but she did not direct it because of money, but he did."),
        ("en", "The shop closed partly because the rent had doubled."),
        ("en", "The shop closed in part because the rent had doubled."),
        ("en", "The shop closed because it leaked and because the rent had doubled."),
        ("en", "The shop closed not because the rent had doubled."),
        ("en", "We met at noon. In addition to lunch, we had tea."),
        ("en", "We met at noon. However hard we tried, we failed."),
        ("en", "We met at noon. But, however, we had no lunch."),
        ("en", "We met at noon. Moreover, also the mayor was there."),
        ("en", "The mayor said the shop closed because the rent had doubled."),
        ("en", "We met the man who left because he was ill."),
        ("en", "We met at noon (although we were late) and had lunch."),
        ("en", "Although it rained, and hard, we had lunch outside."),
        ("en", "However, no sentence comes before this one."),
        ("en", "A heading with no stop But it goes on here."),
        ("fr", "Le maire est venu. Ainsi que son adjoint, il a parlé."),
        ("fr", "Le maire est venu. De plus en plus, il parle aux habitants."),
        ("fr", "Le maire est venu. Il a reçu un don de plus de mille euros."),
        ("fr", "Non seulement il pleut, mais il fait très froid."),
        ("fr", "Si je pars demain, c'est parce que je suis las."),
        ("fr", "Le maire est venu. Mais il est donc reparti à pied."),
        ("fr", "Il est possible – et je le souhaite – de partir demain."),
        ("fr", "Il pense aussi, et c'est très curieux, que le blé pousse."),
        ("fr", "Nous savons très bien que le maire est venu."),
        ("fr", "Le maire est venu. Dès lors que tu pars, je reste."),
    ],
)
def test_debris_and_other_uses_give_no_example(language, text):
    assert candidates(text, language) == []


def test_two_connectives_count_if_one_is_inter_and_one_intra():
    found = candidates("Le ciel est gris. Cependant, nous sortons le chien, car il a besoin d'air.", "fr")
    assert [(each.relation, each.inter_sentential) for each in found] == [
        ("contrast", True),
        ("explanation", False),
    ]


@pytest.mark.parametrize(
    ("labels", "expected"), [("given", ("explanation", "backward")), ("text-order", ("result", "forward"))]
)
def test_a_preposed_connective_keeps_text_order(labels, expected):
    (found,) = candidates("Because the river rose, we left the farm.", "en", labels)
    assert (found.left, found.relation, found.direction) == ("The river rose", *expected)


def test_each_argument_needs_a_verb():
    passages = [
        Passage("", "We bought the old house, but a very small one."),
        Passage("", "A fine day indeed. But we stayed home."),
    ]
    assert all(candidates(passage.text, "en") for passage in passages)
    assert mine_passages(passages, get_language("en")).empty


@pytest.mark.parametrize("language", ["fr", "en"])
def test_only_the_connective_is_removed(language):
    connectives = {each.name: each for each in load_lexicon(get_language(language)).connectives}
    found = sample_candidates(language)
    assert len(found) > 150
    for each in found:
        kept = words(f"{each.left} {each.right}")
        restored = (sorted(kept + words(form)) for form in connectives[each.connective].forms)
        assert sorted(words(each.context)) in restored, each.context


def test_the_shortlist_is_the_lowest_ids_whatever_the_order():
    found = sample_candidates("en")
    expected = {
        name
        for relation in {each.relation for each in found}
        for name in sorted(e.id for e in found if e.relation == relation)[:5]
    }
    for stream in (found, found[::-1] + found):
        kept, tally = shortlist(iter(stream), keep=5)
        assert sorted(kept["id"]) == sorted(expected)
        assert tally["candidates"].sum() == len(stream)


def test_the_pool_is_balanced_and_avoids_natural_sentences():
    listed, _ = shortlist(sample_candidates("en"), keep=100)
    first = draw_pool(listed, load_lexicon(get_language("en")), 50, balanced=True, held_out=set())
    held_out = {letters(load_lexicon(get_language("en")).split(context)[0]) for context in first["context"]}
    second = draw_pool(listed, load_lexicon(get_language("en")), 50, balanced=True, held_out=held_out)
    assert list(first["relation"].value_counts()) == list(second["relation"].value_counts()) == [10] * 5
    assert not {*first["id"]} & {*second["id"]}


def test_shares_respect_supply_and_are_even():
    rng = np.random.default_rng(0)
    for _ in range(300):
        supply, total = rng.integers(0, 50, size=5), int(rng.integers(0, 200))
        taken = share_out(total, supply, np.ones(5))
        assert taken.sum() == min(total, supply.sum())
        assert (taken <= supply).all()
        assert (taken[taken < supply] >= taken.max() - 1).all()


def test_every_relation_gets_the_mix_that_the_scarcest_can_offer():
    counts = quotas(np.array([[9000, 1000], [1000, 9000], [75, 25]]), 300, balanced=True)
    assert np.abs(counts - [75, 25]).max() <= 1


@pytest.mark.parametrize("balanced", [True, False])
def test_one_changed_candidate_changes_one_row_of_the_pool(balanced, monkeypatch):
    """The parser is replaced by one that rejects a fixed fifth of the candidates."""

    def verify(found, lexicon, parses=True):
        return pd.DataFrame([row for row in found if int(row.id[-2:], 16) % 5], columns=Candidate._fields)

    monkeypatch.setattr("discrel.mining.pool.verify", verify)
    lexicon, rng = load_lexicon(get_language("en")), random.Random(0)
    model = sample_candidates("en")[0]._replace(context="")
    supplies = [(300, 90), (60, 200), (80, 80), (150, 9), (20, 12)]
    found = [
        model._replace(id=f"{rng.getrandbits(64):016x}", relation=relation, source=source)
        for relation, by_source in zip(lexicon.relations, supplies, strict=True)
        for source, supply in zip("ab", by_source, strict=True)
        for _ in range(supply)
    ]

    def drawn(candidates):
        listed, _ = shortlist(candidates, keep=1000)
        return {*draw_pool(listed, lexicon, 300, balanced=balanced, held_out=())["id"]}

    before = drawn(found)
    replaced, displaced = [], []
    for changed in rng.sample(found, 15):
        others = [row for row in found if row is not changed]
        # A new text is a new id.
        edited = changed._replace(id=f"{rng.getrandbits(56):014x}{changed.id[-2:]}")
        replaced.append(len(drawn([*others, edited]) - before))
        displaced.append(len(before - drawn(others)))
    assert max(replaced) == 1
    # With one candidate fewer, each relation's quota may also move by one.
    assert 1 <= max(displaced) <= len(lexicon.relations)
