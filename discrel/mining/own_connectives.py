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
from discrel.mining.connectives import Lexicon, build_lexicon


def read_connectives(path: str | PathLike[str], language: Language) -> Lexicon:
    """Return the lexicon of a connective file.

    A form keeps any settings of the language's own list that the file leaves out, or else is an adverb.
    """
    known: dict[str, Settings] = {}
    for entries in checked_list(language.connectives, {}).values():
        known |= entries
    try:
        return _lexicon_from(parsed_yaml(Path(path).read_bytes()), language, known)
    except (DiscrelError, yaml.YAMLError, re.error, TypeError) as error:
        raise DiscrelError(f"{path}: {error}") from error


def _lexicon_from(content: object, language: Language, known: dict[str, Settings]) -> Lexicon:
    # The file is a bare table of relations, or has them under the key "connectives".
    keys = content if isinstance(content, dict) else {}
    relations = keys.get("connectives", content)
    if not isinstance(relations, dict):
        raise DiscrelError("expected relations, each with its connectives, as in `result: [so, thus]`.")
    grammar = dict(language.grammar) | keys.get("grammar", {})
    return build_lexicon(replace(language, grammar=grammar), checked_list(relations, known))
