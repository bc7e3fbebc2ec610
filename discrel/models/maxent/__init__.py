"""Maximum entropy: the estimator, and the compiled solver below it."""

from discrel.models.maxent.estimator import MaxEnt
from discrel.models.maxent.indicators import indicator_matrix

__all__ = ["MaxEnt", "indicator_matrix"]
