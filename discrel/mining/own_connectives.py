"""A user's own connective file, which has the layout of the package's and may leave out much of it."""

import re
from dataclasses import replace
from os import PathLike
from pathlib import Path

import yaml

from discrel.errors import DiscrelError
from discrel.languages import Language
from discrel.languages.yaml_files import parsed_yaml
from discrel.mining.connective_lists import checked_list
from discrel.mining.connectives import Lexicon, load_lexicon


def read_connectives(path: str | PathLike[str], language: Language) -> Lexicon:
    """A form keeps any settings of the language's own list that the file leaves out, or else is an adverb."""
    lists = checked_list(language.connectives, {}).values()
    known = {name: found for entries in lists for name, found in entries.items()}
    try:
        data = parsed_yaml(Path(path).read_bytes())
        if not isinstance(data, dict) or not isinstance(relations := data.get("connectives", data), dict):
            raise DiscrelError("expected relations, each with its connectives, as in `result: [so, thus]`.")
        grammar = dict(language.grammar) | data.get("grammar", {})
        return load_lexicon(replace(language, connectives=checked_list(relations, known), grammar=grammar))
    except (DiscrelError, yaml.YAMLError, re.error, TypeError) as error:
        raise DiscrelError(f"{path}: {error}") from error
