"""Accuracy along a setting. A system on a curve is named "series, setting", as in "BoosTexter, rate 20%"."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pandas as pd

from discrel.adaptation.rows import take
from discrel.evaluation.predictions import cross_fit, prediction_rows
from discrel.evaluation.scores import result_rows
from discrel.evaluation.splits import Fold


def with_setting(results: pd.DataFrame) -> pd.DataFrame:
    """Adds `series`, `setting` and the setting's number `x`, from each system's name."""
    names = results["system"].str.extract(r"(?P<series>.*), (?P<setting>\D*(?P<x>[\d.]+).*)")
    return results.assign(**names.astype({"x": float}))


def predict_by_rounds(
    name: str, system: Any, X: Any, examples: pd.DataFrame, folds: Sequence[Fold], rounds: Collection[int]
) -> pd.DataFrame:
    """A boosted system's predictions after each of `rounds`, from one fit for each fold."""
    return pd.concat(
        prediction_rows(f"{name}, {number} rounds", fold, examples, predicted)
        for fold, model in zip(folds, cross_fit(system, X, examples, folds), strict=True)
        for number, predicted in enumerate(model.estimator_.staged_predict(take(X, fold.test)), start=1)
        if number in rounds
    ).reset_index(drop=True)


def simplest_within_one_error(accuracies: pd.DataFrame) -> pd.Series:
    """Of the rows within one standard error of the best, the one with the lowest setting; then the first."""
    best = accuracies.loc[accuracies["value"].idxmax()]
    error = (best["high"] - best["low"]) / (2 * 1.96)
    close = with_setting(accuracies[accuracies["value"] >= best["value"] - error])
    return close.loc[close["x"].idxmin()]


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
