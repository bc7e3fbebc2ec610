"""The errors that the command line shows as a message, without a traceback."""

from collections.abc import Collection


class DiscrelError(Exception):
    """Something that the user can put right: a file, a parameter, a download."""


class UnreachableError(DiscrelError):
    """A corpus is not cached, and neither the mirror nor its repository can supply it."""


class SettingError(DiscrelError, ValueError):
    """A system or a grid that cannot run as it is given."""


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise DiscrelError(f"Unknown {name} {value!r}. Choose from: {', '.join(choices)}.")
