"""The reader's words for stored labels, and the one order of the relations."""

import re
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from discrel.evaluation.scores import ALL

# In the rows of a confusion matrix, the metric is this and then the predicted relation.
CALLED = "called "

# The group keeps the separators among the pieces that `split` returns.
_SEPARATOR = re.compile(r"(, |: | [−>≤→] )")
_LABEL_COLUMNS = ["experiment", "system", "metric", "series"]
# The experiments that tell the two kinds of example apart, and so have those for their relations.
_ORIGIN_EXPERIMENTS = "origin, "


def plain_words(label: str) -> str:
    """Return a stored label as `labels.yml` words it. What is not listed there stays as it is."""
    table = _label_table()
    for stored, shown in table["openings"].items():
        if label.startswith(stored):
            return shown + label.removeprefix(stored)
    return "".join(table["parts"].get(piece, piece) for piece in _SEPARATOR.split(label))


@cache
def _label_table() -> dict[str, dict[str, str]]:
    return yaml.safe_load(Path(__file__).with_name("labels.yml").read_bytes())


def for_reader(results: pd.DataFrame) -> pd.DataFrame:
    """Return result rows as tables and plots take them, with an `experiment` and a `paper`.

    Only a chapter's rows, which name a language, are reworded. The names of relations never are, since they
    may be a user's own.
    """
    results = results.copy()
    if "experiment" not in results:
        results["experiment"] = ""
    if "paper" not in results:
        results["paper"] = np.nan
    if "language" not in results:
        return results

    is_origin = results["experiment"].astype("str").str.startswith(_ORIGIN_EXPERIMENTS)
    if is_origin.any():
        results.loc[is_origin, "relation"] = results.loc[is_origin, "relation"].map(plain_words).to_numpy()
    for column in results.columns.intersection(_LABEL_COLUMNS):
        results[column] = results[column].map(plain_words, na_action="ignore")
    return results


def in_order(labels: pd.Series) -> list[str]:
    """Return each label once. Relations go by the alphabet, anything else as it came, and the total last."""
    names = list(labels.unique())
    are_relations = labels.name == "relation" or all(str(name).startswith(CALLED) for name in names)
    if are_relations:
        names.sort()
    if ALL in names:
        names.remove(ALL)
        names.append(ALL)
    return names
