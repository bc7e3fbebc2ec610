"""How a trained model turns pairs of spans into features: a small class for each kind."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Protocol, Self

import pandas as pd

from discrel.features import braud_denis_features, sporleder_features, word_pair_features
from discrel.languages import Language
from discrel.models import indicator_matrix
from discrel.models.boostexter import encode
from discrel.protocols import FeatureTable


class Featuriser(Protocol):
    """What a model keeps of its features. Its fields are plain data, which the model's file stores."""

    kind: ClassVar[str]

    def describe(self) -> str:
        """Name the features in a few words."""

    def transform(self, pairs: pd.DataFrame, language: Language) -> FeatureTable:
        """Return the features of new pairs."""


class LearntFeaturiser(Featuriser, Protocol):
    """A featuriser that takes some of its fields from the training examples."""

    def learn(self, examples: pd.DataFrame, language: Language) -> tuple[Self, FeatureTable]:
        """Return a copy that gives new pairs the same columns, and the examples' own features."""


@dataclass(frozen=True)
class BraudDenisFeatures:
    """Braud and Denis's features, as the indicators that occurred in training."""

    kind: ClassVar[str] = "braud-denis"
    columns: Sequence[str] = ()

    def describe(self) -> str:
        """Name the features."""
        return "Braud and Denis's features"

    def learn(self, examples: pd.DataFrame, language: Language) -> tuple[Self, FeatureTable]:
        """Find the indicators that occur."""
        matrix, names = indicator_matrix(braud_denis_features(examples, language))
        return replace(self, columns=names), matrix

    def transform(self, pairs: pd.DataFrame, language: Language) -> FeatureTable:
        """Return a sparse matrix of the known indicators."""
        matrix, _ = indicator_matrix(braud_denis_features(pairs, language), self.columns, learn=False)
        return matrix


@dataclass(frozen=True)
class SporlederFeatures:
    """Sporleder's features, for BoosTexter."""

    kind: ClassVar[str] = "sporleder"

    def describe(self) -> str:
        """Name the features."""
        return "Sporleder's features"

    def learn(self, examples: pd.DataFrame, language: Language) -> tuple[Self, FeatureTable]:
        """Encode the table once for all folds, without the features that no example has."""
        table = self.transform(examples, language).dropna(axis="columns", how="all")
        return self, encode(table, ngram=1)

    def transform(self, pairs: pd.DataFrame, language: Language) -> FeatureTable:
        """Return a table with a column for each feature."""
        return sporleder_features(pairs, language)


@dataclass(frozen=True)
class WordPairFeatures:
    """The words of each span, for Naive Bayes over word pairs."""

    kind: ClassVar[str] = "word-pairs"

    def describe(self) -> str:
        """Name the features."""
        return "word pairs"

    def learn(self, examples: pd.DataFrame, language: Language) -> tuple[Self, FeatureTable]:
        """Return the examples' words. There is nothing to learn."""
        return self, self.transform(examples, language)

    def transform(self, pairs: pd.DataFrame, language: Language) -> FeatureTable:
        """Return a table with the words of each span."""
        return word_pair_features(pairs)
