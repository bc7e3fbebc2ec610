"""The connectives of a file, checked and filled in. A relation may list bare forms, or give them settings."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from discrel.errors import DiscrelError, require_choice
from discrel.text.normalise import normalise

# Braud and Denis's Table 1: the first three join two sentences, the others two clauses of one.
PATTERNS = {
    "initial": "A1. C(,) A2.",
    "medial": "A1. beg-A2(,) C(,) end-A2.",
    "final": "A1. A2, C.",
    "joining": "A1, C(,) A2.",
    "preposed": "C A1, A2.",
    "joining-medial": "A1, beg-A2(,) C(,) end-A2.",
    "joining-final": "A1, A2, C.",
}
CATEGORIES = ("adverb", "coordinator", "subordinator", "preposition")


class Settings(NamedTuple):
    """What a file may say of a connective. The guide's page on mining explains each key."""

    category: str = "adverb"
    spellings: Sequence[str] = ()
    patterns: Sequence[str] = ()
    only_before: str | None = None
    not_before: str | None = None
    comma: bool = False
    unpunctuated: bool = False
    bare: bool = False
    heads_sentence: bool = False
    subject_first: bool = False
    pronoun_subject: bool = False
    mobile: bool = False
    postposed: bool = False


# For each relation, the settings of each form.
ConnectiveList = dict[str, dict[str, Settings]]

# Every other setting is true or false.
_KINDS = {"category": str, "spellings": list, "patterns": list, "only_before": str, "not_before": str}
_WORDING = {bool: "true or false", str: "text", list: "a list"}


def checked_list(relations: Mapping[str, object], known: Mapping[str, Settings]) -> ConnectiveList:
    """Check a file's connectives. A form keeps any of its `known` settings that the file leaves out."""
    listed: ConnectiveList = {}
    for relation, entries in relations.items():
        if not entries or not isinstance(entries, list | dict):
            raise DiscrelError(f"the relation {relation!r} has no list of connectives.")
        for name in entries:
            form = _form(name)
            given = entries[name] if isinstance(entries, dict) else None
            settings = _checked(form, given or {}, known.get(form, Settings()))
            listed.setdefault(_form(relation), {})[form] = settings
    if not listed:
        raise DiscrelError("it lists no connective.")
    return listed


def _form(name: object) -> str:
    if not isinstance(name, str) or not name.strip():
        raise DiscrelError(f"{name!r} is not a word. Put words such as 'no' and 'on' in quotes.")
    return normalise(name).lower()


def _checked(form: str, given: object, known: Settings) -> Settings:
    if not isinstance(given, dict):
        raise DiscrelError(f"the settings of {form!r} should read like {{category: adverb}}.")
    for name, value in given.items():
        require_choice(f"setting of {form!r}:", name, Settings._fields)
        kind = _KINDS.get(name, bool)
        if not isinstance(value, kind):
            raise DiscrelError(f"{name} of {form!r} must be {_WORDING[kind]}, not {value!r}.")

    settings = known._replace(**given)
    require_choice(f"category of {form!r}:", settings.category, CATEGORIES)
    for pattern in settings.patterns:
        require_choice(f"pattern of {form!r}:", str(pattern), [*PATTERNS, "none"])
    for name in ("only_before", "not_before"):
        try:
            re.compile(given.get(name, ""))
        except re.error as error:
            raise DiscrelError(f"{name} of {form!r} is not a regular expression: {error}.") from error
    return settings._replace(spellings=[_form(spelling) for spelling in settings.spellings])
