"""The 41 features of Sporleder (2007), §3: reconstructed from her six classes and her Table 6."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import chain
from typing import TypeAlias

import pandas as pd
import snowballstemmer

from discrel.corpora.lexicons import read_wordnet
from discrel.corpora.sample import sample_word_classes
from discrel.features.annotation import OPEN_CLASSES, describe_all, overlap
from discrel.features.verbs import has_ellipsis, verb_groups
from discrel.languages import Language, get_language
from discrel.text.parsing import Token
from discrel.text.spans import POSITIONS, SIDES, positions_of

# WordNet's class, such as "noun.animal", for a lemma and "noun" or "verb".
WordClasses: TypeAlias = Mapping[tuple[str, str], str]

_COMMON_ITEMS = ("words", "lemmas", "stems", "content_lemmas", "noun_lemmas", "verb_lemmas")
# The lexical items that are listed for each span, and those whose overlap between the spans is measured.
_LISTED_ITEMS = (*_COMMON_ITEMS, "noun_classes", "verb_classes")
_COMPARED_ITEMS = (*_COMMON_ITEMS, "adjective_lemmas", "noun_classes")


def _for_both_spans(*names: str) -> list[str]:
    return [f"{name}_{side}" for name in names for side in SIDES]


#: The names of the columns of `sporleder_features`, in her six classes.
SPORLEDER_CLASSES = {
    "positional": list(POSITIONS),
    "length": _for_both_spans("length"),
    "lexical": _for_both_spans(*_LISTED_ITEMS) + [f"{name}_overlap" for name in _COMPARED_ITEMS],
    "part of speech": _for_both_spans("tags"),
    "temporal": _for_both_spans("verb_groups"),
    "cohesion": _for_both_spans("pronouns_1", "pronouns_2", "pronouns_3", "ellipsis"),
}
_NOMINAL_COLUMNS = ["inter_sentential", *_for_both_spans("ellipsis")]


def sporleder_features(examples: pd.DataFrame, language: Language | str) -> pd.DataFrame:
    """Describe each example's position, length, words, tags, verb groups and cohesion.

    Parameters
    ----------
    examples : DataFrame
        Any table with the columns `left` and `right`. Without `inter_sentential`, that flag is False.
        Without `sentences_before` and `sentences_after`, those are unknown.
    language : Language or str
        The examples' language, its code, or the path of its file. English takes its word classes from
        WordNet, which is downloaded once. They are empty in a language that names no source for them.

    Returns
    -------
    DataFrame
        The 41 columns of `SPORLEDER_CLASSES`, with the index of `examples`.

    Examples
    --------
    >>> pairs = pd.DataFrame({"left": ["Il a plu toute la nuit."], "right": ["Nous sommes restés."]})
    >>> features = sporleder_features(pairs, "fr")
    >>> features[["length_left", "pronouns_1_right"]].to_dict("records")
    [{'length_left': 6, 'pronouns_1_right': 1}]
    """
    language = get_language(language)
    features = describe_all(examples, language, partial(_describe, language, _word_classes(language)))
    positions = positions_of(examples)
    features = features.assign(**{name: positions[name] for name in POSITIONS})
    in_order = features[list(chain.from_iterable(SPORLEDER_CLASSES.values()))]
    return in_order.astype(dict.fromkeys(_NOMINAL_COLUMNS, pd.CategoricalDtype([False, True])))


def _word_classes(language: Language) -> WordClasses:
    if language.word_classes == "wordnet":
        return read_wordnet()
    if language.word_classes == "sample":
        return sample_word_classes(language.code)
    return {}


def _describe(
    language: Language, classes: WordClasses, left: list[Token], right: list[Token]
) -> dict[str, object]:
    features: dict[str, object] = {}
    items = {}
    for side, span in (("left", left), ("right", right)):
        words = [token for token in span if token.is_word]
        items[side] = _lexical_items(words, language.stemmer, classes)
        for name in _LISTED_ITEMS:
            features[f"{name}_{side}"] = " ".join(items[side][name])
        features[f"length_{side}"] = len(words)
        features[f"tags_{side}"] = " ".join(token.tag for token in words)
        features[f"verb_groups_{side}"] = " ".join(verb_groups(span, language.verbs))
        features[f"ellipsis_{side}"] = has_ellipsis(span, language.verbs)
        for person, forms in enumerate(language.pronouns, start=1):
            features[f"pronouns_{person}_{side}"] = _count_pronouns(words, forms.split())
    for name in _COMPARED_ITEMS:
        features[f"{name}_overlap"] = overlap(items["left"][name], items["right"][name])
    return features


def _lexical_items(words: Sequence[Token], stemmer: str | None, classes: WordClasses) -> dict[str, list[str]]:
    nouns = [token.lemma for token in words if token.pos in ("NOUN", "PROPN")]
    verbs = [token.lemma for token in words if token.pos == "VERB"]
    return {
        "words": [token.word for token in words],
        "lemmas": [token.lemma for token in words],
        "stems": [_stem(token.word, stemmer) for token in words],
        "content_lemmas": [token.lemma for token in words if token.pos in OPEN_CLASSES],
        "noun_lemmas": nouns,
        "verb_lemmas": verbs,
        "adjective_lemmas": [token.lemma for token in words if token.pos == "ADJ"],
        "noun_classes": [classes[noun, "noun"] for noun in nouns if (noun, "noun") in classes],
        "verb_classes": [classes[verb, "verb"] for verb in verbs if (verb, "verb") in classes],
    }


def _count_pronouns(words: Sequence[Token], forms: Sequence[str]) -> int:
    # Some parsers tag a possessive as a determiner.
    return len([token for token in words if token.pos in ("PRON", "DET") and token.word in forms])


_load_stemmer = cache(snowballstemmer.stemmer)


@lru_cache(maxsize=200_000)
def _stem(word: str, stemmer: str | None) -> str:
    """Return the word's stem, or the word itself if there is no stemmer or it leaves nothing."""
    if not stemmer:
        return word
    return _load_stemmer(stemmer).stemWord(word) or word
