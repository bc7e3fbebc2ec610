"""Where a system goes wrong: its scores on parts of the test set, and where two systems differ."""

import pandas as pd

from discrel.evaluation.intervals import Interval, calibrated
from discrel.evaluation.scores import paired_hits, scores


def scores_by(
    predictions: pd.DataFrame, examples: pd.DataFrame, groups: pd.Series, *, interval: Interval = calibrated
) -> pd.DataFrame:
    """Each system's accuracy within each group, which `experiment` names. `groups` follows `examples`."""
    group_of = pd.Series(groups.array, examples["id"])
    parts = predictions.groupby(predictions["id"].map(group_of[~group_of.index.duplicated()]), observed=True)
    return pd.concat(scores(own, [], interval=interval).assign(experiment=str(name)) for name, own in parts)


def disagreements(predictions: pd.DataFrame, examples: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    """The examples that one system gets right more often than the other, from `first`'s best to its worst.

    A column for each system gives the percentage of the example's tests in which it was right.
    """
    right = 100 * paired_hits(predictions, first, second).groupby("id")[["first", "second"]].mean()
    lead = (right["first"] - right["second"]).sort_values(ascending=False, kind="stable")
    right = right.loc[lead.index[lead != 0]].set_axis([first, second], axis="columns").reset_index()
    return right.merge(examples[["id", "relation", "left", "right"]].drop_duplicates("id"), on="id")
