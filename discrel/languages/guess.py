"""Which language a text is in, by the closed word classes of the languages' files."""

import re

from discrel.languages import LANGUAGES, Language, get_language

WORD_CLASSES = ("determiners", "subjects", "clause_openers")


def likeliest_language(text: str) -> Language:
    """Return the shipped language that has the most function words in the text."""
    return max(map(get_language, LANGUAGES), key=lambda language: _count_function_words(text, language))


def language_doubt(text: str, chosen: Language) -> str | None:
    """Say why a text does not look like the chosen language, in a sentence that lacks its subject."""
    lists_word_classes = all(re.search(r"\w", chosen.grammar[name]) for name in WORD_CLASSES)
    if not lists_word_classes:
        return None
    likeliest = likeliest_language(text)
    in_chosen = _count_function_words(text, chosen)
    if _count_function_words(text, likeliest) > 2 * in_chosen + 1:
        return f"seems to be in {likeliest.name}, but the language is set to {chosen.name}."
    if in_chosen < text.count(" ") // 50:
        return f"does not seem to be in {chosen.name}, the language that is set."
    return None


def _count_function_words(text: str, language: Language) -> int:
    function_word = "|".join(language.grammar[name] for name in WORD_CLASSES)
    return len(re.findall(rf"\b(?=\w)(?:{function_word})", text.lower().replace("’", "'")))
