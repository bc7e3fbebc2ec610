import re
from pathlib import Path

import pandas as pd
import pytest

from discrel.datasets import choose_data, experiment_examples
from discrel.datasets.study import level_paragraphs
from discrel.examples import examples_table
from discrel.features import SPORLEDER_CLASSES, braud_denis_features, sporleder_features, word_pair_features


def example(left, right):
    return examples_table([{"left": left, "right": right, "inter_sentential": True}])


def sample_language(code):
    """The language with the sample's word classes, which need no download."""
    corpus, _ = choose_data(code, "sample")
    return corpus.language


def sample_mined(language, seed=0):
    return experiment_examples(*choose_data(language, "sample"), seed).query("origin == 'artificial'")


def assert_has(features, **expected):
    assert features.iloc[0][list(expected)].to_dict() == pytest.approx(expected)


def test_braud_denis_in_french():
    assert_has(
        braud_denis_features(
            example("Le maire n'a pas signé le contrat de vente", "Le contrat était trop cher"), "fr"
        ),
        negation_left="ne pas",
        auxiliaries_left=1,
        auxiliary_tense_left="FinIndPres",
        head_precise_pos_left="VERBPart",
        has_object_left=1,
        object_has_preposition_left=1,
        subject_has_preposition_left=0,
        nominal_phrases_left=3,
        has_object_right=0,
        head_tense_pair="PartPast+FinIndImp",
        inter_sentential=1,
        open_class_overlap=1 / 8,
    )


def test_braud_denis_in_english():
    assert_has(
        braud_denis_features(
            example("The wall was painted by the children", "They never sleep in the barn"), "en"
        ),
        has_by_object_left=1,
        head_precise_pos_left="VBN",
        negation_right="never",
        head_prepositional_pos_right="NOUN",
        prepositional_phrases_right=1,
    )


def test_sporleder_in_english():
    pair = example(
        "The farmers had been watering their ponies, generally", "You said that the farmers could not"
    )
    assert_has(
        sporleder_features(pair, sample_language("en")),
        # Porter's own rules give "gener"; the later English stemmer gives "general".
        stems_left="the farmer had been water their poni gener",
        length_left=8,
        noun_lemmas_left="farmer pony",
        noun_classes_right="noun.person",
        noun_lemmas_overlap=1 / 2,
        verb_groups_left="past no-modal perfect-progressive active affirmative",
        pronouns_3_left=1,
        pronouns_2_right=1,
        ellipsis_left=False,
        ellipsis_right=True,
    )


def test_verb_groups_in_french():
    assert_has(
        sporleder_features(
            example("La loi n'a pas été votée par le conseil", "Il sera avec nous demain"),
            sample_language("fr"),
        ),
        verb_groups_left="present no-modal perfect passive negated",
        verb_groups_right="present future simple active affirmative",
        pronouns_1_right=1,
    )


def test_the_guide_lists_all_41_features():
    names = list(sporleder_features(example("It rains", "We stay"), sample_language("en")))
    assert len(names) == 41
    assert names == [name for own in SPORLEDER_CLASSES.values() for name in own]
    listed = re.findall(
        r"`(\w+)`", (Path(__file__).parents[1] / "book/guide/features.md").read_text(encoding="utf-8")
    )
    assert {name.replace("_right", "_left") for name in names} <= {*listed}


def test_word_pairs_are_lower_case_and_unstemmed():
    assert_has(
        word_pair_features(example("Cats, it seems, purr", "L'été")),
        left="cats it seems purr",
        right="l' été",
    )


def test_label_blind_deletes_every_relations_forms():
    corpus, _ = choose_data("fr", "sample")
    blind = corpus.label_blind(example("Mais il dort et, en effet, rêve", "Le carton reste donc ici"))
    assert_has(blind, left="Il dort, rêve", right="Le carton reste ici")


@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_mined_example_has_the_features_that_it_would_have_if_natural(language):
    mined = sample_mined(language).head(40)
    as_natural = mined.drop(columns=["left_parse", "right_parse"]).assign(
        origin="natural", connective="", context=""
    )
    pd.testing.assert_frame_equal(
        braud_denis_features(mined, language), braud_denis_features(as_natural, language)
    )


@pytest.mark.parametrize("seed", range(3))
def test_artificial_parts_share_no_document_and_test_is_balanced(seed):
    pool = sample_mined("en", seed)
    assert pool.query("part != 'spare'").groupby("doc")["part"].nunique().max() == 1
    assert 0.75 < (pool["part"] == "train").mean() < 0.85
    assert pd.crosstab(pool["part"], pool["relation"]).loc[["dev", "test"]].nunique(
        axis="columns"
    ).tolist() == [1, 1]


def test_a_missing_paragraph_position_does_not_name_the_source():
    rows = [("natural", 9), ("artificial", 2), ("artificial", None), ("artificial", None)]
    examples = examples_table(
        {"origin": origin, "sentences_before": at, "sentences_after": at} for origin, at in rows
    )
    assert level_paragraphs(examples)["sentences_before"].tolist() == [9, 2, 2, 2]
    examples.loc[0, "sentences_before"] = None
    assert level_paragraphs(examples)["sentences_before"].isna().all()
