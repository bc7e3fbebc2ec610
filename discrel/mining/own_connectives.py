"""A user's own connective file, which has the layout of the package's and may leave out much of it."""

import re
from dataclasses import fields, replace
from os import PathLike
from pathlib import Path
from typing import Any

import yaml

from discrel.errors import DiscrelError, require_choice
from discrel.languages import Language
from discrel.mining.connectives import CATEGORIES, PATTERNS, Connective, Lexicon, load_lexicon
from discrel.text.normalise import normalise

_KINDS: dict[str, Any] = {each.name: each.type for each in fields(Connective) if each.type in (bool, str)}
_KINDS |= {"spellings": list, "patterns": list, "mobile": bool, "postposed": bool}
del _KINDS["name"], _KINDS["relation"]
_WORDING = {bool: "true or false", str: "text", list: "a list"}


def read_connectives(path: str | PathLike[str], language: Language) -> Lexicon:
    """A form keeps any settings of the language's own list that the file leaves out, or else is an adverb."""
    known = {name: found for entries in language.connectives.values() for name, found in entries.items()}
    try:
        _refuse_repeated_keys(yaml.compose(Path(path).read_bytes(), yaml.SafeLoader))
        data = yaml.safe_load(Path(path).read_bytes())
        if not isinstance(data, dict) or not isinstance(relations := data.get("connectives", data), dict):
            raise DiscrelError("expected relations, each with its connectives, as in `result: [so, thus]`.")
        listed: dict[str, dict[str, Any]] = {}
        for relation, entries in relations.items():
            if not entries or not isinstance(entries, list | dict):
                raise DiscrelError(f"the relation {relation!r} has no list of connectives.")
            for name in entries:
                settings = entries[name] if isinstance(entries, dict) else None
                form = _form(name)
                listed.setdefault(_form(relation), {})[form] = _checked(
                    form, settings or {}, known.get(form, {})
                )
        if not listed:
            raise DiscrelError("it lists no connective.")
        grammar = dict(language.grammar) | data.get("grammar", {})
        return load_lexicon(replace(language, connectives=listed, grammar=grammar))
    except (DiscrelError, yaml.YAMLError, re.error, TypeError) as error:
        raise DiscrelError(f"{path}: {error}") from error


def _refuse_repeated_keys(node: yaml.Node | None) -> None:
    """PyYAML would keep the last one, without a word."""
    seen = set()
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        if key.value in seen:
            raise DiscrelError(
                f"the key {key.value!r} is repeated on line {key.start_mark.line + 1}. Merge the two."
            )
        seen.add(key.value)
        _refuse_repeated_keys(value)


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
        require_choice(f"pattern of {form!r}:", pattern, PATTERNS)
    for name in ("only_before", "not_before"):
        re.compile(str(settings.get(name, "")))
    return settings
