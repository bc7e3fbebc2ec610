"""The three sizes at which the study runs."""

from dataclasses import dataclass, field, replace

from discrel.errors import DiscrelError, require_choice

_ANNOTATED = {"fr": ("annodis", "lexconn"), "en": ("gum", "en-dimlex")}
_BASE_ENCODERS = {"en": "FacebookAI/roberta-base", "fr": "FacebookAI/xlm-roberta-base"}


@dataclass(frozen=True)
class OwnData:
    """The paths of a user's files, which stand in for the study's corpora. An empty one replaces nothing."""

    natural: str = ""
    raw: str = ""
    artificial: str = ""
    mapping: str = ""
    """For the labels of `natural`: a file, or the name of a mapping in the package."""

    def __post_init__(self) -> None:
        if self.raw and self.artificial:
            raise DiscrelError("Give raw text to mine or artificial examples, not both.")
        if self.mapping and not self.natural:
            raise DiscrelError("A mapping is for the labels of your own natural examples. Give those too.")

    def __bool__(self) -> bool:
        return any(vars(self).values())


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
    encoders: dict[str, str]
    encoded: int
    """How many mined examples an encoder reads."""
    larger_encoders: dict[str, str] = field(default_factory=dict)
    """These read the natural examples alone."""
    own: OwnData = field(default_factory=OwnData)

    @property
    def is_sample(self) -> bool:
        return self.name == "sample"

    def corpora(self, language: str, *, raw: bool = True) -> list[str]:
        """What the profile downloads for a language, with or without the raw text."""
        needed = [
            *(() if self.own.natural else _ANNOTATED[language]),
            *(["wordnet"] if language == "en" else ()),
            *(self.raw_sources[language] if raw and not (self.own.raw or self.own.artificial) else ()),
        ]
        return [] if self.is_sample else needed


ProfileLike = str | Profile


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
            encoders=dict.fromkeys(["en", "fr"], "google/bert_uncased_L-2_H-128_A-2"),
            encoded=400,
        ),
        Profile(
            "quick",
            raw_sources={"en": ("oanc-slate", "oanc-technical"), "fr": ("wikinews-fr", "assemblee")},
            mined={"en": 8_000, "fr": 8_000},
            repeats=3,
            grid="coarse",
            repeated_grid="coarse",
            encoders=_BASE_ENCODERS,
            encoded=2_000,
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
            encoders=_BASE_ENCODERS,
            encoded=12_000,
            larger_encoders={"en": "FacebookAI/roberta-large", "fr": "FacebookAI/xlm-roberta-large"},
        ),
    ]
}


def get_profile(profile: ProfileLike, **own: str) -> Profile:
    """A profile, by name or as it is, with the user's `natural`, `raw`, `artificial` and `mapping`."""
    if not isinstance(profile, Profile):
        require_choice("profile", profile, PROFILES)
        profile = PROFILES[profile]
    return replace(profile, own=replace(profile.own, **own))
