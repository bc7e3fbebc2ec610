"""The values that each notebook parameter may take."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from discrel.corpora.own_text import read_own
from discrel.datasets.natural import OWN_VARIANTS, VARIANTS
from discrel.datasets.own import FEWEST_NESTED, own_artificial, require_folds
from discrel.errors import DiscrelError, require_choice
from discrel.evaluation.braud_denis import GRIDS
from discrel.examples import LABELS, RELATIONS
from discrel.models.maxent.estimator import SOLVERS
from discrel.profiles import PROFILES, OwnData


@dataclass(frozen=True)
class Range:
    """From `low` to `high`, both included. Whole bounds ask for a whole number."""

    low: float
    high: float

    def read(self, name: str, value: object) -> float:
        kind = type(self.low)
        try:
            if self.low <= (number := kind(str(value))) <= self.high:
                return number
        except ValueError:
            pass
        what = "a whole number" if kind is int else "a number"
        raise DiscrelError(f"{name} must be {what} from {self.low} to {self.high}, not {value!r}.")


@dataclass(frozen=True)
class Numbers:
    """One or more numbers, typed as `20,40`, `20 40` or `[20, 40]`."""

    each: Range

    def read(self, name: str, value: object) -> list[float]:
        texts = re.split("[ ,]+", str(value).strip("[]() ,"))
        return sorted({self.each.read(f"Each of {name}", text) for text in texts})


@dataclass(frozen=True)
class Choice:
    choices: tuple[str, ...]

    def read(self, name: str, value: object) -> object:
        require_choice(name, value, self.choices)
        return value


class Text:
    """A path or a name, which whatever opens it checks."""

    def read(self, name: str, value: object) -> str:
        return str(Path(str(value)).expanduser()) if str(value).startswith("~") else str(value)


OWN_DATA = tuple(each.name for each in fields(OwnData))
PARAMETERS: dict[str, Range | Numbers | Choice | Text] = {
    "profile": Choice(tuple(PROFILES)),
    "seed": Range(0, 2**32 - 1),
    "language": Choice(tuple(RELATIONS)),
    "labels": Choice(("default", *LABELS)),
    "variant": Choice(("default", *dict.fromkeys(name for names in VARIANTS.values() for name in names))),
    "shown": Range(0, 100),
    "per_relation": Range(10, 100_000),
    "n_folds": Range(2, 10),
    "penalty": Range(0.0, 1e6),
    "max_iter": Range(1, 100_000),
    "solver": Choice(SOLVERS),
    "grid": Choice(("default", *GRIDS)),
    "gap": Range(0.0, 100.0),
    "rounds": Range(1, 5_000),
    "ngram": Range(1, 3),
    "classifier": Choice(("both", "boostexter", "naive-bayes")),
    "rates": Numbers(Range(1, 10_000)),
    "rate": Range(1, 10_000),
    "top_fraction": Range(0.001, 1.0),
    "dev_share": Range(0.05, 0.9),
    "encoder": Text(),
    "larger": Text(),
    "encoded": Range(0, 200_000),
    "learning_rate": Range(1e-7, 0.01),
    **dict.fromkeys(OWN_DATA, Text()),
}


def check_parameters(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters in their types, or an error that names the valid values."""
    checked = {name: PARAMETERS[name].read(name, value) for name, value in parameters.items()}
    if checked.get("natural") and "variant" in checked:
        require_choice("variant for your own examples", checked["variant"], OWN_VARIANTS)
    elif "variant" in checked:
        language = str(checked["language"])
        require_choice(
            f"variant for language {language}", checked["variant"], ("default", *VARIANTS[language])
        )
    return checked


def own_data(parameters: Mapping[str, Any], language: str) -> OwnData:
    """The user's files among these parameters, once they have proved fit for the chapter."""
    own = OwnData(**{name: Text().read(name, parameters[name]) for name in OWN_DATA if name in parameters})
    labels = parameters.get("labels", "default")
    if own.natural:
        require_folds(own, language, labels, parameters.get("n_folds", FEWEST_NESTED))
    if own.artificial:
        own_artificial(own, language, labels)
    if own.raw:
        read_own(own.raw, language)
    return own
