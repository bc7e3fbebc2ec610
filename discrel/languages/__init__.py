"""All that differs between languages, from one data file for each. The guide explains their keys."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypedDict

import yaml

from discrel.errors import DiscrelError, require_choice
from discrel.languages.yaml_files import parsed_yaml

DEFAULTS = Path(__file__).with_name("defaults.yml")
# In reverse, so that the study's French and English come before German.
_FILES = sorted(DEFAULTS.parent.glob("*.yml"), reverse=True)
LANGUAGES = {path.stem: path for path in _FILES if path != DEFAULTS}
LABELS = ("given", "text-order")
# Braud and Denis's number of annotated examples for each relation.
DEFAULT_DRAW = 70
_KINDS = {dict: "a table of keys and values", list: "a list", bool: "true or false", int: "a number"}
_SPLITTER_PATTERNS = (
    "abbreviations",
    "final_abbreviations",
    "not_abbreviations",
    "sentence_openers",
    "attributions",
    "after_suspended_hyphen",
)


class SpacyModel(NamedTuple):
    """A pinned spaCy model."""

    package: str
    version: str
    sha256: str | None = None
    """The digest of its build on conda-forge."""
    labels: tuple[tuple[str, str], ...] = ()
    """Its dependency labels, each with the usual one that it stands for."""


class Verbs(TypedDict):
    """The lemmas and tags that the features of a verb group need."""

    negations: list[str]
    negations_after: dict[str, list[str]]
    modals: dict[str, str]
    modal_tag: str
    light: list[str]
    perfect: list[str]
    progressive_tag: str


class ProfileSettings(TypedDict):
    """A profile's sources of raw text, the size of its pool, and its encoders."""

    text: list[str]
    mined: int
    encoder: str
    larger: str


class Study(TypedDict):
    """What the chapters need to know of a language."""

    corpus: str
    label_blind: bool
    balanced_pool: bool
    draw: dict[str, int]
    folds: int
    illustrations: list[str]
    profiles: dict[str, ProfileSettings]


class Signals(TypedDict):
    """The connectives that mark a relation in running text, and the words that may precede them."""

    fillers: list[str]
    connectives: list[object]


@dataclass(frozen=True, eq=False, repr=False)
class Language:
    """The content of a language's file, with the defaults filled in."""

    code: str
    name: str
    relations: Sequence[str]
    labels: str
    parser: SpacyModel
    grammar: Mapping[str, str]
    connectives: Mapping[str, object]
    """As the file has them. `load_lexicon` checks them."""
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
    verbs: Verbs
    word_classes: str
    study: Study

    def resolve_labels(self, labels: str | None) -> str:
        """Return `labels`, or for None or "default" the language's own choice."""
        if labels is None or labels == "default":
            return self.labels
        require_choice("labels", labels, ("default", *LABELS))
        return labels

    def definition(self) -> dict[str, object]:
        """Return plain data, from which `language_from` makes the language again."""
        parser = {
            "package": self.parser.package,
            "version": self.parser.version,
            "sha256": self.parser.sha256 or "",
            "labels": dict(self.parser.labels),
        }
        return vars(self) | {"parser": parser}


def get_language(language: Language | str | PathLike[str]) -> Language:
    """Return a language, given its code, the path of its file, or itself."""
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
    """Return the codes of the languages that have an annotated corpus in the study."""
    return [code for code in LANGUAGES if get_language(code).study["corpus"]]


@cache
def _read(path: Path, content: bytes) -> Language:
    """Parse a file once. The content is an argument, so that an edited file is read again."""
    try:
        return language_from(parsed_yaml(content), path.stem)
    except (DiscrelError, yaml.YAMLError) as error:
        raise DiscrelError(f"{path}: {error}") from error


def language_from(data: object, file_stem: str = "") -> Language:
    """Make a language from the content of its file. Its code and name default to `file_stem`."""
    if not isinstance(data, dict) or not data.get("parser") or not data.get("connectives"):
        raise DiscrelError("a language needs the keys parser, for its spaCy model, and connectives.")
    if not isinstance(data["connectives"], dict):
        raise DiscrelError("connectives must list relations, as in `result: [so, thus]`.")
    if isinstance(data["parser"], str):
        data = data | {"parser": {"package": data["parser"]}}

    keys = yaml.safe_load(DEFAULTS.read_bytes())
    keys["code"] = keys["name"] = file_stem
    keys["connectives"] = {}
    keys["relations"] = [str(name).strip().lower() for name in data["connectives"]]
    # Each release of spaCy has its models, such as 3.8.0 for 3.8.11.
    keys["parser"]["version"] = metadata.version("spacy").rpartition(".")[0] + ".0"
    _override(keys, data, "the file")

    require_choice("labels", keys["labels"], LABELS)
    _require_patterns(keys["grammar"])
    _require_patterns({name: keys[name] for name in _SPLITTER_PATTERNS})
    keys["parser"] = _spacy_model(**keys["parser"])
    if not keys["sentence_rules"]:
        keys["sentence_rules"] = _sentence_rules(data.get("code"), keys["parser"].package)
    if not keys["study"]["draw"]:
        keys["study"]["draw"] = dict.fromkeys(keys["relations"], DEFAULT_DRAW)
    return Language(**keys)


def _require_patterns(patterns: Mapping[str, str]) -> None:
    for name, pattern in patterns.items():
        try:
            re.compile(pattern)
        except re.error as error:
            raise DiscrelError(f"{name} is not a regular expression: {error}.") from error


def _spacy_model(package: str, version: str, sha256: str, labels: Mapping[str, str]) -> SpacyModel:
    """Check the parser's keys, which end up in an import and in the names of folders."""
    if not re.fullmatch(r"[a-z]+(_\w+)+", package):
        raise DiscrelError("parser must name a spaCy model, such as en_core_web_sm.")
    if not re.fullmatch(r"\d[\w.]*", version) or not re.fullmatch(r"[\da-f]*", sha256):
        raise DiscrelError("the parser's version must read like 3.8.0, and its sha256 be hexadecimal.")
    return SpacyModel(package, version, sha256 or None, tuple(labels.items()))


def _sentence_rules(code: str | None, package: str) -> str:
    """Return the ISO code that the file states, or else its spaCy model's. The file's name says nothing."""
    stated = re.fullmatch(r"([a-z]{2})(?:[-_]\w+)?", (code or "").lower())
    return stated[1] if stated else package.partition("_")[0]


def _override(defaults: dict[str, object], given: Mapping[str, object], name: str) -> None:
    """Put the given values in place of the defaults. Each must be of its default's kind."""
    for key, value in given.items():
        require_choice(f"key of {name}:", key, defaults)
        default = defaults[key]
        if value is None:
            continue
        if not isinstance(value, type(default)):
            kind = _KINDS.get(type(default), "text in quotes")
            raise DiscrelError(f"{key} must be {kind}, not {value!r}.")
        # A table whose default is empty takes any keys.
        if default and isinstance(default, dict) and isinstance(value, dict):
            _override(default, value, key)
        else:
            defaults[key] = value
