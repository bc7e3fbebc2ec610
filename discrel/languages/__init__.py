"""All that differs between languages, from one data file for each. The guide explains their keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from discrel.errors import require_choice

LANGUAGES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.yml"), reverse=True)}
LABELS = ("given", "text-order")


class SpacyModel(NamedTuple):
    package: str
    version: str
    sha256: str
    """Of its build on conda-forge."""


@dataclass(frozen=True, eq=False, repr=False)
class Language:
    code: str
    name: str
    relations: Sequence[str]
    labels: str
    parser: SpacyModel
    grammar: Mapping[str, str]
    connectives: Mapping[str, Mapping[str, Any]]
    elisions: Mapping[str, str]
    excluded: Mapping[str, str]
    joiners: Mapping[str, Sequence[str]]
    abbreviations: str
    stemmer: str
    pronouns: Sequence[str]
    verbs: Mapping[str, Any]
    word_classes: str
    study: Mapping[str, Any]

    def resolve_labels(self, labels: str) -> str:
        """`labels`, with "default" replaced by the language's own choice."""
        require_choice("labels", labels, ("default", *LABELS))
        return self.labels if labels == "default" else labels


def get_language(language: Language | str) -> Language:
    """A language, by its code or as it is."""
    if isinstance(language, Language):
        return language
    require_choice("language", language, LANGUAGES)
    return _read(LANGUAGES[language])


@cache
def _read(path: Path) -> Language:
    data = {"elisions": {}, "excluded": {}, "word_classes": "", "abbreviations": ""} | yaml.safe_load(
        path.read_bytes()
    )
    return Language(path.stem, **data | {"parser": SpacyModel(**data["parser"])})
