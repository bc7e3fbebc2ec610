"""The notice at the top of a chapter: its profile, whose data it shows, and its parameters."""

from collections.abc import Mapping
from html import escape

from discrel.profiles import Profile

# A title and a text for each profile.
_NOTICES = {
    "sample": (
        "These numbers are not findings",
        "This page ran on a small sample that a language model wrote and labelled. It shows only that "
        "the code works, and it gives no verdict.",
    ),
    "quick": ("Quick profile", "Real corpora, but less raw text and fewer repeats than the published study."),
    "full": ("Full profile", "All the corpora, with the papers' protocols."),
}


def banner(profile: Profile, parameters: Mapping[str, object], own_data: str | None = None) -> str:
    """Return the notice as HTML. `own_data` describes the user's files, if the run has any."""
    if own_data:
        title = f"Your own data, on the {profile.name} profile"
        text = f"{own_data} Where the text names a corpus, it describes the published study."
        if profile.is_sample:
            text += " This profile only shows that the code works: its numbers are not findings."
    else:
        title, text = _NOTICES[profile.name]
    settings = [escape(f"{name} = {value}") for name, value in parameters.items()]
    listed = ", ".join(f"<code>{setting}</code>" for setting in settings)
    kind = "warning" if profile.is_sample else "note"
    return (
        f'<div class="admonition {kind}">'
        f'<p class="admonition-title">{title}</p>'
        f"<p>{escape(text, quote=False)} Parameters: {listed}.</p></div>"
    )
