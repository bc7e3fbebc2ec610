"""The encoders that a chapter's parameters name. Only here do "default" and "none" have a meaning."""

from discrel.encoders.encoder import Encoder, load_encoder
from discrel.languages import Language
from discrel.profiles import Profile


def main_encoder(language: Language, profile: Profile, name: str | None = None) -> Encoder:
    """Load the encoder of this name, or else the profile's for the language."""
    if name is None or name == "default":
        return load_encoder(language.study["profiles"][profile.name]["encoder"])
    return load_encoder(name)


def larger_encoder(language: Language, profile: Profile, name: str | None = None) -> Encoder | None:
    """Load the encoder of this name, or else the profile's larger one. There may be none."""
    if name is None or name == "default":
        name = language.study["profiles"][profile.name]["larger"]
    if name == "none":
        return None
    return load_encoder(name)
