"""The values that each notebook parameter may take."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from discrel.corpora.own_text import read_own
from discrel.datasets import Corpus, Pool, choose_data, own
from discrel.errors import DiscrelError, require_choice
from discrel.report.page import DATA_PARAMETERS


@dataclass(frozen=True)
class Parameter:
    """An entry of `parameters.yml`, which explains the fields."""

    name: str
    between: Sequence[float] = ()
    several: bool = False
    choices: Sequence[str] = ()
    is_path: bool = False

    def read(self, value: Any) -> Any:
        if self.choices:
            require_choice(self.name, value, self.choices)
        if self.several:
            # Typed as `20,40`, `20 40` or `[20, 40]`.
            return sorted({*map(self._number, re.split("[ ,]+", str(value).strip("[]() ,")))})
        if self.is_path:
            return str(Path(value).expanduser()) if str(value).startswith("~") else str(value)
        return self._number(value) if self.between else value

    def _number(self, value: object) -> float:
        low, high = self.between
        with suppress(ValueError):
            if low <= (number := type(low)(str(value))) <= high:
                return number
        name, what = (
            "Each of " * self.several + self.name,
            "a whole number" if type(low) is int else "a number",
        )
        raise DiscrelError(f"{name} must be {what} from {low} to {high}, not {value!r}.")


PARAMETERS = {
    name: Parameter(name, **entry)
    for name, entry in yaml.safe_load(Path(__file__).with_name("parameters.yml").read_bytes()).items()
}


def check_parameters(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters in their types, or an error that names the valid values."""
    return {name: PARAMETERS.get(name, Parameter(name)).read(value) for name, value in parameters.items()}


def chosen_data(parameters: Mapping[str, Any], language: str) -> tuple[Corpus, Pool]:
    return choose_data(language, **{name: parameters[name] for name in DATA_PARAMETERS if name in parameters})


def checked_data(parameters: Mapping[str, Any], language: str) -> tuple[Corpus, Pool]:
    """The same, once any files of the user's have proved fit for the chapter."""
    corpus, pool = chosen_data(parameters, language)
    if corpus.path:
        own.require_folds(corpus, parameters.get("n_folds", own.FEWEST_NESTED))
    if pool.artificial:
        own.read_artificial(pool.artificial, corpus.labels)
    if pool.raw:
        read_own(pool.raw, language)
    return corpus, pool
