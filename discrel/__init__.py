"""Can examples mined from connectives teach a classifier implicit discourse relations?"""

from discrel.adaptation import (
    AddPred,
    AddProb,
    ArtInit,
    ArtOnly,
    ArtPrior,
    ArtSub,
    ConfidenceSelection,
    FilteredSelection,
    GreedySelection,
    LinInt,
    NatOnly,
    NatW,
    RandomSelection,
    ShuffledLabels,
    SubsetModels,
    Union,
)
from discrel.errors import DiscrelError
from discrel.mining.miner import mine
from discrel.models import BoosTexter, MaxEnt, OnColumns, WordPairNB
from discrel.storage import read_examples

__all__ = [
    "AddPred",
    "AddProb",
    "ArtInit",
    "ArtOnly",
    "ArtPrior",
    "ArtSub",
    "BoosTexter",
    "ConfidenceSelection",
    "DiscrelError",
    "FilteredSelection",
    "GreedySelection",
    "LinInt",
    "MaxEnt",
    "NatOnly",
    "NatW",
    "OnColumns",
    "RandomSelection",
    "ShuffledLabels",
    "SubsetModels",
    "Union",
    "WordPairNB",
    "mine",
    "read_examples",
]
