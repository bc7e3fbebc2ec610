"""Can examples mined from connectives teach a classifier implicit discourse relations?"""

from discrel.adaptation import (
    ArtOnly,
    FilteredSelection,
    GreedySelection,
    NatOnly,
    RandomSelection,
    SubsetModels,
)
from discrel.errors import DiscrelError
from discrel.mining.miner import mine
from discrel.models import BoosTexter, MaxEnt, OnColumns, WordPairNB
from discrel.storage import read_examples

__all__ = [
    "ArtOnly",
    "BoosTexter",
    "DiscrelError",
    "FilteredSelection",
    "GreedySelection",
    "MaxEnt",
    "NatOnly",
    "OnColumns",
    "RandomSelection",
    "SubsetModels",
    "WordPairNB",
    "mine",
    "read_examples",
]
