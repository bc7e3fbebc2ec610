"""Feature sets. Each is a table with a row per example: string columns are text, categorical ones nominal.

Each function takes an examples table, or any DataFrame with the columns `left` and `right`. An example's
features depend on that example alone, and nothing is fitted, so scikit-learn's `FunctionTransformer` makes
any of them a step of a `Pipeline`.
"""

from discrel.features.braud_denis import braud_denis_features
from discrel.features.sporleder import SPORLEDER_CLASSES, sporleder_features
from discrel.features.word_pairs import word_pair_features

__all__ = ["SPORLEDER_CLASSES", "braud_denis_features", "sporleder_features", "word_pair_features"]
