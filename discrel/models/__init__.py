"""The classifiers of the two papers, as scikit-learn estimators."""

from discrel.models.boostexter import BoosTexter
from discrel.models.maxent import MaxEnt
from discrel.models.naive_bayes import WordPairNB

__all__ = ["BoosTexter", "MaxEnt", "WordPairNB"]
