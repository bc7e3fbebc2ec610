"""The errors that the command line shows as a message, without a traceback."""

from collections.abc import Collection


class DiscrelError(Exception):
    """An error that the user can put right: a file, a parameter, a download.

    Examples
    --------
    >>> import discrel
    >>> try:
    ...     discrel.read_examples("missing.csv")
    ... except discrel.DiscrelError as error:
    ...     print("missing.csv" in str(error))
    True
    """


class UnreachableError(DiscrelError):
    """A corpus is not cached, and neither the mirror nor its repository can supply it."""


class SettingError(DiscrelError, ValueError):
    """A system or a grid that cannot run as it is given."""


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Raise an error that lists the choices, unless `value` is one of them."""
    if value not in choices:
        raise DiscrelError(f"Unknown {name} {value!r}. Choose from: {', '.join(choices)}.")
