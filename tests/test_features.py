import re
from functools import partial
from pathlib import Path

import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from discrel import BoosTexter, DiscrelError, MaxEnt, WordPairNB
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


# French names no word classes, and so needs no download.
FEATURE_SETS = {
    "Braud and Denis": partial(braud_denis_features, language="fr"),
    "Sporleder": partial(sporleder_features, language="fr"),
    "word pairs": word_pair_features,
}
with_each_feature_set = pytest.mark.parametrize("features", FEATURE_SETS.values(), ids=FEATURE_SETS)


@with_each_feature_set
def test_bare_pairs_as_typed_get_the_features_of_an_examples_table(features):
    typed = pd.DataFrame({"left": ["« L’été fut sec. »"], "right": ["le blé n’a pas poussé !"]}, index=["a"])
    stored = examples_table([{"left": "L'été fut sec", "right": "Le blé n'a pas poussé"}])
    pd.testing.assert_frame_equal(features(typed), features(stored).set_axis(["a"]))


@pytest.mark.parametrize(
    ("features", "arguments", "model"),
    [
        (braud_denis_features, {"language": "fr"}, MaxEnt()),
        (sporleder_features, {"language": "fr"}, BoosTexter(20)),
        (word_pair_features, {}, WordPairNB()),
    ],
)
def test_a_pipeline_learns_from_bare_pairs(features, arguments, model):
    subjects = ["Le maire", "Le voisin", "La directrice", "Mon frère"]
    pairs = pd.DataFrame(
        {
            "left": "Le contrat était prêt.",
            "right": [f"{subject} {verb}." for verb in ("a signé", "n'a pas signé") for subject in subjects],
        }
    )
    relations = ["result"] * 4 + ["contrast"] * 4
    pipeline = make_pipeline(FunctionTransformer(features, kw_args=arguments), model)
    assert cross_val_score(pipeline, pairs, relations, cv=2, error_score="raise").tolist() == [1, 1]


@with_each_feature_set
@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        (pd.DataFrame({"left": ["Il pleut"]}), "no column right"),
        (pd.DataFrame({"arg1": ["Il pleut"], "arg2": ["Je reste"]}), "no column left or right"),
        ([("Il pleut", "Je reste")], "not a list"),
        (pd.DataFrame({"left": ["Il pleut", None], "right": "Je reste"}), "left must hold text, but row 1"),
        (pd.DataFrame({"left": ["Il pleut"], "right": [3]}), "right must hold text, but row 0 has 3"),
    ],
)
def test_pairs_without_two_spans_of_text_are_refused(features, pairs, message):
    with pytest.raises(DiscrelError, match=message):
        features(pairs)


@pytest.mark.parametrize("features", [braud_denis_features, sporleder_features])
def test_a_position_that_is_given_is_used_and_must_be_one(features):
    pairs = pd.DataFrame({"left": "Il pleut", "right": "Je reste", "inter_sentential": [True, False, None]})
    assert features(pairs, "fr")["inter_sentential"].tolist() == [1, 0, 0]
    with pytest.raises(DiscrelError, match="must hold True or False"):
        features(pairs.assign(inter_sentential="no"), "fr")
    with pytest.raises(DiscrelError, match="no examples"):
        features(pairs.head(0), "fr")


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
