"""What a model's relations mean and how accurate it was, in words."""

from collections.abc import Sequence

import pandas as pd

MEANINGS = {
    "contrast": "The second opposes the first, or replaces it (but, instead).",
    "result": "The second follows from the first (so).",
    "explanation": "The second gives the cause or the reason for the first (because).",
    "continuation": "The second adds a further point on the same matter (and, also).",
    "detail": "One spells out or restates the other (specifically, in short).",
    "example": "One is an instance of the other (for example).",
    "sequence": "The second happens after the first (then).",
    "other": "Another relation holds, or only a shared topic, or nothing.",
}
# The metrics that are quoted, in order, each with its name in a sentence.
QUOTED = {
    "accuracy": "accuracy",
    "f1": "macro-F1",
    "macro recall": "macro recall",
    "chance": "chance",
    "majority": "majority class",
}


def usual_order(relations: Sequence[str]) -> list[str]:
    """Return the relations with the eight in their usual order, and any further ones after those."""
    usual = [name for name in MEANINGS if name in relations]
    return usual + [name for name in relations if name not in MEANINGS]


def quoted_scores(scores: pd.DataFrame) -> list[str]:
    """Return a sentence for each test set in a model's result rows. A set's first system is the model."""
    if scores.empty:
        return []
    if "experiment" not in scores:
        scores = scores.assign(experiment="its annotated examples, in cross-validation")
    sentences = []
    for test_set, rows in scores.groupby("experiment", sort=False):
        own = rows[rows["system"] == rows["system"].iloc[0]]
        size = f" ({own['n'].max():,.0f} pairs)" if own["n"].notna().any() else ""
        sentences.append(f"On {test_set}{size}: {scores_in_words(own)}.")
    return sentences


def scores_in_words(rows: pd.DataFrame) -> str:
    """List one system's overall scores, with their intervals."""
    overall = rows[rows["relation"] == "all"].drop_duplicates("metric").set_index("metric")
    figures = []
    for metric, name in QUOTED.items():
        if metric in overall.index:
            value, low, high = overall[["value", "low", "high"]].loc[metric]
            interval = f" [{low:.1f}, {high:.1f}]" if pd.notna(low) else ""
            figures.append(f"{name} {value:.1f}{interval}")
    return f"{', '.join(figures)} (percent)"
