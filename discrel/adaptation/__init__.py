"""Ways to train one base estimator on natural and artificial rows. Each takes `fit(X, y, origin=...)`."""

from discrel.adaptation.art_only import ArtOnly
from discrel.adaptation.filtered_selection import FilteredSelection
from discrel.adaptation.greedy_selection import GreedySelection, SubsetModels
from discrel.adaptation.nat_only import NatOnly
from discrel.adaptation.random_selection import RandomSelection

__all__ = ["ArtOnly", "FilteredSelection", "GreedySelection", "NatOnly", "RandomSelection", "SubsetModels"]
