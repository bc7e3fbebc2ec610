"""All that differs between languages, from one data file for each. The guide explains their keys."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import yaml

from discrel.errors import DiscrelError, require_choice
from discrel.languages.yaml_files import parsed_yaml

DEFAULTS = Path(__file__).with_name("defaults.yml")
LANGUAGES = {path.stem: path for path in sorted({*Path(__file__).parent.glob("*.yml")} - {DEFAULTS})[::-1]}
LABELS = ("given", "text-order")
_SPLITTER_PATTERNS = (
    "abbreviations",
    "final_abbreviations",
    "not_abbreviations",
    "sentence_openers",
    "attributions",
    "after_suspended_hyphen",
)


class SpacyModel(NamedTuple):
    package: str
    version: str
    sha256: str = ""
    """Of its build on conda-forge."""
    labels: tuple[tuple[str, str], ...] = ()
    """Its dependency labels, each with the usual one that it stands for."""


class Signals(TypedDict):
    """The connectives that mark a relation in running text, and the words that may precede them."""

    fillers: list[str]
    connectives: list[object]


@dataclass(frozen=True, eq=False, repr=False)
class Language:
    code: str
    name: str
    relations: Sequence[str]
    labels: str
    parser: SpacyModel
    grammar: Mapping[str, str]
    connectives: Mapping[str, Any]
    cloze: Mapping[str, Sequence[str]]
    elisions: Mapping[str, str]
    excluded: Mapping[str, str]
    joiners: Mapping[str, Sequence[str]]
    signals: Signals
    sentence_rules: str
    abbreviations: str
    final_abbreviations: str
    not_abbreviations: str
    sentence_openers: str
    attributions: str
    after_suspended_hyphen: str
    stemmer: str
    pronouns: Sequence[str]
    verbs: Mapping[str, Any]
    word_classes: str
    study: Mapping[str, Any]

    def resolve_labels(self, labels: str) -> str:
        """`labels`, with "default" replaced by the language's own choice."""
        require_choice("labels", labels, ("default", *LABELS))
        return self.labels if labels == "default" else labels

    def definition(self) -> dict[str, Any]:
        """Plain data, from which `language_from` makes it again."""
        return vars(self) | {"parser": self.parser._asdict() | {"labels": dict(self.parser.labels)}}


def get_language(language: Language | str | PathLike[str]) -> Language:
    """A language, by its code, by the path of its file, or as it is."""
    if isinstance(language, Language):
        return language
    path = LANGUAGES.get(str(language), Path(language).expanduser())
    if not path.is_file():
        raise DiscrelError(
            f"Unknown language {str(language)!r}. Choose from: {', '.join(LANGUAGES)}. Or give the path of a "
            "language file."
        )
    return _read(path, path.read_bytes())


def studied_languages() -> list[str]:
    """The codes of those that have an annotated corpus in the study."""
    return [code for code in LANGUAGES if get_language(code).study["corpus"]]


@cache
def _read(path: Path, content: bytes) -> Language:
    try:
        return language_from(parsed_yaml(content), path.stem)
    except (DiscrelError, yaml.YAMLError) as error:
        raise DiscrelError(f"{path}: {error}") from error


def language_from(data: Any, code: str = "") -> Language:
    """From the content of a language's file. Its connectives are checked when they are first used."""
    if not isinstance(data, dict) or not all(map(data.get, ("parser", "connectives"))):
        raise DiscrelError("a language needs the keys parser, for its spaCy model, and connectives.")
    parser = {"package": data["parser"]} if isinstance(data["parser"], str) else data["parser"]
    connectives = data["connectives"]
    if not isinstance(connectives, dict):
        raise DiscrelError("connectives must list relations, as in `result: [so, thus]`.")
    defaults = yaml.safe_load(DEFAULTS.read_bytes()) | {"code": code, "name": code, "connectives": {}}
    defaults["relations"] = [str(name).strip().lower() for name in connectives]
    defaults["parser"]["version"] = metadata.version("spacy").rpartition(".")[0] + ".0"
    full = _with_defaults(data | {"parser": parser}, defaults)
    require_choice("labels", full["labels"], LABELS)
    for_splitter = {name: full[name] for name in _SPLITTER_PATTERNS}
    for name, pattern in (full["grammar"] | for_splitter).items():
        try:
            re.compile(pattern)
        except re.error as error:
            raise DiscrelError(f"{name} is not a regular expression: {error}.") from error
    if not re.fullmatch(r"[a-z]+(_\w+)+", full["parser"]["package"]):
        raise DiscrelError("parser must name a spaCy model, such as en_core_web_sm.")
    if not re.fullmatch(r"\d[\w.]* [\da-f]*", "{version} {sha256}".format(**full["parser"])):
        raise DiscrelError("the parser's version must read like 3.8.0, and its sha256 be hexadecimal.")
    if not full["sentence_rules"]:
        full["sentence_rules"] = _sentence_rules(data.get("code"), full["parser"]["package"])
    full["study"]["draw"] = full["study"]["draw"] or dict.fromkeys(full["relations"], 70)
    model = SpacyModel(**full["parser"] | {"labels": tuple(full["parser"]["labels"].items())})
    return Language(**full | {"parser": model})


def _sentence_rules(code: str | None, package: str) -> str:
    """Return the ISO code that the file states, or else its spaCy model's. The file's name says nothing."""
    stated = re.fullmatch(r"([a-z]{2})(?:[-_]\w+)?", (code or "").lower())
    return stated[1] if stated else package.partition("_")[0]


def _with_defaults(given: Any, default: Any, name: str = "the file") -> Any:
    """A value must be of its default's kind. An empty table takes any keys."""
    if given is None:
        return default
    if not isinstance(given, type(default)):
        kind = {dict: "a table of keys and values", list: "a list", bool: "true or false", int: "a number"}
        raise DiscrelError(f"{name} must be {kind.get(type(default), 'text in quotes')}, not {given!r}.")
    if not isinstance(default, dict) or not default:
        return given
    for key in given:
        require_choice(f"key of {name}:", key, default)
    return {key: _with_defaults(given.get(key), value, key) for key, value in default.items()}
