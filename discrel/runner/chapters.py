"""The chapters, each a notebook with a set of parameters."""

import ast
import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from textwrap import fill, indent
from typing import Self

import yaml

from discrel.errors import DiscrelError, require_choice
from discrel.languages import get_language
from discrel.runner.parameters import Value, check_parameters, chosen_data, input_paths, languages_read

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the notebooks and the book inside the package.
IS_CHECKOUT = not (_PACKAGE / "study").exists()
STUDY = _PACKAGE.parent if IS_CHECKOUT else _PACKAGE / "study"


@dataclass(frozen=True)
class Chapter:
    """An entry of `chapters.yml`, which explains the fields."""

    name: str
    part: str
    parameters: Mapping[str, Value] = field(default_factory=dict)
    needs_raw_text: bool = True
    only_language: str | None = None
    needs_encoder: bool = False
    runs_without_mined: bool = False
    also_reads: Sequence[str] = ()
    twin_of: str | None = None

    def given(self, parameters: Mapping[str, Value]) -> Self:
        """Return this chapter with other parameters in place of its own."""
        return replace(self, parameters=parameters)

    @property
    def notebook(self) -> Path:
        """The source notebook, which twins such as `mining` and `mining-en` share."""
        stem = self.name.partition("-")[0]
        return STUDY / "notebooks" / f"{stem}.ipynb"

    @cached_property
    def settings(self) -> dict[str, Value]:
        """Every parameter that the notebook declares, with this chapter's value."""
        # A running notebook looks up its chapter, and should not wait for papermill to load.
        import papermill

        declared = papermill.inspect_notebook(str(self.notebook))
        defaults = {name: ast.literal_eval(found["default"]) for name, found in declared.items()}
        return {**defaults, **self.parameters}

    @property
    def inputs(self) -> list[Path]:
        """The files and folders of the user's that it reads."""
        return input_paths(self.settings)

    @property
    def title(self) -> str:
        """The notebook's heading, with the language if that is a parameter."""
        first_cell = json.loads(self.notebook.read_bytes())["cells"][0]
        heading = first_cell["source"][0].removeprefix("# ")
        return f"{heading} ({self.data_name})" if "language" in self.settings else heading

    @property
    def data_name(self) -> str:
        """What tells it from its twins, such as "French". Its language must be a parameter."""
        language = get_language(str(self.settings["language"])).name
        return f"{language}, GDTB" if self.settings.get("variant") == "gdtb" else language

    @property
    def languages(self) -> list[str]:
        """The languages that it reads, each as a code or as the path of a language file."""
        return languages_read(self.settings, self.only_language)


def _read_chapters() -> dict[str, Chapter]:
    parts = yaml.safe_load(Path(__file__).with_name("chapters.yml").read_bytes())
    chapters = {}
    for part, entries in parts.items():
        for name, entry in entries.items():
            chapters[name] = Chapter(name, part, **entry)
    return chapters


CHAPTERS = _read_chapters()


def choose_chapters(names: Sequence[str], overrides: Mapping[str, str]) -> list[Chapter]:
    """Return the named chapters, or all, each with the overrides that it declares.

    Any mistake in a name or a value is found here, before any work.
    """
    for name in names:
        require_choice("chapter", name, CHAPTERS)
    chosen = [chapter for chapter in CHAPTERS.values() if not names or chapter.name in names]
    if "profile" in overrides:
        raise DiscrelError("Choose the profile with --profile, not with -p.")
    declared: dict[str, Value] = {}
    for chapter in chosen:
        declared |= chapter.settings
    declared.pop("profile", None)
    for name in overrides:
        require_choice("parameter", name, declared)
    return [_with_overrides(chapter, overrides) for chapter in chosen]


def _with_overrides(chapter: Chapter, overrides: Mapping[str, str]) -> Chapter:
    declared = {name: value for name, value in overrides.items() if name in chapter.settings}
    try:
        checked = check_parameters({**chapter.settings, **declared})
        chosen_data(checked, str(checked.get("language", chapter.languages[0])))
    except DiscrelError as error:
        raise DiscrelError(f"{chapter.name}: {error}") from error
    return chapter.given({name: checked[name] for name in [*chapter.parameters, *declared]})


def inputs_of(chapters: Sequence[Chapter]) -> list[Path]:
    """List the files and folders of the user's that any of the chapters reads, each once."""
    paths: set[Path] = set()
    for chapter in chapters:
        paths.update(chapter.inputs)
    return sorted(paths)


def describe_chapters(chapters: Sequence[Chapter]) -> str:
    """List the chapters for the terminal, each with its parameters and their defaults."""
    lines = []
    for chapter in chapters:
        extra = " (needs the encoders extra)" if chapter.needs_encoder else ""
        lines.append(f"{chapter.name}: {chapter.title}{extra}")
        settings = [
            f"{name}={_as_typed(value)}" for name, value in chapter.settings.items() if name != "profile"
        ]
        lines.append(indent(fill("  ".join(settings), width=100), "    "))
    return "\n".join(lines)


def _as_typed(value: Value) -> str:
    if isinstance(value, list):
        value = ",".join(str(number) for number in value)
    return shlex.quote(str(value))
