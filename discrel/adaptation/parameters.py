"""The names by which a grid refers to a system's parameters."""

from collections.abc import Mapping, Sequence

from discrel.protocols import Classifier

# The values to try, by the name of their parameter.
Grid = Mapping[str, Sequence[object]]


def parameter_paths(system: Classifier) -> dict[str, str]:
    """Map each name that a grid may use to the path that `set_params` takes.

    A wrapped method's parameters also go by their own names: `weight` for `method__weight`. Where two have
    the same name, it means the outer one.
    """
    innermost_first = sorted(system.get_params(), key=len, reverse=True)
    short_names = {path.replace("method__", ""): path for path in innermost_first}
    full_names = {path: path for path in innermost_first}
    return short_names | full_names
