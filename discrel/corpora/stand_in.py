"""The sample's stand-ins for running text. A language model wrote and labelled them."""

import csv
from pathlib import Path

import pandas as pd

from discrel.examples import examples_table, mined_id

FOLDER = Path(__file__).with_name("stand_ins")


def stand_in_pairs(language: str) -> pd.DataFrame:
    """Return pairs of sentences under the eight relations."""
    rows = _read(language, "pairs.tsv")
    return rows.assign(id=[f"pairs-{language}:{line}" for line in rows.index + 2], inter_sentential=True)


def stand_in_pool(language: str) -> pd.DataFrame:
    """Return examples of the seven relations, as the miner would give them."""
    rows = _read(language, "mined.tsv")
    examples = rows.assign(
        id=list(map(mined_id, rows["left"], rows["right"])),
        origin="artificial",
        inter_sentential=True,
        direction="forward",
        source="sample",
        context=rows["left"] + ". " + rows["right"] + ".",
    )
    return examples_table(examples)


def _read(language: str, name: str) -> pd.DataFrame:
    return pd.read_csv(FOLDER / language / name, sep="\t", quoting=csv.QUOTE_NONE)
