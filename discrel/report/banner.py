"""The notice at the top of a chapter: its profile, whose data it shows, and its parameters."""

from collections.abc import Mapping
from html import escape
from typing import Any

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


def banner(profile: Profile, parameters: Mapping[str, Any], own_data: str = "") -> str:
    """`own_data` describes the user's files, if the run has any."""
    title, text = _NOTICES[profile.name]
    if own_data:
        title = f"Your own data, on the {profile.name} profile"
        text = f"{own_data} Where the text names a corpus, it describes the published study."
        text += (
            " This profile only shows that the code works: its numbers are not findings." * profile.is_sample
        )
    settings = ", ".join(f"<code>{escape(f'{name} = {value}')}</code>" for name, value in parameters.items())
    return (
        f'<div class="admonition {"warning" if profile.is_sample else "note"}">'
        f'<p class="admonition-title">{title}</p>'
        f"<p>{escape(text, quote=False)} Parameters: {settings}.</p></div>"
    )
