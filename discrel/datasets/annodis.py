"""Which of ANNODIS's relations are examples: those that pass the filter of Braud and Denis."""

import pandas as pd

from discrel import cache
from discrel.corpora.annodis import RELATION_OF, annodis_links
from discrel.datasets.corpus import Corpus
from discrel.examples import examples_table


@cache.stage("natural")
def read(corpus: Corpus) -> pd.DataFrame:
    patterns, rows = corpus.connective_patterns(), []
    for link in annodis_links():
        # "adjacent" keeps the pairs that the miner could have made.
        if corpus.variant == "adjacent" and not (link.sentence_gap <= 1 and link.has_verbs):
            continue
        if relation := RELATION_OF.get(link.label):
            units = (link.document.text(unit) for unit in (link.left, link.right))
            forms = [form.lower() for unit in units for form in patterns[relation].findall(unit)]
            if corpus.variant == "annotated" or not forms:
                rows.append(
                    link.example("annodis", relation, corpus.labels) | {"connective": ", ".join(forms)}
                )
    return examples_table(rows)


def read_explicit(corpus: Corpus) -> pd.DataFrame:
    annotated = corpus.choose("annotated").examples()
    return corpus.label_blind(annotated[annotated["connective"] != ""]).reset_index(drop=True)
