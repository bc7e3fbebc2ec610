"""A language's connectives and the word lists that the patterns use, ready for matching."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from discrel.errors import DiscrelError
from discrel.languages import Language, SpacyModel
from discrel.mining.connective_lists import checked_list
from discrel.text.sentences import Splitter

INTER_SENTENTIAL = ("initial", "medial", "final")


@dataclass(frozen=True)
class Connective:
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
    only_before: str = ""
    not_before: str = ""
    unpunctuated: bool = False
    """It counts only inside a clause, with no punctuation on either side."""

    @property
    def subordinates(self) -> bool:
        return self.category in ("subordinator", "preposition")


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
    parser: SpacyModel
    split: Splitter
    relations: list[str]
    """The language's own first, in their usual order."""
    connectives: tuple[Connective, ...]
    grammar: Grammar
    by_form: dict[str, Connective]
    finder: re.Pattern[str]

    def find(self, lowered: str) -> Iterator[tuple[Connective, int, int]]:
        """Each form in lower-case text, whatever its use, with its start and end."""
        return ((self.by_form[found[0]], *found.span()) for found in self.finder.finditer(lowered))


def forms_pattern(forms: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    """Matches whole words, and the longest form that fits. Grouping by first letter makes it quick."""
    branches = []
    for letter, group in groupby(
        sorted(forms, key=lambda form: (form[0], -len(form), form)), lambda form: form[0]
    ):
        ends = (re.escape(form[1:]) + ("" if form.endswith("'") else r"(?![\w'-])") for form in group)
        branches.append(f"{re.escape(letter)}(?:{'|'.join(ends)})")
    return re.compile(rf"(?<![\w-])(?:{'|'.join(branches) or '(?!)'})", flags)


@cache
def load_lexicon(language: Language) -> Lexicon:
    try:
        entries_of = checked_list(language.connectives, {})
    except DiscrelError as error:
        raise DiscrelError(f"In the connectives of {language.name}, {error}") from error
    connectives = tuple(
        _connective(name, relation, language.elisions, **settings)
        for relation, entries in entries_of.items()
        for name, settings in entries.items()
    )
    by_form = {form: connective for connective in connectives for form in connective.forms}
    for connective in connectives:
        for form in connective.forms:
            if (other := by_form[form].relation) != connective.relation:
                raise DiscrelError(f"{form!r} is listed for both {connective.relation} and {other}.")
    lists = dict(language.grammar)
    ending = {name: rf"(?:^|[\s'])(?:{lists[name]})$" for name in ("dangling", "focus_adverbs")}
    anywhere = {name: rf"\b(?:{lists[name]})" for name in ("clause_openers", "relatives")}
    grammar = Grammar(**{name: re.compile(text) for name, text in (lists | ending | anywhere).items()})
    listed = dict.fromkeys(entries_of)
    # Labels in text order turn either causal relation into the other.
    if listed.keys() & {"result", "explanation"}:
        listed |= dict.fromkeys(["result", "explanation"])
    relations = list({name: None for name in language.relations if name in listed} | listed)
    split = _splitter(language, by_form)
    return Lexicon(language.parser, split, relations, connectives, grammar, by_form, forms_pattern(by_form))


def _splitter(language: Language, connective_forms: Iterable[str]) -> Splitter:
    """Compile the language's sentence rules. Its connectives and closed word classes open sentences."""

    def pattern(source: str, ending: str = "") -> re.Pattern[str]:
        return re.compile(f"(?:{source or '(?!)'}){ending}")

    forms = [*connective_forms, *language.joiners["subordinating"], *language.joiners["other"]]
    openers = [
        forms_pattern(forms).pattern,
        language.grammar["subjects"],
        language.grammar["determiners"],
        rf"(?:{language.sentence_openers or '(?!)'})\b",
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


def _connective(
    name: str,
    relation: str,
    elisions: Mapping[str, str],
    category: str,
    spellings: Iterable[str] = (),
    patterns: Iterable[str] = (),
    mobile: bool = False,
    postposed: bool = False,
    **conditions: bool | str,
) -> Connective:
    forms = [name, *spellings]
    forms += [
        form.removesuffix(full) + cut
        for form in forms
        for full, cut in elisions.items()
        if form.endswith(full)
    ]
    allowed = {"initial", "joining"}
    if mobile:
        allowed |= {"medial", "final", "joining-medial", "joining-final"}
    if category in ("subordinator", "preposition") and not postposed:
        allowed.add("preposed")
    return Connective(name, relation, category, tuple(forms), frozenset(patterns or allowed), **conditions)  # type: ignore[arg-type]
