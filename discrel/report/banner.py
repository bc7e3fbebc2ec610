"""The notice at the top of a chapter: its profile, whose data it shows, and its parameters."""

from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

from discrel.datasets.natural import holds_connective
from discrel.datasets.own import own_natural
from discrel.files.mappings import describe_dropped
from discrel.profiles import Profile

_NOTICES = {
    "sample": (
        "These numbers are not findings",
        "This page ran on a small sample that a language model wrote and labelled. It shows only that "
        "the code works, and it gives no verdict.",
    ),
    "quick": ("Quick profile", "Real corpora, but less raw text and fewer repeats than the published study."),
    "full": ("Full profile", "All the corpora, with the papers' protocols."),
}


def banner(profile: Profile, language: str, parameters: Mapping[str, Any]) -> str:
    title, text = _NOTICES[profile.name]
    if profile.own:
        title = f"Your own data, on the {profile.name} profile"
        text = " ".join(_own_data(profile, language, parameters.get("labels", "default")))
    settings = ", ".join(f"<code>{escape(f'{name} = {value}')}</code>" for name, value in parameters.items())
    return (
        f'<div class="admonition {"warning" if profile.is_sample else "note"}">'
        f'<p class="admonition-title">{title}</p>'
        f"<p>{escape(text, quote=False)} Parameters: {settings}.</p></div>"
    )


def _own_data(profile: Profile, language: str, labels: str) -> Iterator[str]:
    own, usual = profile.own, "the model-written sample" if profile.is_sample else "the study's corpora"
    if own.natural:
        natural = own_natural(own, language, labels)
        counts = ", ".join(f"{name} {count:,}" for name, count in natural["relation"].value_counts().items())
        yield f"The natural examples come from {own.natural}: {counts}."
        if dropped := natural.attrs["dropped"]:
            yield describe_dropped(dropped)
        if marked := holds_connective(natural, language, profile).sum():
            yield f"{marked:,} may hold a connective of their relation, and the variant implicit drops those."
        if not natural["inter_sentential"].any():
            yield "None is marked as inter_sentential, so no model sees that flag."
    else:
        yield f"The natural examples come from {usual}."
    yield f"Any artificial examples come from {own.raw or own.artificial or usual}."
    yield "Where the text names a corpus, it describes the published study."
    if profile.is_sample:
        yield "This profile only shows that the code works: its numbers are not findings."
