"""What a parameter stands for when it is left at 0 or at "default", so that a page can state the value.

A notebook that declares a parameter of one of these names must give its default the meaning that it has here.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from discrel.datasets import choose_data, own
from discrel.languages import Language, get_language
from discrel.profiles import PROFILES, Profile
from discrel.runner.chapters import Chapter
from discrel.runner.parameters import Value, languages_read

_LEFT_OPEN = (0, "default")
# These notebooks take the corpus's strictest variant by default, and all others its first.
STRICTEST_BY_DEFAULT = ("causes",)


class _Run(NamedTuple):
    """All that a default may depend on."""

    notebook: str
    profile: Profile
    language: Language
    has_own_corpus: bool


def _variant(run: _Run) -> str:
    if run.has_own_corpus:
        return own.VARIANTS[0]
    corpus, _ = choose_data(run.language, run.profile.name)
    return corpus.strictest if run.notebook in STRICTEST_BY_DEFAULT else corpus.variant


_DEFAULTS: dict[str, Callable[[_Run], Value]] = {
    "repeats": lambda run: run.profile.repeats,
    "trials": lambda run: run.profile.repeats**2,
    "grid": lambda run: run.profile.grid,
    "encoded": lambda run: run.profile.encoded,
    "variant": _variant,
    "labels": lambda run: run.language.resolve_labels(None),
    "encoder": lambda run: run.language.study["profiles"][run.profile.name]["encoder"],
    "larger": lambda run: run.language.study["profiles"][run.profile.name]["larger"],
}


class UsedValues(NamedTuple):
    """The parameters of a run, each with the value that the run used.

    Attributes
    ----------
    stated
        Every parameter that is not left empty. A default that differs between the chapter's languages is a
        text that names each one's value.
    settable
        The same without those texts, which no command could set.
    """

    stated: dict[str, Value]
    settable: dict[str, Value]


def used_values(parameters: Mapping[str, Value], chapter: Chapter) -> UsedValues:
    """Replace each default among a chapter's parameters by what it stands for."""
    profile = PROFILES[str(parameters["profile"])]
    if parameters.get("repeats"):
        profile = profile._replace(repeats=int(str(parameters["repeats"])))
    runs = [
        _Run(chapter.notebook.stem, profile, get_language(language), bool(parameters.get("natural")))
        for language in languages_read(parameters, chapter.only_language)
    ]

    used = UsedValues({}, {})
    for name, value in parameters.items():
        if name in _DEFAULTS and value in _LEFT_OPEN:
            by_language = {run.language.name: _DEFAULTS[name](run) for run in runs}
            if len({str(each) for each in by_language.values()}) > 1:
                described = [f"{each} in {language}" for language, each in by_language.items()]
                used.stated[name] = " and ".join(described)
                continue
            value = next(iter(by_language.values()))
        if value != "":
            used.stated[name] = used.settable[name] = value
    return used
