"""Probes on blocks of an encoder's features, and the choice among them on inner folds."""

from collections.abc import Iterable, Sequence

import pandas as pd

from discrel.adaptation import NatOnly
from discrel.evaluation.nested import NestedCV, Outcome
from discrel.evaluation.scores import result_rows
from discrel.models import Probe

_BLOCKS = "estimator__blocks"


def probe(*blocks: str) -> NatOnly:
    """A probe on these blocks, trained on natural examples alone."""
    return NatOnly(Probe(dict.fromkeys(blocks, 1.0)))


def probes(candidates: Iterable[Sequence[str]], known: Iterable[str]) -> dict[str, NatOnly]:
    """A named probe for each list of blocks that are all `known`."""
    return {" + ".join(blocks): probe(*blocks) for blocks in candidates if {*blocks} <= {*known}}


def choose_probe(cv: NestedCV, name: str, candidates: Iterable[Sequence[str]]) -> Outcome:
    """In each outer fold, the best on its inner folds of the candidates whose blocks `cv` has."""
    usable = probes(candidates, cv.X.columns.unique(0).tolist()).values()
    return cv.run(name, probe(), {_BLOCKS: [each.estimator.blocks for each in usable]})


def chosen_shares(outcome: Outcome) -> pd.DataFrame:
    """The percentage of the outer folds in which each candidate was chosen. `metric` names the system."""
    trials = outcome.trials.dropna(subset=_BLOCKS)
    groups = trials.groupby(["system", trials[_BLOCKS].map(" + ".join)], sort=False)["chosen"]
    return result_rows(
        {"system": blocks, "metric": system, "value": 100 * chosen.mean()}
        for (system, blocks), chosen in groups
    )
