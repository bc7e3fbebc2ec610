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
    """Mine the language's passage for each pattern, and word the examples for a table."""
    passages = [Passage("", text) for text in language.study["illustrations"]]
    mined = mine_passages(passages, language, labels)
    is_backward = mined["direction"] != "forward"
    return pd.DataFrame(
        {
            "pattern": mined["pattern"] + ": " + mined["pattern"].map(PATTERNS),
            "text": mined["context"],
            "example": "[" + mined["left"] + "] [" + mined["right"] + "]",
            "label": mined["relation"].mask(is_backward, mined["relation"] + ", backward"),
        }
    )


def connective_counts(language: Language, candidates: pd.DataFrame) -> pd.DataFrame:
    """Count the connectives that the miner knows, and those among them that `Pool.candidates` met."""
    known = pd.DataFrame(load_lexicon(language).connectives)
    seen = known[known["name"].isin(candidates["connective"])]
    return class_counts({"in use": known, "seen in the text": seen})


def connective_yield(candidates: pd.DataFrame) -> pd.DataFrame:
    """Count each connective's candidates, from the most to the fewest. `n` is its relation's total."""
    counts = candidates.groupby(["relation", "connective"], as_index=False)[["candidates"]].sum()
    totals = candidates.groupby("relation")["candidates"].sum()
    ranked = counts.sort_values("candidates", ascending=False, kind="stable")
    return result_rows(
        {"system": connective, "metric": "count", "relation": relation, "value": count, "n": totals[relation]}
        for relation, connective, count in ranked.itertuples(index=False)
    )
