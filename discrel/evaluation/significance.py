"""Tests of whether two systems' accuracies differ on one test set."""

import pandas as pd
from scipy.stats import binomtest, chi2_contingency

from discrel.evaluation.scores import metric_rows, paired_hits


def significance(predictions: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    """Run the χ² test, which ignores that the examples are the same, and McNemar's exact test.

    Parameters
    ----------
    predictions : DataFrame
        The predictions of both systems, with one test of each example.
    first, second : str
        The systems' names.

    Returns
    -------
    DataFrame
        Result rows for χ² and the two p-values.

    Examples
    --------
    >>> tests = pd.DataFrame({"id": range(4), "doc": range(4), "repeat": 0, "fold": 0})
    >>> tests["relation"] = ["result", "result", "result", "contrast"]
    >>> right = tests.assign(system="right", predicted=tests["relation"])
    >>> predictions = pd.concat([right, tests.assign(system="lazy", predicted="result")])
    >>> significance(predictions, "right", "lazy")[["metric", "value"]].round(2)
             metric  value
    0            χ²   1.14
    1       p of χ²   0.29
    2  p of McNemar   1.00
    """
    paired = paired_hits(predictions, first, second)
    if paired["id"].duplicated().any():
        raise ValueError("These tests need each example once: repeats are not independent.")
    chi2, p = _chi_squared(paired["first"], paired["second"])
    values = {"χ²": chi2, "p of χ²": p, "p of McNemar": _mcnemar(paired["first"], paired["second"])}
    return metric_rows(f"{first} against {second}", values, n=len(paired))


def _chi_squared(first_hits: pd.Series, second_hits: pd.Series) -> tuple[float, float]:
    # SciPy refuses a table with an empty column, as when both systems are always right.
    if first_hits.sum() == second_hits.sum():
        return 0.0, 1.0
    right_and_wrong = [[hits.sum(), (~hits).sum()] for hits in (first_hits, second_hits)]
    result = chi2_contingency(right_and_wrong, correction=False)
    return result.statistic, result.pvalue


def _mcnemar(first_hits: pd.Series, second_hits: pd.Series) -> float:
    disagreements = (first_hits != second_hits).sum()
    if not disagreements:
        return 1.0
    wins = (first_hits & ~second_hits).sum()
    return binomtest(wins, disagreements).pvalue
