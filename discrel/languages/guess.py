"""Which language a text is in, by the closed word classes of the languages' files."""

import re

from discrel.languages import LANGUAGES, Language, get_language

CLASSES = ("determiners", "subjects", "clause_openers")


def function_words(text: str, language: Language) -> int:
    classes = "|".join(language.grammar[name] for name in CLASSES)
    return len(re.findall(rf"\b(?=\w)(?:{classes})", text.lower().replace("’", "'")))


def can_be_told(language: Language) -> bool:
    """Not if its file leaves out the word classes."""
    return all(re.search(r"\w", language.grammar[name]) for name in CLASSES)


def likeliest_language(text: str) -> Language:
    return max(map(get_language, LANGUAGES), key=lambda language: function_words(text, language))
