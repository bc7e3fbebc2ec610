"""The connectives of a file, checked and filled in. A relation may list bare forms, or give them settings."""

import re
from collections.abc import Mapping
from typing import Any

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

_CONTEXTS = ("only_before", "not_before")
_SWITCHES = "comma unpunctuated bare heads_sentence subject_first pronoun_subject mobile postposed"
_KINDS: dict[str, type] = {"category": str, "spellings": list, "patterns": list}
_KINDS |= dict.fromkeys(_CONTEXTS, str) | dict.fromkeys(_SWITCHES.split(), bool)
_WORDING: dict[type, str] = {bool: "true or false", str: "text", list: "a list"}

ConnectiveList = dict[str, dict[str, dict[str, Any]]]


def checked_list(relations: Mapping[str, Any], known: Mapping[str, dict[str, Any]]) -> ConnectiveList:
    """A form keeps any `known` settings that the file leaves out, or else is an adverb."""
    listed: ConnectiveList = {}
    for relation, entries in relations.items():
        if not entries or not isinstance(entries, list | dict):
            raise DiscrelError(f"the relation {relation!r} has no list of connectives.")
        for name in entries:
            settings, form = entries[name] if isinstance(entries, dict) else None, _form(name)
            listed.setdefault(_form(relation), {})[form] = _checked(form, settings or {}, known.get(form, {}))
    if not listed:
        raise DiscrelError("it lists no connective.")
    return listed


def _form(name: object) -> str:
    if not isinstance(name, str) or not name.strip():
        raise DiscrelError(f"{name!r} is not a word. Put words such as 'no' and 'on' in quotes.")
    return normalise(name).lower()


def _checked(form: str, settings: object, known: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(settings, dict):
        raise DiscrelError(f"the settings of {form!r} should read like {{category: adverb}}.")
    for name, value in settings.items():
        require_choice(f"setting of {form!r}:", name, _KINDS)
        if not isinstance(value, _KINDS[name]):
            raise DiscrelError(f"{name} of {form!r} must be {_WORDING[_KINDS[name]]}, not {value!r}.")
    settings = {"category": "adverb"} | known | settings
    settings |= {"spellings": [*map(_form, settings.get("spellings", []))]}
    require_choice(f"category of {form!r}:", settings["category"], CATEGORIES)
    for pattern in settings.get("patterns", []):
        require_choice(f"pattern of {form!r}:", str(pattern), [*PATTERNS, "none"])
    for name in _CONTEXTS:
        try:
            re.compile(str(settings.get(name, "")))
        except re.error as error:
            raise DiscrelError(f"{name} of {form!r} is not a regular expression: {error}.") from error
    return settings
