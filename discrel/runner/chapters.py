"""The chapters, each a notebook with a set of parameters."""

import ast
import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from textwrap import fill, indent
from typing import Any

import papermill
import yaml

from discrel.errors import DiscrelError, require_choice
from discrel.files.ownership import files_among
from discrel.languages import get_language, studied_languages
from discrel.runner.parameters import check_parameters, chosen_data

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the notebooks and the book inside the package.
IS_CHECKOUT = not (_PACKAGE / "study").exists()
STUDY = _PACKAGE.parent if IS_CHECKOUT else _PACKAGE / "study"
_PATHS = ("natural", "raw", "artificial", "test")
_ENCODERS = ("encoder", "larger")
# A folder `en` beside the run is no input, although the language has that name.
_FILES_OR_NAMES = ("language", "mapping", "test_mapping")


@dataclass(frozen=True)
class Chapter:
    """An entry of `chapters.yml`, which explains the fields."""

    name: str
    part: str
    parameters: Mapping[str, Any] = field(default_factory=dict)
    needs_raw_text: bool = True
    only_language: str = ""
    needs_encoder: bool = False
    runs_without_mined: bool = False
    also_reads: Sequence[str] = ()
    twin_of: str = ""

    def given(self, parameters: Mapping[str, Any]) -> "Chapter":
        return replace(self, parameters=parameters)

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
    def inputs(self) -> list[Path]:
        """The files and folders of the user's that its parameters name."""
        paths = [Path(self.settings[name]) for name in _PATHS if self.settings.get(name)]
        encoders = [self.settings[name] for name in _ENCODERS if name in self.settings]
        paths += [Path(encoder) for encoder in encoders if encoder not in ("", "default", "none")]
        paths += files_among(*(self.settings.get(name) for name in _FILES_OR_NAMES))
        return paths + [path.with_suffix(".conllu") for path in paths if path.suffix.lower() == ".rels"]

    @property
    def title(self) -> str:
        heading = json.loads(self.notebook.read_bytes())["cells"][0]["source"][0].removeprefix("# ")
        if language := self.settings.get("language"):
            corpus = ", GDTB" if self.settings.get("variant") == "gdtb" else ""
            return f"{heading} ({get_language(language).name}{corpus})"
        return heading

    @property
    def languages(self) -> list[str]:
        return (
            [language]
            if (language := self.settings.get("language", self.only_language))
            else studied_languages()
        )


CHAPTERS = {
    name: Chapter(name, part, **entry)
    for part, entries in yaml.safe_load(Path(__file__).with_name("chapters.yml").read_bytes()).items()
    for name, entry in entries.items()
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
            chosen_data(checked, checked.get("language", chapter.languages[0]))
        except DiscrelError as error:
            raise DiscrelError(f"{chapter.name}: {error}") from error
        chapters.append(chapter.given({name: checked[name] for name in (*chapter.parameters, *own)}))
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
