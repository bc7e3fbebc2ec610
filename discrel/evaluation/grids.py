"""A system's settings: those of a grid, and its seeds."""

from itertools import product
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.base import clone

from discrel.adaptation.parameters import Grid, parameter_paths
from discrel.errors import SettingError

Setting = dict[str, Any]


def settings_in(grid: Grid, system: Any) -> list[Setting]:
    """Every combination of the grid's values. The last parameter varies fastest."""
    for name, values in grid.items():
        if name not in (known := parameter_paths(system)):
            raise SettingError(f"{type(system).__name__} has no parameter {name}. It has {', '.join(known)}.")
        if isinstance(values, str) or not np.iterable(values) or not len(values):
            raise SettingError(f"The grid needs a list of values for {name}, not {values!r}.")
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def candidate(system: Any, setting: Setting, repeat: int) -> Any:
    """A copy with this setting, and with every parameter called `seed` drawn anew for the repeat.

    With one seed, all repeats would share one random sample, and the intervals would miss its luck.
    """
    paths = parameter_paths(system)
    system = clone(system).set_params(
        **{paths[name]: clone(value, safe=False) for name, value in setting.items()}
    )
    seeds = {
        path: derived_seed(int(value), repeat, path.count("__"))
        for path, value in system.get_params().items()
        if path.rpartition("__")[2] == "seed" and isinstance(value, Integral)
    }
    return system.set_params(**seeds)


def derived_seed(*parts: int) -> int:
    return int(np.random.default_rng([*parts, 2]).integers(2**32))
