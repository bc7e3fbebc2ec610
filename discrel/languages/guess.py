"""Which language a text is in, by the closed word classes of the languages' files."""

import re

from discrel.languages import LANGUAGES, Language, get_language


def function_words(text: str, language: Language) -> int:
    classes = "|".join(language.grammar[name] for name in ("determiners", "subjects", "clause_openers"))
    return len(re.findall(rf"\b(?:{classes})", text.lower().replace("’", "'")))


def likeliest_language(text: str) -> Language:
    return max(map(get_language, LANGUAGES), key=lambda language: function_words(text, language))
