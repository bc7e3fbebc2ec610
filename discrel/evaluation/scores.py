"""Result rows from predictions: `system, metric, relation, value, low, high, n`, with rates in percent.

Values are pooled over folds. `interval` is `calibrated`, unless `planned` is asked for.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from discrel.errors import require_choice
from discrel.evaluation.intervals import Estimate, Floats, Interval, Statistic, calibrated

ROW_COLUMNS = ["system", "metric", "relation", "value", "low", "high", "n"]
ALL = "all"
SCORES = ACCURACY, MACRO_RECALL = "accuracy", "macro recall"


def result_rows(rows: Iterable[Mapping[str, object]]) -> pd.DataFrame:
    """Rows with the result columns. One that names no relation is about all of them."""
    table = pd.DataFrame([{"relation": ALL} | dict(row) for row in rows], columns=ROW_COLUMNS)
    return table.astype(dict.fromkeys(["value", "low", "high", "n"], float))


def metric_rows(system: object, values: Mapping[Any, Any] | pd.Series, **shared: object) -> pd.DataFrame:
    """A row for each metric of one system. A value may be an `Estimate`."""
    return result_rows(_rows(system, values, **shared))


def _rows(system: object, values: Any, **shared: object) -> Iterator[dict[str, object]]:
    for metric, each in values.items():
        cell = each._asdict() if isinstance(each, Estimate) else {"value": each}
        yield {"system": system, "metric": metric} | shared | cell


def scores(
    predictions: pd.DataFrame, per_relation: Iterable[str] = ("f1",), *, interval: Interval = calibrated
) -> pd.DataFrame:
    """Each system's accuracy, beside chance and the majority class, and its measures for each relation.

    `per_relation` may hold "precision", "recall" and "f1". Each also gets its mean over the relations.
    """
    rows: list[dict[str, object]] = []
    for system, own in predictions.groupby("system", sort=False):
        shares = own["relation"].value_counts(normalize=True)
        accuracy = _rate(own, [own["relation"] == own["predicted"], np.ones(len(own))], interval)
        overall = {"accuracy": accuracy, "chance": 100 / len(shares), "majority": 100 * shares.max()}
        rows += _rows(system, overall, n=_size(own))
        for metric in per_relation:
            gold = {name: own["relation"] == name for name in sorted(shares.index)}
            counts = {name: _counts(metric, gold[name], own["predicted"] == name) for name in gold}
            counts[ALL] = [count for pair in counts.values() for count in pair]
            for name, pair in counts.items():
                n = _size(own[gold[name]] if name in gold else own)
                rows += _rows(system, {metric: _rate(own, pair, interval)}, relation=name, n=n)
    return result_rows(rows)


def macro_recall(predictions: pd.DataFrame, *, interval: Interval = calibrated) -> pd.DataFrame:
    """Each system's mean recall over the relations, beside chance. Uneven classes cannot flatter it."""
    rows: list[dict[str, object]] = []
    for system, own in predictions.groupby("system", sort=False):
        recall = _rate(own, _by_class(own, own["relation"] == own["predicted"], MACRO_RECALL), interval)
        rows += _rows(system, {MACRO_RECALL: recall, "chance": 100 / own["relation"].nunique()}, n=_size(own))
    return result_rows(rows)


def paired_hits(predictions: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    """For each test of an example, whether each system was right: the columns `first` and `second`."""
    paired = _paired(predictions, first, second)
    return paired.assign(**{side: paired[side] == paired["relation"] for side in ("first", "second")})


def _paired(predictions: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    one, other = (predictions[predictions["system"] == name] for name in (first, second))
    keys = ["repeat", "fold", "id", "relation"]
    firsts = one[[*keys, "doc"]].assign(first=one["predicted"])
    paired = firsts.merge(other[keys].assign(second=other["predicted"]), on=keys)
    if not 0 < len(paired) == len(one) == len(other):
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
    """The "accuracy" or "macro recall" of `first` minus that of `second`, on the same folds and examples."""
    require_choice("score", score, SCORES)
    paired = paired_hits(predictions, first, second)
    estimate = _estimate(
        paired, _by_class(paired, paired["first"].astype(int) - paired["second"], score), interval
    )
    return metric_rows(f"{first} − {second}", {"difference": estimate}, n=_size(paired))


def f1_difference(
    predictions: pd.DataFrame, first: str, second: str, *, interval: Interval = calibrated
) -> pd.DataFrame:
    """Each relation's F1 under `first` minus that under `second`, paired on the same folds and examples."""
    paired = _paired(predictions, first, second)
    rows = []
    for name in sorted({*paired["relation"]}):
        gold = paired["relation"] == name
        counts = _counts("f1", gold, paired["first"] == name) + _counts("f1", gold, paired["second"] == name)
        estimate = _estimate(
            paired, counts, interval, lambda sums: mean_ratio(sums[:, :2]) - mean_ratio(sums[:, 2:])
        )
        row = {"system": f"{first} − {second}", "metric": "F1 difference", "relation": name}
        rows.append(row | {"n": _size(paired[gold])} | estimate._asdict())
    return result_rows(rows)


def same_label(
    predictions: pd.DataFrame, first: str, second: str, *, interval: Interval = calibrated
) -> pd.DataFrame:
    """How often two systems give an example the same label, right or wrong."""
    paired = _paired(predictions, first, second)
    estimate = _rate(paired, [paired["first"] == paired["second"], np.ones(len(paired))], interval)
    return metric_rows(f"{first} and {second}", {"same label": estimate}, n=_size(paired))


def above_chance(rows: pd.DataFrame, system: str, score: str = ACCURACY) -> pd.DataFrame:
    """A system's `score` in `rows`, minus chance."""
    own, chance = (_row(rows, system, metric) for metric in (score, "chance"))
    lead = own[["value", "low", "high"]] - chance["value"]
    return result_rows([{"system": system, "metric": "difference", "n": own["n"], **lead}])


def drop(higher: pd.DataFrame, lower: pd.DataFrame, system: str) -> pd.DataFrame:
    """A system's accuracy in the rows `higher` minus that in `lower`, whose test sets share no example."""
    one, other = (_row(rows, system, "accuracy") for rows in (higher, lower))
    estimate = Estimate(*one[["value", "low", "high"]]).minus(Estimate(*other[["value", "low", "high"]]))
    return result_rows([{"system": system, "metric": "difference", "n": other["n"]} | estimate._asdict()])


def confusion(predictions: pd.DataFrame, relations: Iterable[str] = ()) -> pd.DataFrame:
    """What percentage of each true relation's examples gets each label. The label is named in `metric`.

    `relations` are labels to list even if no example has or gets them.
    """
    labels = sorted({*relations, *predictions["relation"], *predictions["predicted"]})
    return result_rows(
        {"system": system, "metric": f"called {label}", "relation": relation, "n": _size(own)}
        | {"value": 100 * (own["predicted"] == label).mean()}
        for (system, relation), own in predictions.groupby(["system", "relation"], sort=False)
        for label in labels
    )


def pooled(predictions: pd.DataFrame) -> pd.DataFrame:
    """A split's folds as one test set. Two folds are too few for a t interval, so documents are resampled."""
    return predictions.assign(fold=0)


def _row(rows: pd.DataFrame, system: str, metric: str) -> pd.Series:
    return rows[(rows["system"] == system) & (rows["metric"] == metric)].iloc[0]


def _counts(metric: str, gold: pd.Series, called: pd.Series) -> list[pd.Series]:
    """The numerator and denominator that each example adds to a measure."""
    denominators = {"precision": called, "recall": gold, "f1": (gold.astype(int) + called) / 2}
    return [gold & called, denominators[metric]]


def _by_class(tests: pd.DataFrame, points: pd.Series, score: str) -> list[pd.Series]:
    """The points and the examples of each relation or, for accuracy, of all as one class."""
    classes = tests["relation"] if score == MACRO_RECALL else pd.Series(ALL, tests.index)
    members = (classes == name for name in sorted(classes.unique()))
    return [column for own in members for column in (points * own, own)]


def mean_ratio(sums: Floats) -> Floats:
    """The mean, in percent, of the ratios between consecutive pairs of columns; 0/0 counts as 0."""
    above, below = sums[:, ::2], sums[:, 1::2]
    return 100 * np.divide(above, below, out=np.zeros_like(above), where=below > 0).mean(axis=1)


def _estimate(
    predictions: pd.DataFrame, columns: list, interval: Interval, statistic: Statistic = mean_ratio
) -> Estimate:
    """`statistic` of the sums of `columns`, which hold what each prediction adds."""
    counts = pd.DataFrame(np.column_stack(columns).astype(float), index=predictions.index)
    # With very few documents, a t interval can reach past what a difference of percentages can be.
    return Estimate(*np.clip(interval(counts, predictions, statistic), -100, 100))


def _rate(predictions: pd.DataFrame, columns: list, interval: Interval) -> Estimate:
    return Estimate(*np.clip(_estimate(predictions, columns, interval), 0, 100))


def _size(predictions: pd.DataFrame) -> int:
    """The test examples of one repeat: more repeats add no new data."""
    return round(len(predictions) / predictions["repeat"].nunique())
