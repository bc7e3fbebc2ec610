"""The chapters, each a notebook with a set of parameters, in the order of the book."""

import ast
import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from textwrap import fill, indent
from typing import Any

import papermill

from discrel.errors import DiscrelError, require_choice
from discrel.examples import RELATIONS
from discrel.parameters import check_parameters
from discrel.report.formats import LANGUAGE_NAMES

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the notebooks and the book inside the package.
IS_CHECKOUT = not (_PACKAGE / "study").exists()
STUDY = _PACKAGE.parent if IS_CHECKOUT else _PACKAGE / "study"


@dataclass(frozen=True)
class Chapter:
    name: str
    """The notebook's stem, with a suffix for a variant."""
    part: str
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """Those that differ from the notebook's defaults."""
    needs_raw_text: bool = True
    only_language: str = ""
    """For a notebook that has no `language` parameter, and does not use both."""
    needs_encoder: bool = False
    runs_without_mined: bool = False
    """It has something to show for a user's relations that cannot be mined."""

    @property
    def notebook(self) -> Path:
        return STUDY / "notebooks" / f"{self.name.partition('-')[0]}.ipynb"

    @cached_property
    def settings(self) -> dict[str, Any]:
        """Every parameter that the notebook declares, with this chapter's value."""
        declared = papermill.inspect_notebook(str(self.notebook))
        return {name: ast.literal_eval(found["default"]) for name, found in declared.items()} | dict(
            self.parameters
        )

    @property
    def title(self) -> str:
        heading = json.loads(self.notebook.read_bytes())["cells"][0]["source"][0].removeprefix("# ")
        if language := self.settings.get("language"):
            corpus = ", GDTB" if self.settings.get("variant") == "gdtb" else ""
            return f"{heading} ({LANGUAGE_NAMES[language]}{corpus})"
        return heading

    @property
    def languages(self) -> list[str]:
        return (
            [language] if (language := self.settings.get("language", self.only_language)) else list(RELATIONS)
        )


_ENGLISH: dict[str, Any] = {"language": "en"}
_BEYOND = "Beyond the papers"
_SPORLEDER = "Sporleder (2007)"
_BRAUD_DENIS = "Braud and Denis (2014): the findings"
CHAPTERS = {
    chapter.name: chapter
    for chapter in [
        Chapter("natural", "The data", needs_raw_text=False),
        Chapter("mining", "The data"),
        Chapter("mining-en", "The data", _ENGLISH),
        Chapter("shifts", "The data"),
        Chapter("shifts-en", "The data", _ENGLISH),
        Chapter("baselines", "The baselines", runs_without_mined=True),
        Chapter("baselines-en", "The baselines", _ENGLISH, runs_without_mined=True),
        Chapter("boosting", _SPORLEDER, only_language="en"),
        Chapter("transfer", _SPORLEDER, only_language="en"),
        Chapter("random_selection", _SPORLEDER, only_language="en"),
        Chapter("filtered_selection", _SPORLEDER),
        Chapter("filtered_selection-fr", _SPORLEDER, {"language": "fr"}),
        Chapter("feature_selection", _SPORLEDER, only_language="en"),
        *(
            Chapter(name, "Braud and Denis (2014): the methods")
            for name in [
                "union",
                "art_sub",
                "nat_w",
                "add_pred",
                "add_prob",
                "art_init",
                "lin_int",
                "confidence_selection",
            ]
        ),
        Chapter("comparison", _BRAUD_DENIS),
        Chapter("comparison-en", _BRAUD_DENIS, _ENGLISH),
        Chapter("relations", _BRAUD_DENIS),
        Chapter("gain_audit", _BRAUD_DENIS),
        Chapter("causes", _BEYOND),
        Chapter("causes-en", _BEYOND, _ENGLISH | {"per_relation": 300}),
        Chapter("causes-gdtb", _BEYOND, _ENGLISH | {"variant": "gdtb", "per_relation": 150}),
        Chapter("later_methods", _BEYOND),
        Chapter("later_methods-en", _BEYOND, _ENGLISH),
        Chapter("encoder_trials", _BEYOND, only_language="en", needs_encoder=True),
        Chapter("encoders", _BEYOND, needs_encoder=True),
        Chapter("encoders-en", _BEYOND, _ENGLISH, needs_encoder=True),
    ]
}


def choose_chapters(names: Sequence[str], overrides: Mapping[str, str]) -> list[Chapter]:
    """The named chapters, or all, each with the overrides that it declares. Any mistake is found here."""
    for name in names:
        require_choice("chapter", name, CHAPTERS)
    chosen = [
        (chapter, chapter.settings) for chapter in CHAPTERS.values() if not names or chapter.name in names
    ]
    if "profile" in overrides:
        raise DiscrelError("Choose the profile with --profile, not with -p.")
    declared = dict.fromkeys(name for _, settings in chosen for name in settings if name != "profile")
    for name in overrides:
        require_choice("parameter", name, declared)
    chapters = []
    for chapter, settings in chosen:
        own = {name: value for name, value in overrides.items() if name in settings}
        try:
            checked = check_parameters(settings | own)
        except DiscrelError as error:
            raise DiscrelError(f"{chapter.name}: {error}") from error
        chapters.append(
            replace(chapter, parameters={name: checked[name] for name in (*chapter.parameters, *own)})
        )
    return chapters


def describe_chapters(chapters: Sequence[Chapter]) -> str:
    """Each chapter with its parameters and their defaults."""
    blocks = []
    for chapter in chapters:
        shown = {name: value for name, value in chapter.settings.items() if name != "profile"}
        typed = {
            name: ",".join(map(str, each)) if isinstance(each, list) else each for name, each in shown.items()
        }
        settings = "  ".join(f"{name}={shlex.quote(str(value))}" for name, value in typed.items())
        extra = " (needs the encoders extra)" if chapter.needs_encoder else ""
        blocks += [f"{chapter.name}: {chapter.title}{extra}", indent(fill(settings, 100), "    ")]
    return "\n".join(blocks)


def has_encoders() -> bool:
    return all(map(find_spec, ["torch", "transformers"]))
