"""The three sizes at which the study runs."""

from dataclasses import dataclass

from discrel.errors import require_choice

_ANNOTATED = {"fr": ("annodis", "lexconn"), "en": ("gum", "en-dimlex", "wordnet")}


@dataclass(frozen=True)
class Profile:
    name: str
    raw_sources: dict[str, tuple[str, ...]]
    mined: dict[str, int]
    """How many artificial examples to aim for, per language."""
    repeats: int
    """How many times a cross-validation is repeated on a new draw."""
    grid: str
    """The hyper-parameters that one nested cross-validation searches."""
    repeated_grid: str

    @property
    def is_sample(self) -> bool:
        return self.name == "sample"

    def corpora(self, language: str, *, raw: bool = True) -> list[str]:
        """What the profile downloads for a language, with or without the raw text."""
        return [] if self.is_sample else [*_ANNOTATED[language], *(self.raw_sources[language] if raw else ())]


PROFILES = {
    profile.name: profile
    for profile in [
        Profile(
            "sample",
            raw_sources=dict.fromkeys(["en", "fr"], ("sample-news", "sample-debate")),
            mined={"en": 500, "fr": 400},
            repeats=2,
            grid="tiny",
            repeated_grid="tiny",
        ),
        Profile(
            "quick",
            raw_sources={"en": ("oanc-slate", "oanc-technical"), "fr": ("wikinews-fr", "assemblee")},
            mined={"en": 8_000, "fr": 8_000},
            repeats=3,
            grid="coarse",
            repeated_grid="coarse",
        ),
        Profile(
            "full",
            raw_sources={
                "en": ("oanc-slate", "oanc-technical", "wikipedia-en", "europarl"),
                "fr": ("wikinews-fr", "assemblee", "europarl"),
            },
            mined={"en": 72_000, "fr": 50_000},
            repeats=20,
            grid="paper",
            repeated_grid="coarse",
        ),
    ]
}


def get_profile(name: str) -> Profile:
    require_choice("profile", name, PROFILES)
    return PROFILES[name]
