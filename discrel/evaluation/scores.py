"""Result rows from predictions: `system, metric, relation, value, low, high, n`, with rates in percent.

Every score here is a mean of ratios, such as each relation's hits over its examples. Each prediction adds
something to the numerators and the denominators, and the sums are pooled over the folds.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd

from discrel.errors import require_choice
from discrel.evaluation.intervals import Estimate, Interval, Statistic, calibrated
from discrel.protocols import Floats

ROW_COLUMNS = ["system", "metric", "relation", "value", "low", "high", "n"]
# The relation of a row that is about all of them.
ALL = "all"
ACCURACY = "accuracy"
MACRO_RECALL = "macro recall"
SCORES = (ACCURACY, MACRO_RECALL)

Metric = TypeVar("Metric", bound=Hashable)


class _Ratio(NamedTuple):
    """What each prediction adds to the two sums of one ratio."""

    numerator: pd.Series
    denominator: pd.Series


def result_rows(rows: Iterable[Mapping[str, object]]) -> pd.DataFrame:
    """Make a table with the result columns.

    Parameters
    ----------
    rows : iterable of mapping
        Each row's cells, by column. A row that names no relation is about all of them.

    Returns
    -------
    DataFrame
        The columns `system`, `metric`, `relation`, `value`, `low`, `high` and `n`.

    Examples
    --------
    >>> result_rows([{"system": "MaxEnt", "metric": "accuracy", "value": 40}])
       system    metric relation  value  low  high   n
    0  MaxEnt  accuracy      all   40.0  NaN   NaN NaN
    """
    table = pd.DataFrame([{"relation": ALL, **row} for row in rows], columns=ROW_COLUMNS)
    return table.astype(dict.fromkeys(["value", "low", "high", "n"], float))


def metric_rows(
    system: object, values: Mapping[Metric, object] | pd.Series, **shared: object
) -> pd.DataFrame:
    """Make a result row for each metric of one system. A value may be an `Estimate`."""
    return result_rows(_row(system, metric, value, **shared) for metric, value in values.items())


def _row(system: object, metric: object, value: object, **others: object) -> dict[str, object]:
    cells = value._asdict() if isinstance(value, Estimate) else {"value": value}
    return {"system": system, "metric": metric, **others, **cells}


def scores(
    predictions: pd.DataFrame, per_relation: Iterable[str] = ("f1",), *, interval: Interval = calibrated
) -> pd.DataFrame:
    """Give each system's accuracy, beside chance and the majority class, and its measures for each relation.

    Parameters
    ----------
    predictions : DataFrame
        The predictions of `evaluate`.
    per_relation : iterable of str
        Any of "precision", "recall" and "f1". Each also gets its mean over the relations.
    interval : callable
        `calibrated` or `planned`.

    Returns
    -------
    DataFrame
        Result rows, in percent.

    Examples
    --------
    >>> tests = pd.DataFrame({"id": range(4), "doc": range(4), "repeat": 0, "fold": 0})
    >>> tests["relation"] = ["result", "result", "result", "contrast"]
    >>> predictions = tests.assign(system="lazy", predicted="result")
    >>> scores(predictions, per_relation=[])[["metric", "value", "n"]]
         metric  value    n
    0  accuracy   75.0  4.0
    1    chance   50.0  4.0
    2  majority   75.0  4.0
    """
    metrics = list(per_relation)
    rows = []
    for system, tests in predictions.groupby("system", sort=False):
        shares = tests["relation"].value_counts(normalize=True)
        accuracy = _rate(tests, _ratios(ACCURACY, tests, _hits(tests)), interval)
        overall = {ACCURACY: accuracy, "chance": 100 / len(shares), "majority": 100 * shares.max()}
        rows += [_row(system, metric, value, n=_size(tests)) for metric, value in overall.items()]
        for metric in metrics:
            rows += _relation_rows(system, metric, tests, interval)
    return result_rows(rows)


def _relation_rows(
    system: object, metric: str, tests: pd.DataFrame, interval: Interval
) -> list[dict[str, object]]:
    """Give a measure for each relation, and then its mean over them."""
    rows, ratios = [], []
    for relation in sorted(tests["relation"].unique()):
        is_gold = tests["relation"] == relation
        ratio = _measure(metric, is_gold, tests["predicted"] == relation)
        estimate = _rate(tests, [ratio], interval)
        rows.append(_row(system, metric, estimate, relation=relation, n=_size(tests[is_gold])))
        ratios.append(ratio)
    return [*rows, _row(system, metric, _rate(tests, ratios, interval), n=_size(tests))]


def macro_recall(predictions: pd.DataFrame, *, interval: Interval = calibrated) -> pd.DataFrame:
    """Give each system's mean recall over the relations, beside chance. Uneven classes cannot flatter it.

    Parameters
    ----------
    predictions : DataFrame
        The predictions of `evaluate`.
    interval : callable
        `calibrated` or `planned`.

    Returns
    -------
    DataFrame
        Result rows, in percent.

    Examples
    --------
    >>> tests = pd.DataFrame({"id": range(4), "doc": range(4), "repeat": 0, "fold": 0})
    >>> tests["relation"] = ["result", "result", "result", "contrast"]
    >>> predictions = tests.assign(system="lazy", predicted="result")
    >>> macro_recall(predictions)[["metric", "value"]]
             metric  value
    0  macro recall   50.0
    1        chance   50.0
    """
    rows = []
    for system, tests in predictions.groupby("system", sort=False):
        recall = _rate(tests, _ratios(MACRO_RECALL, tests, _hits(tests)), interval)
        rows.append(_row(system, MACRO_RECALL, recall, n=_size(tests)))
        rows.append(_row(system, "chance", 100 / tests["relation"].nunique(), n=_size(tests)))
    return result_rows(rows)


def paired_hits(predictions: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    """Tell, for each test of an example, whether each system was right: the columns `first` and `second`."""
    paired = _paired(predictions, first, second)
    truth = paired["relation"]
    return paired.assign(first=paired["first"] == truth, second=paired["second"] == truth)


def _paired(predictions: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    """Give each test of an example one row, with the two systems' labels as `first` and `second`."""
    keys = ["repeat", "fold", "id", "relation"]
    of_first = predictions.loc[predictions["system"] == first, [*keys, "doc", "predicted"]]
    of_second = predictions.loc[predictions["system"] == second, [*keys, "predicted"]]
    paired = of_first.rename(columns={"predicted": "first"}).merge(
        of_second.rename(columns={"predicted": "second"}), on=keys
    )
    if not 0 < len(paired) == len(of_first) == len(of_second):
        raise ValueError(f"{first} and {second} were not tested on the same folds and examples.")
    return paired


def difference(
    predictions: pd.DataFrame,
    first: str,
    second: str,
    *,
    score: str = ACCURACY,
    interval: Interval = calibrated,
) -> pd.DataFrame:
    """Give one system's score minus another's, paired on the same folds and examples.

    Parameters
    ----------
    predictions : DataFrame
        The predictions of both systems.
    first, second : str
        The systems' names. The second's score is subtracted.
    score : str
        "accuracy" or "macro recall".
    interval : callable
        `calibrated` or `planned`.

    Returns
    -------
    DataFrame
        One result row, in percentage points.

    Examples
    --------
    >>> tests = pd.DataFrame({"id": range(4), "doc": range(4), "repeat": 0, "fold": 0})
    >>> tests["relation"] = ["result", "result", "result", "contrast"]
    >>> right = tests.assign(system="right", predicted=tests["relation"])
    >>> predictions = pd.concat([right, tests.assign(system="lazy", predicted="result")])
    >>> difference(predictions, "right", "lazy")[["system", "value"]]
             system  value
    0  right − lazy   25.0
    """
    require_choice("score", score, SCORES)
    paired = paired_hits(predictions, first, second)
    lead = paired["first"].astype(int) - paired["second"].astype(int)
    estimate = _estimate(paired, _ratios(score, paired, lead), interval)
    return metric_rows(f"{first} − {second}", {"difference": estimate}, n=_size(paired))


def f1_difference(
    predictions: pd.DataFrame, first: str, second: str, *, interval: Interval = calibrated
) -> pd.DataFrame:
    """Give each relation's F1 under `first` minus that under `second`, on the same folds and examples."""

    def first_minus_second(sums: Floats) -> Floats:
        return mean_ratio(sums[:, :2]) - mean_ratio(sums[:, 2:])

    paired = _paired(predictions, first, second)
    rows = []
    for relation in sorted(paired["relation"].unique()):
        is_gold = paired["relation"] == relation
        ratios = [_measure("f1", is_gold, paired[side] == relation) for side in ("first", "second")]
        estimate = _estimate(paired, ratios, interval, first_minus_second)
        n = _size(paired[is_gold])
        rows.append(_row(f"{first} − {second}", "F1 difference", estimate, relation=relation, n=n))
    return result_rows(rows)


def same_label(
    predictions: pd.DataFrame, first: str, second: str, *, interval: Interval = calibrated
) -> pd.DataFrame:
    """Give how often two systems give an example the same label, right or wrong."""
    paired = _paired(predictions, first, second)
    agree = paired["first"] == paired["second"]
    estimate = _rate(paired, _ratios(ACCURACY, paired, agree), interval)
    return metric_rows(f"{first} and {second}", {"same label": estimate}, n=_size(paired))


def above_chance(rows: pd.DataFrame, system: str, score: str = ACCURACY) -> pd.DataFrame:
    """Subtract chance from a system's score.

    Parameters
    ----------
    rows : DataFrame
        The result of `scores` or `macro_recall`.
    system : str
        The system's name.
    score : str
        The metric to take from `rows`.

    Returns
    -------
    DataFrame
        One result row, in percentage points.

    Examples
    --------
    >>> tests = pd.DataFrame({"id": range(4), "doc": range(4), "repeat": 0, "fold": 0})
    >>> tests["relation"] = ["result", "result", "result", "contrast"]
    >>> predictions = tests.assign(system="lazy", predicted="result")
    >>> above_chance(scores(predictions), "lazy")["value"].item()
    25.0
    """
    scored = _find_row(rows, system, score)
    chance = _find_row(rows, system, "chance")["value"]
    lead = Estimate(scored["value"] - chance, scored["low"] - chance, scored["high"] - chance)
    return metric_rows(system, {"difference": lead}, n=scored["n"])


def drop(higher: pd.DataFrame, lower: pd.DataFrame, system: str) -> pd.DataFrame:
    """Give a system's accuracy on one test set minus that on another, with which it shares no example.

    Parameters
    ----------
    higher, lower : DataFrame
        The result of `scores` on each test set. The accuracy in `lower` is subtracted.
    system : str
        The system's name.

    Returns
    -------
    DataFrame
        One result row, in percentage points.

    Examples
    --------
    >>> accuracy = {"system": "MaxEnt", "metric": "accuracy"}
    >>> higher = result_rows([accuracy | {"value": 50, "low": 47, "high": 53}])
    >>> lower = result_rows([accuracy | {"value": 20, "low": 16, "high": 24}])
    >>> drop(higher, lower, "MaxEnt")[["value", "low", "high"]]
       value   low  high
    0   30.0  25.0  35.0
    """
    before, after = _find_row(higher, system, ACCURACY), _find_row(lower, system, ACCURACY)
    columns = ["value", "low", "high"]
    fall = Estimate(*before[columns]).minus(Estimate(*after[columns]))
    return metric_rows(system, {"difference": fall}, n=after["n"])


def confusion(predictions: pd.DataFrame, relations: Iterable[str] = ()) -> pd.DataFrame:
    """Give the percentage of each true relation's examples that gets each label.

    Parameters
    ----------
    predictions : DataFrame
        The predictions of `evaluate`.
    relations : iterable of str
        Labels to list even if no example has or gets them.

    Returns
    -------
    DataFrame
        Result rows, whose `metric` names the label.

    Examples
    --------
    >>> tests = pd.DataFrame({"id": range(4), "doc": range(4), "repeat": 0, "fold": 0})
    >>> tests["relation"] = ["result", "result", "result", "contrast"]
    >>> predictions = tests.assign(system="lazy", predicted="result")
    >>> confusion(predictions)[["relation", "metric", "value"]]
       relation           metric  value
    0    result  called contrast    0.0
    1    result    called result  100.0
    2  contrast  called contrast    0.0
    3  contrast    called result  100.0
    """
    labels = sorted({*relations, *predictions["relation"], *predictions["predicted"]})
    rows = []
    for (system, relation), tests in predictions.groupby(["system", "relation"], sort=False):
        for label in labels:
            share = 100 * (tests["predicted"] == label).mean()
            rows.append(_row(system, f"called {label}", share, relation=relation, n=_size(tests)))
    return result_rows(rows)


def pooled(predictions: pd.DataFrame) -> pd.DataFrame:
    """Treat each repeat's folds as one test set, so that the `planned` interval resamples documents.

    Two folds are too few for its t interval.

    Parameters
    ----------
    predictions : DataFrame
        The predictions of `evaluate`.

    Returns
    -------
    DataFrame
        The same predictions, all in fold 0.

    Examples
    --------
    >>> pooled(pd.DataFrame({"fold": [0, 1]}))["fold"].tolist()
    [0, 0]
    """
    return predictions.assign(fold=0)


def mean_ratio(sums: Floats) -> Floats:
    """Return each row's mean ratio, in percent. Numerators and denominators alternate, and 0/0 is 0."""
    numerators, denominators = sums[:, ::2], sums[:, 1::2]
    ratios = np.divide(numerators, denominators, out=np.zeros_like(numerators), where=denominators > 0)
    return 100 * ratios.mean(axis=1)


def _find_row(rows: pd.DataFrame, system: str, metric: str) -> pd.Series:
    return rows[(rows["system"] == system) & (rows["metric"] == metric)].iloc[0]


def _hits(tests: pd.DataFrame) -> pd.Series:
    return tests["relation"] == tests["predicted"]


def _ratios(score: str, tests: pd.DataFrame, points: pd.Series) -> list[_Ratio]:
    """Set the tests' points against their number: all together for accuracy, or else by relation."""
    points = points.astype(int)
    if score == ACCURACY:
        return [_Ratio(points, pd.Series(1, tests.index))]
    ratios = []
    for relation in sorted(tests["relation"].unique()):
        is_gold = tests["relation"] == relation
        ratios.append(_Ratio(points.where(is_gold.to_numpy(), 0), is_gold))
    return ratios


def _measure(metric: str, is_gold: pd.Series, is_called: pd.Series) -> _Ratio:
    """Return the ratio that is one relation's precision, recall or F1."""
    gold, called = is_gold.astype(int), is_called.astype(int)
    denominators: dict[str, pd.Series] = {"precision": called, "recall": gold, "f1": (gold + called) / 2}
    require_choice("measure", metric, denominators)
    return _Ratio(is_gold & is_called, denominators[metric])


def _estimate(
    tests: pd.DataFrame, ratios: Sequence[_Ratio], interval: Interval, statistic: Statistic = mean_ratio
) -> Estimate:
    columns = [column for ratio in ratios for column in ratio]
    counts = pd.DataFrame(np.column_stack(columns).astype(float), index=tests.index)
    # With very few documents, a t interval can reach past what a difference of percentages can be.
    return Estimate(*np.clip(interval(counts, tests, statistic), -100, 100))


def _rate(tests: pd.DataFrame, ratios: Sequence[_Ratio], interval: Interval) -> Estimate:
    """Estimate a percentage, whose interval cannot reach below zero."""
    return Estimate(*np.clip(_estimate(tests, ratios, interval), 0, 100))


def _size(tests: pd.DataFrame) -> int:
    """Count the test examples of one repeat: more repeats add no new data."""
    return round(len(tests) / tests["repeat"].nunique())
