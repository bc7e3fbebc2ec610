"""The 41 features of Sporleder (2007), §3: reconstructed from her six classes and her Table 6."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial

import pandas as pd
import snowballstemmer

from discrel.corpora.lexicons import read_wordnet
from discrel.corpora.sample import sample_word_classes
from discrel.features.annotation import OPEN_CLASSES, SIDES, describe_all, overlap
from discrel.features.verbs import has_ellipsis, verb_groups
from discrel.languages import Language, get_language
from discrel.text.parsing import Token

_ITEMS = ("words", "lemmas", "stems", "content_lemmas", "noun_lemmas", "verb_lemmas")
_SEQUENCES = (*_ITEMS, "noun_classes", "verb_classes")
_OVERLAPS = (*_ITEMS, "adjective_lemmas", "noun_classes")


def _both(*names: str) -> list[str]:
    return [f"{name}_{side}" for name in names for side in SIDES]


SPORLEDER_CLASSES = {
    "positional": ["inter_sentential", "sentences_before", "sentences_after"],
    "length": _both("length"),
    "lexical": [*_both(*_SEQUENCES), *(f"{name}_overlap" for name in _OVERLAPS)],
    "part of speech": _both("tags"),
    "temporal": _both("verb_groups"),
    "cohesion": _both("pronouns_1", "pronouns_2", "pronouns_3", "ellipsis"),
}

WordClasses = Mapping[tuple[str, str], str]


def sporleder_features(examples: pd.DataFrame, language: Language | str) -> pd.DataFrame:
    """The columns of `SPORLEDER_CLASSES`. The word classes are empty where the language names none."""
    language = get_language(language)
    classes = read_wordnet() if language.word_classes == "wordnet" else {}
    classes |= sample_word_classes(language.code) if language.word_classes == "sample" else {}
    table = describe_all(examples, language, partial(_describe, language, classes))
    table = table.assign(**examples[SPORLEDER_CLASSES["positional"]])
    nominal = dict.fromkeys(["inter_sentential", *_both("ellipsis")], pd.CategoricalDtype([False, True]))
    return table[[name for names in SPORLEDER_CLASSES.values() for name in names]].astype(nominal)


def _describe(
    language: Language, classes: WordClasses, left: list[Token], right: list[Token]
) -> dict[str, object]:
    features: dict[str, object] = {}
    items = [_lexical_items(span, language.stemmer, classes) for span in (left, right)]
    for side, span, found in zip(SIDES, (left, right), items, strict=True):
        words = [token for token in span if token.is_word]
        features |= {f"{name}_{side}": " ".join(found[name]) for name in _SEQUENCES}
        features[f"length_{side}"] = len(words)
        features[f"tags_{side}"] = " ".join(token.tag for token in words)
        features[f"verb_groups_{side}"] = " ".join(verb_groups(span, language.verbs))
        features[f"ellipsis_{side}"] = has_ellipsis(span, language.verbs)
        pronouns = [token.word for token in words if token.pos in ("PRON", "DET")]
        for person, forms in enumerate(language.pronouns, start=1):
            features[f"pronouns_{person}_{side}"] = sum(map(forms.split().__contains__, pronouns))
    return features | {f"{name}_overlap": overlap(items[0][name], items[1][name]) for name in _OVERLAPS}


def _lexical_items(span: Sequence[Token], stemmer: str, classes: WordClasses) -> dict[str, list[str]]:
    words = [token for token in span if token.is_word]

    def lemmas(*tags: str) -> list[str]:
        return [token.lemma for token in words if token.pos in tags]

    def word_classes(part: str, *tags: str) -> list[str]:
        return [classes[lemma, part] for lemma in lemmas(*tags) if (lemma, part) in classes]

    return {
        "words": [token.word for token in words],
        "lemmas": [token.lemma for token in words],
        "stems": [_stem(token.word, stemmer) for token in words],
        "content_lemmas": lemmas(*OPEN_CLASSES),
        "noun_lemmas": lemmas("NOUN", "PROPN"),
        "verb_lemmas": lemmas("VERB"),
        "adjective_lemmas": lemmas("ADJ"),
        "noun_classes": word_classes("noun", "NOUN", "PROPN"),
        "verb_classes": word_classes("verb", "VERB"),
    }


@lru_cache(maxsize=200_000)
def _stem(word: str, stemmer: str) -> str:
    return (stemmer and _stemmer(stemmer).stemWord(word)) or word


_stemmer = cache(snowballstemmer.stemmer)
