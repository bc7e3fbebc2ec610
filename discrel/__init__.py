"""Can examples mined from connectives teach a classifier implicit discourse relations?"""

from discrel.adaptation import ArtOnly, NatOnly
from discrel.errors import DiscrelError
from discrel.mining.miner import mine
from discrel.models import BoosTexter, MaxEnt, WordPairNB
from discrel.storage import read_examples

__all__ = ["ArtOnly", "BoosTexter", "DiscrelError", "MaxEnt", "NatOnly", "WordPairNB", "mine", "read_examples"]
