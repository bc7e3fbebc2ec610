"""A table of examples under another labelling."""

import pandas as pd

from discrel.examples import relabel


def relabelled(examples: pd.DataFrame, labels: str) -> pd.DataFrame:
    columns = ["relation", "direction"]
    pairs = [relabel(relation, direction, labels) for relation, direction in examples[columns].to_numpy()]
    return examples.assign(**pd.DataFrame(pairs, examples.index, columns, dtype="str"))
