"""What the mining chapter shows of the miner and its yield."""

import pandas as pd

from discrel.corpora.raw import Passage
from discrel.evaluation.counts import class_counts
from discrel.evaluation.scores import result_rows
from discrel.languages import Language
from discrel.mining.connective_lists import PATTERNS
from discrel.mining.connectives import load_lexicon
from discrel.mining.miner import mine_passages


def illustrate_patterns(language: Language, labels: str) -> pd.DataFrame:
    mined = mine_passages([Passage("", text) for text in language.study["illustrations"]], language, labels)
    return mined.assign(
        pattern=mined["pattern"] + ": " + mined["pattern"].map(PATTERNS),
        text=mined["context"],
        example="[" + mined["left"] + "] [" + mined["right"] + "]",
        label=mined["relation"].where(mined["direction"] == "forward", mined["relation"] + ", backward"),
    )[["pattern", "text", "example", "label"]]


def connective_counts(language: Language, found: pd.DataFrame) -> pd.DataFrame:
    """How many connectives the miner knows, and how many of them `Pool.candidates` met."""
    known = pd.DataFrame(load_lexicon(language).connectives)
    return class_counts({"in use": known, "seen in the text": known[known["name"].isin(found["connective"])]})


def connective_yield(found: pd.DataFrame) -> pd.DataFrame:
    totals = found.groupby(["relation", "connective"])["candidates"].sum()
    return result_rows(
        {"system": name, "metric": "count", "relation": relation, "value": count, "n": totals[relation].sum()}
        for (relation, name), count in totals.sort_values(ascending=False, kind="stable").items()
    )
