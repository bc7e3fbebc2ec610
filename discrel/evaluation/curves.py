"""Scores along a setting."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from discrel.evaluation.intervals import Estimate
from discrel.evaluation.scores import metric_rows


class Curve:
    """The names of the systems along a setting, each with its series and its number.

    Parameters
    ----------
    setting : str
        A format that words the number, such as "rate {}%".

    Examples
    --------
    >>> from discrel.evaluation import result_rows
    >>> curve = Curve("rate {}%")
    >>> name = curve.point("MaxEnt", 20)
    >>> curve.place(result_rows([{"system": name, "value": 40}]))[["system", "series", "x", "value"]]
                 system  series     x  value
    0  MaxEnt, rate 20%  MaxEnt  20.0   40.0
    """

    def __init__(self, setting: str = "{}") -> None:
        self.setting = setting
        self._points: dict[str, tuple[str, float]] = {}

    def point(self, series: str, x: float) -> str:
        """Note a point of one series, and return the name for its system."""
        name = f"{series}, {self.setting.format(x)}"
        self._points[name] = (series, x)
        return name

    def place(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Return the result rows of the curve's points, with their `series` and `x` for plots and tables."""
        points = pd.DataFrame(list(self._points.values()), index=list(self._points), columns=["series", "x"])
        return rows.join(points.astype({"x": float}), on="system", how="inner")


def break_even(sizes: Sequence[int], gains: pd.DataFrame, system: str = "gain") -> pd.DataFrame:
    """Find the number of annotated examples at which a gain first reaches zero.

    Between two sizes, the gain is taken as linear.

    Parameters
    ----------
    sizes : sequence of int
        Numbers of annotated examples, in rising order.
    gains : DataFrame
        A row of `difference` for each size.
    system : str
        The name to give the result.

    Returns
    -------
    DataFrame
        One result row, whose interval runs between the sizes at which the two ends of the gain's reach zero.
        Each is the first size if the gain starts above zero, and NaN if it never gets there.

    Examples
    --------
    >>> from discrel.evaluation import result_rows
    >>> gains = result_rows([{"value": -2, "low": -3, "high": -1}, {"value": 2, "low": 1, "high": 3}])
    >>> break_even([100, 200], gains)[["value", "low", "high"]]
       value    low   high
    0  150.0  125.0  175.0
    """
    # The high end of the gain is the first to reach zero.
    found = Estimate(
        value=_first_zero(sizes, gains["value"]),
        low=_first_zero(sizes, gains["high"]),
        high=_first_zero(sizes, gains["low"]),
    )
    return metric_rows(system, {"manual examples": found}, n=gains["n"].iloc[0])


def _first_zero(sizes: Sequence[int], gains: pd.Series) -> float:
    reached = np.flatnonzero(gains >= 0)
    if not len(reached):
        return np.nan
    if reached[0] == 0:
        return sizes[0]
    around = slice(reached[0] - 1, reached[0] + 1)
    return float(np.interp(0, gains.to_numpy()[around], sizes[around]))
