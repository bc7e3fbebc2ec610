"""Which of ANNODIS's relations are examples: those that pass the filter of Braud and Denis."""

import pandas as pd

from discrel import cache
from discrel.corpora.annodis import RELATION_OF, annodis_links
from discrel.datasets.corpus import Corpus
from discrel.examples import examples_table


@cache.stage("natural")
def read(corpus: Corpus) -> pd.DataFrame:
    """Return the variant's examples. Only "annotated" keeps those with a connective of their own relation."""
    patterns = corpus.connective_patterns()
    rows = []
    for link in annodis_links():
        relation = RELATION_OF.get(link.label)
        if not relation:
            continue
        # "adjacent" keeps the pairs that the miner could have made.
        if corpus.variant == "adjacent" and not (link.sentence_gap <= 1 and link.has_verbs):
            continue
        forms = []
        for unit in (link.left, link.right):
            forms += patterns[relation].findall(link.document.text(unit))
        if corpus.variant == "annotated" or not forms:
            example = link.example("annodis", relation, corpus.labels)
            rows.append(example | {"connective": ", ".join(forms).lower()})
    return examples_table(rows)


def read_explicit(corpus: Corpus) -> pd.DataFrame:
    """Return the examples that the filter drops, without their connectives."""
    annotated = corpus.choose("annotated").examples()
    explicit = annotated[annotated["connective"] != ""]
    return corpus.label_blind(explicit).reset_index(drop=True)
