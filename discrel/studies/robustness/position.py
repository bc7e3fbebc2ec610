"""Mined examples that join two sentences as often as the natural ones of their relation do."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from discrel.datasets import Pool
from discrel.mining.connectives import INTER_SENTENTIAL, load_lexicon
from discrel.models.matrices import Rows
from discrel.studies.sampling import shuffled_rows


def scarce_pool(
    pool: Pool, between: Sequence[str], within: Sequence[str], connectives: Mapping[str, Mapping[str, object]]
) -> Pool:
    """Return a pool a sixth the size, of only some relations `between` sentences and others `within` one.

    `connectives` are more of them to mine, by relation, as in a language's file.
    """
    listed = {}
    for relation, usual in pool.language.connectives.items():
        if not isinstance(usual, dict):
            raise TypeError(f"The connectives of {relation} must each have settings, as in our own files.")
        listed[relation] = {**usual, **connectives.get(relation, {})}
    for connective in load_lexicon(replace(pool.language, connectives=listed)).connectives:
        patterns = []
        for pattern in sorted(connective.patterns):
            wanted_relations = between if pattern in INTER_SENTENTIAL else within
            if connective.relation in wanted_relations:
                patterns.append(pattern)
        # A connective that is not mined stays listed, so that a span which holds it is still refused.
        entries = listed[connective.relation]
        entries[connective.name] = {**entries[connective.name], "patterns": patterns or ["none"]}
    return replace(pool, language=replace(pool.language, connectives=listed), size=pool.size // 6)


def matched(examples: pd.DataFrame, mined: Rows, natural: Rows, seed: int) -> Rows:
    """Keep as many rows of `mined` as give each relation the inter-sentential share that it has in `natural`.

    A relation that was mined in only one position cannot be matched, and stays whole.
    """
    relations, _ = pd.factorize(examples["relation"])
    is_between = examples["inter_sentential"].to_numpy()
    mined = shuffled_rows(examples, mined, seed)
    kept = []
    for relation in np.unique(relations[mined]):
        supply = mined[relations[mined] == relation]
        between, within = supply[is_between[supply]], supply[~is_between[supply]]
        target = natural[relations[natural] == relation]
        if len(target) == 0 or len(between) == 0 or len(within) == 0:
            kept.append(supply)
            continue
        share_between = is_between[target].mean()
        sides = [(between, share_between), (within, 1 - share_between)]
        # The side that runs out first sets the total.
        total = min(len(rows) / share for rows, share in sides if share > 0)
        for rows, share in sides:
            kept.append(rows[: round(total * share)])
    return np.sort(np.concatenate(kept))
