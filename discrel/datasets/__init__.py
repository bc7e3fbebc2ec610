"""The study's examples for a language and profile, built from the corpora and cached."""

from discrel.datasets.artificial import artificial_examples, mining_yield
from discrel.datasets.explicit import explicit_examples
from discrel.datasets.natural import label_blind, natural_examples
from discrel.datasets.short import short_examples
from discrel.datasets.study import study_examples

__all__ = [
    "artificial_examples",
    "explicit_examples",
    "label_blind",
    "mining_yield",
    "natural_examples",
    "short_examples",
    "study_examples",
]
