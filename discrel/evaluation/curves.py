"""Accuracy along a setting."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from discrel.evaluation.scores import result_rows


class Curve:
    """Names the systems along a setting, as in "BoosTexter, rate 20%", and keeps each one's number.

    `setting` words the number: "rate {}%".
    """

    def __init__(self, setting: str = "{}") -> None:
        self.setting = setting
        self._points: dict[str, tuple[str, float]] = {}

    def point(self, series: str, x: float) -> str:
        self._points[name := f"{series}, {self.setting.format(x)}"] = series, x
        return name

    def place(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The result rows of the curve's points, with their `series` and `x` for plots and tables."""
        points = pd.DataFrame(self._points.values(), [*self._points], ["series", "x"])
        return rows.join(points.astype({"x": float}), on="system", how="inner")


def break_even(sizes: Sequence[int], gains: pd.DataFrame, system: str = "BoosTexter") -> pd.DataFrame:
    """The size at which a gain first reaches zero, and where its interval's two ends do.

    `gains` has a `difference` row for each size. Between sizes the gain is taken as linear. The result is the
    first size if the gain starts above zero, and unknown if it never gets there.
    """

    def crossing(curve: pd.Series) -> float:
        if not (reached := curve.to_numpy() >= 0).any():
            return np.nan
        at = int(reached.argmax())
        return sizes[0] if at == 0 else np.interp(0, curve.iloc[at - 1 : at + 1], sizes[at - 1 : at + 1])

    found = {
        "value": crossing(gains["value"]),
        "low": crossing(gains["high"]),
        "high": crossing(gains["low"]),
    }
    return result_rows([{"system": system, "metric": "manual examples", "n": gains["n"].iloc[0]} | found])
