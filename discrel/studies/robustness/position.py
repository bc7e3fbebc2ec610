"""Mined examples that join two sentences as often as the natural ones of their relation do."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from discrel.datasets import Pool
from discrel.mining.connectives import INTER_SENTENTIAL, load_lexicon
from discrel.models.matrices import Rows
from discrel.studies.sampling import shuffled_rows


def scarce_pool(
    pool: Pool, between: Sequence[str], within: Sequence[str], connectives: Mapping[str, Any]
) -> Pool:
    """A pool a sixth the size, of only some relations `between` sentences and others `within` one."""
    listed = {name: {**own, **connectives.get(name, {})} for name, own in pool.language.connectives.items()}
    for each in load_lexicon(replace(pool.language, connectives=listed)).connectives:
        wanted = [
            name
            for name in each.patterns
            if each.relation in (between if name in INTER_SENTENTIAL else within)
        ]
        # A connective that is not mined stays listed, so that a span which holds it is still refused.
        listed[each.relation][each.name] = listed[each.relation][each.name] | {
            "patterns": sorted(wanted) or ["none"]
        }
    return replace(pool, language=replace(pool.language, connectives=listed), size=pool.size // 6)


def matched(examples: pd.DataFrame, mined: Rows, natural: Rows, seed: int) -> Rows:
    """The most of the rows `mined` that give each relation the inter-sentential share of the rows `natural`.

    A relation that was mined in only one position cannot be matched, and stays whole.
    """
    relations, is_between = pd.factorize(examples["relation"])[0], examples["inter_sentential"].to_numpy()
    shuffled, kept = shuffled_rows(examples, mined, seed), []
    for relation in np.unique(relations[mined]):
        own, target = shuffled[relations[shuffled] == relation], natural[relations[natural] == relation]
        sides = own[is_between[own]], own[~is_between[own]]
        if not len(target) or not all(map(len, sides)):
            kept.append(own)
            continue
        shares = is_between[target].mean(), 1 - is_between[target].mean()
        total = min(len(side) / share for side, share in zip(sides, shares, strict=True) if share)
        kept += [side[: round(total * share)] for side, share in zip(sides, shares, strict=True)]
    return np.sort(np.concatenate(kept))
