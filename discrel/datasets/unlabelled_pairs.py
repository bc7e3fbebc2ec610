"""A corpus's pairs of every relation and of none, as they would come to someone with no annotation."""

import pandas as pd

from discrel import cache
from discrel.corpora.annodis import annodis_links
from discrel.corpora.gum import as_sporleder_pair, gum_links
from discrel.corpora.stand_in import stand_in_pairs
from discrel.datasets.corpus import LABEL_BLIND, Corpus
from discrel.datasets.running_text import annotated_pairs
from discrel.errors import require_choice
from discrel.examples import examples_table
from discrel.profiles import Profile
from discrel.text.spans import spans_of

# What such a pair has in place of its relation.
UNLABELLED = "unlabelled"


def unlabelled_pairs(corpus: Corpus, profile: Profile) -> pd.DataFrame:
    """Return an examples table of all the corpus's implicit pairs, whatever their relation, and without it.

    Those that are also among `corpus.examples()` have the same id there. The sample profile has a stand-in.
    """
    require_choice("corpus", corpus.name, _READERS)
    if profile.is_sample:
        written = stand_in_pairs(corpus.language.code)
        spans = spans_of(written)
        pairs = written.assign(left=spans["left"], right=spans["right"])
    else:
        pairs = _READERS[corpus.name]()
    needed = pairs[["id", "doc", "left", "right", "inter_sentential"]]
    examples = examples_table(needed.assign(relation=UNLABELLED, origin="natural"))
    return corpus.label_blind(examples) if corpus.variant == LABEL_BLIND else examples


@cache.stage("unlabelled")
def _gum() -> pd.DataFrame:
    """Return the pairs that no connective marks, cut as the examples of the five relations are."""
    pairs = [as_sporleder_pair(link) for link in gum_links() if not link.markers]
    return examples_table(pair.example("gum", UNLABELLED, "given") for pair in pairs if pair)


@cache.stage("unlabelled")
def _annodis() -> pd.DataFrame:
    """Return every pair. The corpus marks no connectives, and the usual filter for them reads the label."""
    return examples_table(link.example("annodis", UNLABELLED, "given") for link in annodis_links())


def _discogem() -> pd.DataFrame:
    return annotated_pairs("discogem", "full")


_READERS = {"gum": _gum, "annodis": _annodis, "discogem": _discogem}
