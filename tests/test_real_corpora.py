"""Counts on the real corpora, which need the mirror."""

import os
from collections import Counter, defaultdict

import pandas as pd
import pytest
from lxml import etree

from discrel.corpora.annodis import annodis_links
from discrel.corpora.annotated import read_conllu
from discrel.corpora.discogem import RELATION_OF, discogem_rows, documents
from discrel.corpora.disrpt import read_rels
from discrel.corpora.lexicons import read_lexconn, read_wordnet
from discrel.corpora.pdtb import relation_of
from discrel.corpora.raw import read_europarl
from discrel.corpora.raw_sources import raw_files
from discrel.corpora.sources import SOURCES
from discrel.datasets import choose_data
from discrel.datasets.discogem import shares_a_document
from discrel.datasets.running_text import IMPLICIT_KINDS, annotated_pairs
from discrel.languages import get_language
from discrel.mining.connectives import load_lexicon

pytestmark = pytest.mark.skipif(
    not os.environ.get("DISCREL_MIRROR"), reason="the real corpora need DISCREL_MIRROR"
)

# PDTB senses, by prefix.
_DIMLEX_GROUPS = {
    "comparison": "contrast",
    "contingency.cause.reason": "explanation",
    "contingency.pragmatic cause": "explanation",
    "contingency.cause.result": "result",
    "expansion.conjunction": "continuation",
    "expansion.list": "continuation",
    "expansion.restatement.specification": "other",
    "expansion.restatement": "summary",
}


def read_dimlex() -> dict[str, Counter[str]]:
    """Each English connective's PDTB counts, by our relation. A sense listed without a count has 0."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in etree.parse(SOURCES["en-dimlex"].glob("*.xml")[0]).iter("entry"):
        for reading in entry.iter("pdtb2_relation"):
            sense = reading.get("sense", "").lower()
            relation = next(
                (group for prefix, group in _DIMLEX_GROUPS.items() if sense.startswith(prefix)), "other"
            )
            counts[entry.get("word")][relation] += int(reading.get("pdtb_freq") or 0)
    return dict(counts)


def corpus(language, variant="default"):
    return choose_data(language, "full", variant)[0]


def counts(language, variant):
    found = corpus(language, variant).examples()["relation"].value_counts()
    return [found[relation] for relation in get_language(language).relations]


@pytest.mark.parametrize("name", SOURCES)
def test_each_source_matches_its_pin(name):
    files = SOURCES[name].glob("*")
    assert (len(files), sum(file.stat().st_size for file in files)) == (
        SOURCES[name].files,
        SOURCES[name].bytes,
    )


def test_annodis():
    links = list(annodis_links())
    assert (len(links), len({link.document.name for link in links})) == (3338, 86)
    assert counts("fr", "annotated") == [142, 162, 676, 128]  # The paper's Table 2.
    # An independent projection gave these. They move by one or two with apostrophes and hyphens.
    assert counts("fr", "implicit") == pytest.approx([48, 115, 329, 81], abs=1)


def test_the_label_blind_set_has_the_same_examples_and_no_forms():
    implicit, blind = (corpus("fr", variant).examples() for variant in ("implicit", "label-blind"))
    assert implicit[["id", "relation"]].equals(blind[["id", "relation"]])
    for pattern in corpus("fr").connective_patterns().values():
        assert any(map(pattern.search, implicit["right"]))
        assert not any(map(pattern.search, [*blind["left"], *blind["right"]]))


def test_gum():
    assert counts("en", "implicit") == [297, 373, 680, 505, 164]
    implicit, unmarked = (corpus("en", variant).examples() for variant in ("implicit", "unmarked"))
    assert {*implicit["id"]} < {*unmarked["id"]}
    assert {"and", "since"} <= {*unmarked["connective"]}
    assert not {"but", "because"} & {*unmarked["connective"]}


def test_gdtbs_direction_puts_the_reason_on_the_right():
    explicit = corpus("en", "gdtb").read_explicit(corpus("en", "gdtb"))
    for connective, relation in {"because": "explanation", "so": "result"}.items():
        marked = explicit[(explicit["connective"] == connective) & (explicit["direction"] == "forward")]
        assert (marked["relation"] == relation).mean() > 0.9
    # "Because A, B" has the reason on the left.
    opens = explicit[explicit["context"].str.match("Because (?!of )") & ~explicit["inter_sentential"]]
    opens = opens[opens["connective"] == "because"]
    assert len(opens) > 5 and (opens["relation"] == "result").mean() > 0.9


def test_discogem():
    rows = discogem_rows().query(f"SemClass in {[*RELATION_OF]}")
    stated = rows["SemClass"].map(RELATION_OF).value_counts().to_dict()
    assert stated == {"contrast": 557, "result": 1754, "continuation": 1809, "explanation": 380}
    assert sorted(documents(rows).groupby(rows["Genre"]).nunique()) == [20, 69, 97]
    examples = choose_data("en", "full", corpus="discogem")[0].examples()
    assert 4475 <= len(examples) < 4500 and examples["id"].is_unique


def test_no_mined_example_comes_from_discogems_sittings_or_articles():
    fresh = choose_data("en", "full", corpus="discogem")[0]
    natural = fresh.examples()
    sitting = natural.query("genre == 'europarl'")["doc"].iloc[0]
    mined = natural[:3].assign(source="europarl", doc=[f"europarl/{sitting}", "europarl/a", "europarl/b"])
    mined.loc[[0, 1], ["left", "right", "context"]] = "no text of the corpus"
    assert fresh.apart(fresh, mined)["doc"].tolist() == ["europarl/a"]
    assert shares_a_document(mined).tolist() == [True, False, False]


def test_all_of_discogem_has_the_four_relations_examples_unchanged():
    pairs = annotated_pairs("discogem", "full")
    assert (len(pairs), pairs["id"].is_unique) == (6505, True)
    added = pairs["relation"].value_counts()[["detail", "example", "sequence", "other"]]
    assert added.tolist() == [1086 + 49, 299, 468, 88]  # Counted from the corpus's own labels.
    examples = choose_data("en", "full", corpus="discogem")[0].examples()
    columns = ["id", "doc", "left", "right", "relation"]
    assert len(examples[columns].merge(pairs[columns])) == len(examples)


def test_gentle():
    lines = [line for path in SOURCES["gentle"].glob("gold/00/*") for line in path.read_bytes().splitlines()]
    stated = Counter(line.partition(b"|")[0].decode().lower() for line in lines)
    assert [stated[kind] for kind in IMPLICIT_KINDS] == [305, 34, 76]
    pairs = annotated_pairs("gentle", "full").query("inter_sentential")
    # The other implicit relations lie within a sentence, or skip one.
    assert pairs["rel_type"].value_counts()[list(IMPLICIT_KINDS)].tolist() == [221, 34, 76]
    assert (pairs["doc"].nunique(), pairs["genre"].nunique()) == (26, 8)


def test_the_potsdam_corpus_has_its_reasons_on_the_right():
    pairs = annotated_pairs("pcc", "full")
    assert pairs["rel_type"].value_counts().to_dict() == {"implicit": 905, "entrel": 56, "norel": 35}
    rows = pd.read_csv(SOURCES["pcc"].glob("*.tsv")[0], sep="\t")
    in_text_order = pairs["left_as_written"] + " " + pairs["right_as_written"]
    assert in_text_order.isin(rows["Full text"]).all()
    # A connective stands in the internal argument, so its usual sense shows which way the senses run.
    usual = rows.groupby(rows["Connective"].str.lower())["PDTB3 sense"].agg(lambda senses: senses.mode()[0])
    assert usual[["denn", "deshalb"]].map(relation_of).tolist() == ["explanation", "result"]


def test_annodis_under_the_eight_relations_is_in_text_order():
    labels = {link.id: (link.label, link.direction) for link in annodis_links()}
    pairs = annotated_pairs("annodis", "full")
    relations = pairs.groupby(pairs["id"].map(labels))["relation"].agg(set).to_dict()
    assert relations["explanation", "forward"] == {"explanation"}
    assert relations["explanation", "backward"] == {"result"}
    assert relations["narration", "forward"] == {"sequence"}
    assert relations["e-elaboration", "forward"] == {"other"}


def test_own_explicit_examples_lose_their_connective_and_are_not_among_the_implicit():
    explicit = corpus("en").read_explicit(corpus("en"))
    assert not {*explicit["id"]} & {*corpus("en", "implicit").examples()["id"]}
    however = explicit[explicit["connective"] == "however"]
    assert however["context"].str.contains("however", case=False).all()
    assert however["right"].str.contains("however", case=False).mean() < 0.02


def test_gums_unquoted_rels_agree_with_their_own_text():
    folder = SOURCES["gum"].folder()
    path = folder / "rst/gdtb/disrpt/GUM_bio_byron.rels"
    links = read_rels(path, read_conllu(folder / "dep/GUM_bio_byron.conllu"))
    stated = [
        line.split("\t")[3].replace(" <*>", "") for line in path.read_text(encoding="utf-8").splitlines()[1:]
    ]
    assert [" ".join(link.document.forms[token] for token in link.left) for link in links] == stated


def test_the_french_connectives_are_lexconns_unambiguous_ones():
    entries = read_lexconn()
    unambiguous = {
        form: (relation, entry.forms)
        for (_, form), entry in entries.items()
        for relation in get_language("fr").relations
        if entry.relations == {relation}
    }
    assert len(entries) == 329
    sizes = Counter(relation for relation, _ in unambiguous.values())
    assert sizes == {"contrast": 55, "result": 34, "explanation": 26, "continuation": 16}
    lexicon = load_lexicon(get_language("fr"))
    assert sorted([*(each.name for each in lexicon.connectives), *get_language("fr").excluded]) == sorted(
        unambiguous
    )
    for each in lexicon.connectives:
        relation, forms = unambiguous[each.name]
        assert (each.relation, forms <= {*each.forms}) == (relation, True)


def test_the_english_connectives_are_unambiguous_in_dimlex():
    senses = read_dimlex()
    known = [each for each in load_lexicon(get_language("en")).connectives if each.name in senses]
    assert len(known) >= 35
    for each in known:
        own = senses[each.name]
        assert each.relation in own
        assert own[each.relation] >= 0.9 * own.total() if own.total() else len(own) == 1, each.name


def test_wordnet_gives_the_class_of_the_first_sense():
    classes = read_wordnet()
    words = [("dog", "noun"), ("hour", "noun"), ("rain", "verb"), ("begin", "verb")]
    assert [classes[word] for word in words] == ["noun.animal", "noun.time", "verb.weather", "verb.change"]


@pytest.mark.parametrize("language", ["fr", "en"])
def test_europarls_tags_leave_no_trace(language):
    paths = raw_files("europarl", language)[::400]
    text = " ".join(passage.text for path in paths for passage in read_europarl(path, language))
    word = {"fr": "Cependant", "en": "However"}[language]
    assert text.count(f"{word},") > 10
    assert f"{word} ," not in text
