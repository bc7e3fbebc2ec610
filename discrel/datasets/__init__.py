"""The study's examples: natural ones from a corpus, and artificial ones from a pool."""

from discrel.datasets.catalogue import choose_data
from discrel.datasets.corpus import Corpus
from discrel.datasets.pool import Pool
from discrel.datasets.study import experiment_examples, held_out_rows

__all__ = ["Corpus", "Pool", "choose_data", "experiment_examples", "held_out_rows"]
