"""Ways to train one base estimator on natural and artificial rows. Each takes `fit(X, y, origin=...)`."""

from discrel.adaptation.art_only import ArtOnly
from discrel.adaptation.nat_only import NatOnly

__all__ = ["ArtOnly", "NatOnly"]
