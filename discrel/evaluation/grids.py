"""A system's settings: those of a grid, and its seeds."""

from itertools import product
from numbers import Integral

import numpy as np
from sklearn.base import clone

from discrel.adaptation.parameters import Grid, parameter_paths
from discrel.errors import SettingError
from discrel.protocols import Classifier, System

# One value for each parameter of a grid.
Setting = dict[str, object]


def settings_in(grid: Grid, system: Classifier) -> list[Setting]:
    """Return every combination of the grid's values. The last parameter varies fastest."""
    known = parameter_paths(system)
    for name, values in grid.items():
        if name not in known:
            raise SettingError(f"{type(system).__name__} has no parameter {name}. It has {', '.join(known)}.")
        if isinstance(values, str) or not np.iterable(values) or not len(values):
            raise SettingError(f"The grid needs a list of values for {name}, not {values!r}.")
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def candidate(system: System, setting: Setting, repeat: int) -> System:
    """Return a copy with this setting, and with every parameter called `seed` drawn anew for the repeat.

    With one seed, all repeats would share one random sample, and the intervals would miss its luck.
    """
    paths = parameter_paths(system)
    values = {paths[name]: clone(value, safe=False) for name, value in setting.items()}
    copy = clone(system).set_params(**values)
    seeds = {}
    for path, value in copy.get_params().items():
        *owners, name = path.split("__")
        if name == "seed" and isinstance(value, Integral):
            # The depth sets a wrapper's draws apart from those of the method inside it.
            seeds[path] = derived_seed(int(value), repeat, len(owners))
    return copy.set_params(**seeds)


def derived_seed(*parts: int) -> int:
    """Make one seed out of several numbers."""
    # NumPy ignores zeros at the end of a seed, so the parts are followed by a number that is not zero.
    return int(np.random.default_rng([*parts, 2]).integers(2**32))
