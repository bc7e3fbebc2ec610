"""Why mined examples transfer badly: the three kinds of example that a model may learn from."""

import pandas as pd

from discrel.datasets import Corpus, Pool, experiment_examples
from discrel.features import braud_denis_features
from discrel.studies import audit
from discrel.studies.agreement import corpus_agreement

IMPLICIT, EXPLICIT, MINED = "implicit", "own explicit", "mined"


def corpus_explicit(corpus: Corpus, pool: Pool) -> pd.DataFrame:
    """Return the corpus's explicit relations, with their connectives removed.

    The sample annotates none, so what is mined from its last source stands in for them.
    """
    if corpus.read_explicit:
        return corpus.read_explicit(corpus).assign(origin="artificial")
    mined = pool.examples(corpus.choose("default"))
    return mined[mined["source"] == pool.sources[-1]].reset_index(drop=True)


def disagreement(corpus: Corpus) -> float:
    """Return the share of the examples mined from the corpus's text that its annotators label otherwise.

    The sample has no annotated text, so the audit's share of faulty examples stands in.
    """
    if not corpus.links:
        faults = audit.model_labels(corpus.language.code)[list(audit.FAULTS)]
        return faults.any(axis="columns").mean()
    rows = corpus_agreement(corpus.choose("default"))
    percent_agreeing = rows.query("metric == 'same relation' and relation == 'all'")["value"].item()
    return 1 - percent_agreeing / 100


def three_kinds(corpus: Corpus, pool: Pool, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return implicit, mined and own explicit examples without summary, and Braud and Denis's features."""
    tables = [experiment_examples(corpus, pool, seed), corpus_explicit(corpus, pool).assign(part=EXPLICIT)]
    features = pd.concat(
        [braud_denis_features(table, corpus.language) for table in tables], ignore_index=True
    )
    examples = pd.concat(tables, ignore_index=True)
    is_kept = examples["relation"] != "summary"
    return examples[is_kept].reset_index(drop=True), features[is_kept]
