"""The values that each notebook parameter may take, and the data that a set of them chooses."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import yaml

from discrel.corpora.own_text import read_own
from discrel.datasets import Corpus, Pool, choose_data, own
from discrel.errors import DiscrelError, require_choice
from discrel.languages import studied_languages
from discrel.report.page import DATA_PARAMETERS

# What a notebook's parameters cell can hold. There, an empty string stands for no file.
Value: TypeAlias = str | int | float | list[float]
_ASSIGNMENT = re.compile(r"^(?P<name>\w+) = .*?(?P<comment>  # .*)?$", re.MULTILINE)


@dataclass(frozen=True)
class Parameter:
    """An entry of `parameters.yml`, which explains the fields."""

    name: str
    between: Sequence[float] = ()
    several: bool = False
    choices: Sequence[str] = ()
    is_path: bool = False
    takes_names: bool = False
    keywords: Sequence[str] = ()

    def read(self, value: Value) -> Value:
        """Return a typed or declared value in this parameter's type, or refuse it."""
        if self.choices:
            require_choice(self.name, str(value), self.choices)
        if self.several:
            # People type `20,40`, `20 40` or `[20, 40]`.
            typed = re.split("[ ,]+", str(value).strip("[]() ,"))
            return sorted({self._number(text) for text in typed})
        if self.between:
            return self._number(str(value))
        if self.is_path:
            path = str(value)
            return str(Path(path).expanduser()) if path.startswith("~") else path
        return value

    def path_in(self, value: Value) -> Path | None:
        """Return the user's file or folder that a value names, if it names one."""
        if not self.is_path or not value or value in self.keywords:
            return None
        path = Path(str(value))
        # A folder `en` beside the run is no input, although the language has that name.
        if self.takes_names and not path.is_file():
            return None
        return path

    def _number(self, text: str) -> float:
        low, high = self.between
        is_whole = isinstance(low, int)
        subject = f"Each of {self.name}" if self.several else self.name
        kind = "a whole number" if is_whole else "a number"
        refusal = DiscrelError(f"{subject} must be {kind} from {low} to {high}, not {text!r}.")
        try:
            number = int(text) if is_whole else float(text)
        except ValueError:
            raise refusal from None
        if not low <= number <= high:
            raise refusal
        return number


def _read_parameters() -> dict[str, Parameter]:
    entries = yaml.safe_load(Path(__file__).with_name("parameters.yml").read_bytes())
    return {name: Parameter(name, **entry) for name, entry in entries.items()}


PARAMETERS = _read_parameters()


def check_parameters(parameters: Mapping[str, Value]) -> dict[str, Value]:
    """Return the parameters in their types. One that `parameters.yml` does not list takes any value."""
    checked = dict(parameters)
    for name, value in parameters.items():
        if name in PARAMETERS:
            checked[name] = PARAMETERS[name].read(value)
    return checked


def with_values(source: str, parameters: Mapping[str, Value]) -> str:
    """Put a run's values into a parameters cell, in place of the notebook's defaults."""

    def with_value(assignment: re.Match[str]) -> str:
        name = assignment["name"]
        if name not in parameters:
            return assignment[0]
        value = json.dumps(parameters[name], ensure_ascii=False)
        return f"{name} = {value}{assignment['comment'] or ''}"

    return _ASSIGNMENT.sub(with_value, source)


def languages_read(parameters: Mapping[str, Value], only_language: str | None) -> list[str]:
    """List the languages that a chapter reads, each as a code or as the path of a language file."""
    if parameters.get("language"):
        return [str(parameters["language"])]
    if only_language:
        return [only_language]
    return studied_languages()


def input_paths(parameters: Mapping[str, Value]) -> list[Path]:
    """List the files and folders of the user's that the parameters name."""
    paths = []
    for name, parameter in PARAMETERS.items():
        path = parameter.path_in(parameters[name]) if name in parameters else None
        if path is None:
            continue
        paths.append(path)
        # A .rels file is read with the tokens beside it.
        if path.suffix.lower() == ".rels":
            paths.append(path.with_suffix(".conllu"))
    return paths


def chosen_data(parameters: Mapping[str, Value], language: str) -> tuple[Corpus, Pool]:
    """Return the corpus and the pool that the parameters choose. Nothing is read yet."""
    choices = {name: str(parameters[name]) for name in DATA_PARAMETERS if name in parameters}
    return choose_data(language, **choices)


def checked_data(parameters: Mapping[str, Value], language: str) -> tuple[Corpus, Pool]:
    """Return what `chosen_data` does, once any files of the user's have proved fit for the chapter."""
    corpus, pool = chosen_data(parameters, language)
    if corpus.path:
        n_folds = parameters.get("n_folds", own.FEWEST_NESTED)
        own.require_folds(corpus, int(str(n_folds)))
    if pool.artificial:
        own.read_artificial(pool.artificial, corpus.labels)
    if pool.raw:
        read_own(pool.raw, language)
    return corpus, pool
