"""Classifiers of implicit discourse relations, trained on examples that are mined from connectives.

Each public name is imported on first use, which saves seconds in a process that needs few of them. Editors,
type checkers and the cache's keys read the imports under `TYPE_CHECKING` instead.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from discrel import adaptation as adaptation
    from discrel import models as models
    from discrel.adaptation import (
        AddPred,
        AddProb,
        ArtInit,
        ArtOnly,
        ArtPrior,
        ArtSub,
        ConfidenceSelection,
        ConnectiveDiscriminant,
        FeatureAugmentation,
        FilteredSelection,
        GreedySelection,
        ImportanceWeights,
        LabelShiftFilter,
        LinInt,
        NatOnly,
        NatW,
        OmissibleConnectives,
        RandomControl,
        RandomSelection,
        SelfTrainedPrior,
        ShuffledLabels,
        Union,
    )
    from discrel.classifier.ready import load_model
    from discrel.classifier.training import train
    from discrel.datasets.own import read_examples
    from discrel.errors import DiscrelError
    from discrel.evaluation.engine import evaluate
    from discrel.mining.miner import mine, mine_text
    from discrel.models import BoosTexter, MaxEnt, OnColumns, Probe, WordPairNB

__all__ = [
    "AddPred",
    "AddProb",
    "ArtInit",
    "ArtOnly",
    "ArtPrior",
    "ArtSub",
    "BoosTexter",
    "ConfidenceSelection",
    "ConnectiveDiscriminant",
    "DiscrelError",
    "FeatureAugmentation",
    "FilteredSelection",
    "GreedySelection",
    "ImportanceWeights",
    "LabelShiftFilter",
    "LinInt",
    "MaxEnt",
    "NatOnly",
    "NatW",
    "OmissibleConnectives",
    "OnColumns",
    "Probe",
    "RandomControl",
    "RandomSelection",
    "SelfTrainedPrior",
    "ShuffledLabels",
    "Union",
    "WordPairNB",
    "evaluate",
    "load_model",
    "mine",
    "mine_text",
    "read_examples",
    "train",
]

# The public names that are not here are the methods, in `discrel.adaptation`.
_MODULES = {
    "load_model": "discrel.classifier.ready",
    "train": "discrel.classifier.training",
    "read_examples": "discrel.datasets.own",
    "DiscrelError": "discrel.errors",
    "evaluate": "discrel.evaluation.engine",
    "mine": "discrel.mining.miner",
    "mine_text": "discrel.mining.miner",
    "BoosTexter": "discrel.models",
    "MaxEnt": "discrel.models",
    "OnColumns": "discrel.models",
    "Probe": "discrel.models",
    "WordPairNB": "discrel.models",
}

# A type checker that saw `__getattr__` would accept any name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in ("adaptation", "models"):
            return import_module(f"discrel.{name}")
        if name not in __all__:
            raise AttributeError(f"module 'discrel' has no attribute {name!r}")
        return getattr(import_module(_MODULES.get(name, "discrel.adaptation")), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
