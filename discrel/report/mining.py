"""What the mining chapter shows of the miner and its yield."""

import pandas as pd

from discrel.corpora.raw import Passage
from discrel.evaluation.counts import class_counts
from discrel.evaluation.scores import result_rows
from discrel.examples import RELATIONS
from discrel.mining.connectives import PATTERNS, load_lexicon
from discrel.mining.miner import mine_passages
from discrel.profiles import ProfileLike, get_profile

# One passage for each pattern, written for the book.
ILLUSTRATIONS = {
    "fr": [
        "La route est fermée depuis lundi. Par conséquent, les élèves prennent le train.",
        "Le musée a agrandi ses salles. Il accueille en outre une école de dessin.",
        "La troupe a répété tout l'hiver. La salle est restée vide, pourtant.",
        "Le bateau est resté au port, car une tempête était annoncée.",
        "Puisque la rivière a débordé, le maire a fermé le pont.",
        "Le four est tombé en panne, nous avons donc servi un repas froid.",
        "Le train a pris du retard, nous avons manqué le spectacle, du coup.",
    ],
    "en": [
        "The road has been shut since Monday. As a result, the pupils take the train.",
        "The museum has enlarged its rooms. The new wing, moreover, has a drawing school.",
        "The company rehearsed all winter. The hall stayed empty, however.",
        "The ferry stayed in port because a gale had been forecast.",
        "Because the river had flooded, the mayor closed the bridge.",
        "The oven broke down at noon, we therefore served a cold meal.",
        "The coach was running late; we missed the first act, as a result.",
    ],
}


def illustrate_patterns(language: str, labels: str) -> pd.DataFrame:
    mined = mine_passages([Passage("", text) for text in ILLUSTRATIONS[language]], language, labels)
    return pd.DataFrame(
        {
            "pattern": mined["pattern"] + ": " + mined["pattern"].map(PATTERNS),
            "text": mined["context"],
            "example": "[" + mined["left"] + "] [" + mined["right"] + "]",
            "label": mined["relation"].where(
                mined["direction"] == "forward", mined["relation"] + ", backward"
            ),
        }
    )


def excluded_connectives(language: str) -> pd.DataFrame:
    return pd.DataFrame(load_lexicon(language).excluded.items(), columns=["form", "reason"])


def connective_counts(language: str, found: pd.DataFrame) -> pd.DataFrame:
    """How many connectives the miner knows, and how many of them `mining_yield` met."""
    known = pd.DataFrame(load_lexicon(language).connectives)
    return class_counts({"in use": known, "seen in the text": known[known["name"].isin(found["connective"])]})


def connective_yield(found: pd.DataFrame) -> pd.DataFrame:
    totals = found.groupby(["relation", "connective"])["candidates"].sum()
    return result_rows(
        {
            "system": connective,
            "metric": "count",
            "relation": relation,
            "value": count,
            "n": totals[relation].sum(),
        }
        for (relation, connective), count in totals.sort_values(ascending=False, kind="stable").items()
    )


def largest_connectives(yields: pd.DataFrame, top: int) -> pd.DataFrame:
    """For each relation, its commonest connectives with their share of its candidates."""
    return pd.DataFrame(
        {
            "relation": relation,
            "connectives": ", ".join(
                f"{row.system} {row.value / row.n:.0%}" for row in own.head(top).itertuples()
            ),
        }
        for relation, own in yields.groupby("relation")
    )


def describe_shortfall(pool: pd.DataFrame, language: str, profile: ProfileLike) -> str:
    aim = get_profile(profile).mined[language]
    even = aim // len(RELATIONS[language])
    counts = pool["relation"].value_counts().reindex(RELATIONS[language], fill_value=0)
    short = ", ".join(f"{relation} by {even - count:,}" for relation, count in counts.items() if count < even)
    outcome = f"Supply falls short of that for {short}." if short else "No relation falls short of that."
    return (
        f"The pool has {len(pool):,} examples. The aim was {aim:,}, or {even:,} for each relation. {outcome}"
    )
