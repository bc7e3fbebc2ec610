"""Where a system goes wrong: its scores on parts of the test set, and where two systems differ."""

import pandas as pd

from discrel.evaluation.intervals import Interval, calibrated
from discrel.evaluation.scores import paired_hits, scores


def scores_by(
    predictions: pd.DataFrame, examples: pd.DataFrame, groups: pd.Series, *, interval: Interval = calibrated
) -> pd.DataFrame:
    """Give each system's accuracy within each group of the examples.

    Parameters
    ----------
    predictions : DataFrame
        The predictions of `evaluate`.
    examples : DataFrame
        The examples that were evaluated.
    groups : Series
        The group of each example, row for row.
    interval : callable
        `calibrated` or `planned`.

    Returns
    -------
    DataFrame
        Result rows, whose column `experiment` names the group.

    Examples
    --------
    >>> tests = pd.DataFrame({"id": range(4), "doc": range(4), "repeat": 0, "fold": 0})
    >>> tests["relation"] = ["result", "result", "result", "contrast"]
    >>> predictions = tests.assign(system="lazy", predicted="result")
    >>> rows = scores_by(predictions, tests, pd.Series(["short", "short", "long", "long"]))
    >>> rows.loc[rows["metric"] == "accuracy", ["experiment", "value"]].to_numpy().tolist()
    [['long', 50.0], ['short', 100.0]]
    """
    group_of_id = pd.Series(groups.array, index=examples["id"])
    group_of_id = group_of_id[~group_of_id.index.duplicated()]
    rows = []
    for name, tests in predictions.groupby(predictions["id"].map(group_of_id), observed=True):
        rows.append(scores(tests, per_relation=[], interval=interval).assign(experiment=str(name)))
    return pd.concat(rows)


def disagreements(predictions: pd.DataFrame, examples: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    """List the examples that one system gets right more often than the other.

    Parameters
    ----------
    predictions : DataFrame
        The predictions of both systems.
    examples : DataFrame
        The examples that were evaluated.
    first, second : str
        The systems' names.

    Returns
    -------
    DataFrame
        The examples, from the first system's best to its worst. A column for each system gives the percentage
        of the example's tests in which it was right.

    Examples
    --------
    >>> tests = pd.DataFrame({"id": [1, 2], "doc": "news", "repeat": 0, "fold": 0, "relation": "result"})
    >>> good = tests.assign(system="good", predicted=["result", "result"])
    >>> poor = tests.assign(system="poor", predicted=["result", "contrast"])
    >>> examples = tests.assign(left=["It rained", "It froze"], right=["We got wet", "We slid"])
    >>> disagreements(pd.concat([good, poor]), examples, "good", "poor")
       id   good  poor relation      left    right
    0   2  100.0   0.0   result  It froze  We slid
    """
    hits = paired_hits(predictions, first, second)
    percent_right = 100 * hits.groupby("id")[["first", "second"]].mean()
    lead = (percent_right["first"] - percent_right["second"]).sort_values(ascending=False, kind="stable")
    differing = percent_right.loc[lead.index[lead != 0]].rename(columns={"first": first, "second": second})
    texts = examples[["id", "relation", "left", "right"]].drop_duplicates("id")
    return differing.reset_index().merge(texts, on="id")
