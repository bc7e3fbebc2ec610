"""An encoder's guess at each relation: how likely it finds that relation's connectives in the gap."""

from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import pandas as pd
import yaml

from discrel.encoders.cloze import CLOZE
from discrel.encoders.encoder import Encoder
from discrel.encoders.phrases import phrase_scores

# Each relation's connectives, spelt as they would open a sentence.
Phrases = Mapping[str, Sequence[str]]

_LISTS: dict[str, Phrases] = yaml.safe_load(Path(__file__).with_name("phrases.yml").read_bytes())
ENGLISH = _LISTS["up to two words"]
ENGLISH_WORDS = _LISTS["one word"]


def guesses(pairs: pd.DataFrame, encoder: Encoder, phrases: Phrases) -> dict[str, pd.DataFrame]:
    """Return each block of `CLOZE`, with a column for each relation that has a phrase short enough."""
    scores = phrase_scores(pairs, encoder, list(chain.from_iterable(phrases.values())))
    by_relation = {relation: scores.filter(phrases[relation]) for relation in sorted(phrases)}  # type: ignore[arg-type]
    scored = {relation: columns.to_numpy() for relation, columns in by_relation.items() if not columns.empty}
    return {
        name: pd.DataFrame({relation: pool(columns, axis=1) for relation, columns in scored.items()})
        for name, pool in CLOZE.items()
    }
