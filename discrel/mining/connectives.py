"""A language's connectives and the word lists that the patterns use, ready for matching."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from discrel.errors import DiscrelError
from discrel.languages import Language, SpacyModel
from discrel.mining.connective_lists import Settings, checked_list
from discrel.text.sentences import Splitter

INTER_SENTENTIAL = ("initial", "medial", "final")
SUBORDINATING = ("subordinator", "preposition")
# A regular expression that never matches.
NOTHING = "(?!)"


@dataclass(frozen=True)
class Connective:
    """A connective, with its spellings and the conditions under which it has a discourse use."""

    name: str
    relation: str
    category: str
    forms: tuple[str, ...]
    patterns: frozenset[str]
    comma: bool = False
    """It is a connective only when punctuation sets it off from its own clause."""
    bare: bool = False
    """It may join two clauses with no comma before it."""
    heads_sentence: bool = False
    """A subordinator that often opens a full sentence."""
    subject_first: bool = False
    """Its clause must start with a pronoun or determiner."""
    pronoun_subject: bool = False
    """Within a sentence, its clause must start with a subject pronoun."""
    only_before: str | None = None
    """A pattern that the text after it must match."""
    not_before: str | None = None
    """A pattern that the text after it must not match."""
    unpunctuated: bool = False
    """It counts only inside a clause, with no punctuation on either side."""

    @property
    def subordinates(self) -> bool:
        """Tell whether its clause depends on the other one."""
        return self.category in SUBORDINATING


@dataclass(frozen=True)
class Grammar:
    """Closed word classes. Those that start a phrase are matched at its start, the others searched for."""

    subjects: re.Pattern[str]
    determiners: re.Pattern[str]
    clause_openers: re.Pattern[str]
    relatives: re.Pattern[str]
    frames: re.Pattern[str]
    new_clause: re.Pattern[str]
    markers: re.Pattern[str]
    dangling: re.Pattern[str]
    focus_adverbs: re.Pattern[str]
    correlatives: re.Pattern[str]
    finite: re.Pattern[str]
    infinitive: re.Pattern[str]


@dataclass(frozen=True)
class Lexicon:
    """All that the miner needs of a language."""

    parser: SpacyModel
    split: Splitter
    relations: list[str]
    """The language's own first, in their usual order."""
    connectives: tuple[Connective, ...]
    grammar: Grammar
    by_form: dict[str, Connective]
    finder: re.Pattern[str]

    def find(self, lowered: str) -> Iterator[tuple[Connective, int, int]]:
        """Yield each connective of lower-case text, whatever its use, with its start and end."""
        return ((self.by_form[found[0]], *found.span()) for found in self.finder.finditer(lowered))


def forms_pattern(forms: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    """Compile a pattern that matches the forms as whole words, and prefers the longest."""
    # One branch for each first letter is much quicker to search than one for each form.
    tails_by_letter = defaultdict(list)
    for form in sorted(forms, key=lambda form: (form[0], -len(form), form)):
        # An elided form, such as "parce qu'", runs into the next word.
        word_end = "" if form.endswith("'") else r"(?![\w'-])"
        tails_by_letter[form[0]].append(re.escape(form[1:]) + word_end)
    branches = [f"{re.escape(letter)}(?:{'|'.join(tails)})" for letter, tails in tails_by_letter.items()]
    return re.compile(rf"(?<![\w-])(?:{'|'.join(branches) or NOTHING})", flags)


@cache
def load_lexicon(language: Language) -> Lexicon:
    """Compile the language's connectives, grammar and sentence rules."""
    try:
        listed = checked_list(language.connectives, {})
    except DiscrelError as error:
        raise DiscrelError(f"In the connectives of {language.name}, {error}") from error
    connectives = []
    for relation, entries in listed.items():
        for name, settings in entries.items():
            connectives.append(_connective(name, relation, settings, language.elisions))
    by_form = _by_form(connectives)
    return Lexicon(
        parser=language.parser,
        split=_splitter(language, by_form),
        relations=_relations(listed, language.relations),
        connectives=tuple(connectives),
        grammar=_grammar(language.grammar),
        by_form=by_form,
        finder=forms_pattern(by_form),
    )


def _by_form(connectives: Iterable[Connective]) -> dict[str, Connective]:
    by_form: dict[str, Connective] = {}
    for connective in connectives:
        for form in connective.forms:
            relation = by_form.get(form, connective).relation
            if relation != connective.relation:
                raise DiscrelError(f"{form!r} is listed for both {relation} and {connective.relation}.")
            by_form[form] = connective
    return by_form


def _relations(listed: Iterable[str], usual_order: Sequence[str]) -> list[str]:
    relations = list(listed)
    # Labels in text order turn either causal relation into the other.
    if "result" in relations or "explanation" in relations:
        relations += ["result", "explanation"]
    usual = [relation for relation in usual_order if relation in relations]
    return list(dict.fromkeys([*usual, *relations]))


def _grammar(word_classes: Mapping[str, str]) -> Grammar:
    patterns = dict(word_classes)
    # These count as a span's last word.
    for name in ("dangling", "focus_adverbs"):
        patterns[name] = rf"(?:^|[\s'])(?:{patterns[name]})$"
    # These count at the start of any word.
    for name in ("clause_openers", "relatives"):
        patterns[name] = rf"\b(?:{patterns[name]})"
    return Grammar(**{name: re.compile(pattern) for name, pattern in patterns.items()})


def _splitter(language: Language, connective_forms: Iterable[str]) -> Splitter:
    """Compile the language's sentence rules. Its connectives and closed word classes open sentences."""

    def pattern(source: str, ending: str = "") -> re.Pattern[str]:
        return re.compile(f"(?:{source or NOTHING}){ending}")

    forms = [*connective_forms, *language.joiners["subordinating"], *language.joiners["other"]]
    openers = [
        forms_pattern(forms).pattern,
        language.grammar["subjects"],
        language.grammar["determiners"],
        rf"(?:{language.sentence_openers or NOTHING})\b",
    ]
    full_stop = r"""\.["')]* """
    return Splitter(
        rules=language.sentence_rules,
        abbreviations=pattern(language.abbreviations, full_stop),
        final_abbreviations=pattern(language.final_abbreviations, full_stop),
        not_abbreviations=pattern(language.not_abbreviations, full_stop),
        openers=re.compile("|".join(openers)),
        attributions=pattern(language.attributions),
        after_suspended_hyphen=pattern(language.after_suspended_hyphen),
    )


def _connective(name: str, relation: str, settings: Settings, elisions: Mapping[str, str]) -> Connective:
    spellings = [name, *settings.spellings]
    forms = list(spellings)
    for spelling in spellings:
        for full, elided in elisions.items():
            if spelling.endswith(full):
                forms.append(spelling.removesuffix(full) + elided)
    return Connective(
        name=name,
        relation=relation,
        category=settings.category,
        forms=tuple(forms),
        patterns=frozenset(settings.patterns or _usual_patterns(settings)),
        comma=settings.comma,
        bare=settings.bare,
        heads_sentence=settings.heads_sentence,
        subject_first=settings.subject_first,
        pronoun_subject=settings.pronoun_subject,
        only_before=settings.only_before,
        not_before=settings.not_before,
        unpunctuated=settings.unpunctuated,
    )


def _usual_patterns(settings: Settings) -> list[str]:
    patterns = ["initial", "joining"]
    if settings.mobile:
        patterns += ["medial", "final", "joining-medial", "joining-final"]
    if settings.category in SUBORDINATING and not settings.postposed:
        patterns.append("preposed")
    return patterns
