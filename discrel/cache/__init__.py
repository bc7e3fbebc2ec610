"""The cache: entries named by a digest of all that they depend on."""

from discrel.cache.entries import bypassed, cache_folder, entry, load, stage, store
from discrel.cache.keys import key

__all__ = ["bypassed", "cache_folder", "entry", "key", "load", "stage", "store"]
