"""A user's own connective file, which has the layout of the package's and may leave out much of it."""

import re
from dataclasses import replace
from os import PathLike
from pathlib import Path

import yaml

from discrel.errors import DiscrelError
from discrel.languages import Language
from discrel.languages.yaml_files import parsed_yaml
from discrel.mining.connective_lists import Settings, checked_list
from discrel.mining.connectives import Lexicon, load_lexicon


def read_connectives(path: str | PathLike[str], language: Language) -> Lexicon:
    """Return the lexicon of a connective file."""
    return load_lexicon(with_connectives(language, path))


def with_connectives(language: Language, path: str | PathLike[str]) -> Language:
    """Return the language with a file's connectives, relations and grammar in place of its own.

    A form keeps any settings of the language's own list that the file leaves out, or else is an adverb.
    """
    try:
        changed = _with_content(language, parsed_yaml(Path(path).read_bytes()))
        return replace(changed, relations=load_lexicon(changed).relations)
    except (DiscrelError, yaml.YAMLError, re.error, TypeError, OSError) as error:
        raise DiscrelError(f"{path}: {error}") from error


def _with_content(language: Language, content: object) -> Language:
    # The file is a bare table of relations, or has them under the key "connectives".
    keys = content if isinstance(content, dict) else {}
    relations = keys.get("connectives", content)
    if not isinstance(relations, dict):
        raise DiscrelError("expected relations, each with its connectives, as in `result: [so, thus]`.")

    known: dict[str, Settings] = {}
    for entries in checked_list(language.connectives, {}).values():
        known |= entries
    connectives = {}
    for relation, entries in checked_list(relations, known).items():
        connectives[relation] = {form: _as_data(settings) for form, settings in entries.items()}
    return replace(
        language, connectives=connectives, grammar=dict(language.grammar) | keys.get("grammar", {})
    )


def _as_data(settings: Settings) -> dict[str, object]:
    """Return the settings as a file would state them, which is how a model stores them."""
    return {name: value for name, value in settings._asdict().items() if value}
