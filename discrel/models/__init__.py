"""The classifiers, as scikit-learn estimators."""

from discrel.models.boostexter import BoosTexter
from discrel.models.maxent import MaxEnt, indicator_matrix
from discrel.models.naive_bayes import WordPairNB
from discrel.models.on_columns import OnColumns
from discrel.models.probe import Probe

__all__ = ["BoosTexter", "MaxEnt", "OnColumns", "Probe", "WordPairNB", "indicator_matrix"]
