"""The annotated pairs on which the ready models are scored."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from discrel.classifier.model import Model
from discrel.classifier.ready import restricted
from discrel.datasets import choose_data
from discrel.datasets.running_text import IMPLICIT_KINDS, gdtb_pairs


def gdtb_scores(model: Model, split: str = "test") -> pd.DataFrame:
    """Score on GDTB's pairs of adjacent sentences with an implicit relation, EntRel or NoRel."""
    pairs = gdtb_pairs()
    pairs = pairs[
        (pairs["split"] == split) & pairs["inter_sentential"] & pairs["rel_type"].isin(IMPLICIT_KINDS)
    ]
    return model.evaluate(pairs).assign(experiment=f"GDTB's {split} sentences with no connective")


def annodis_scores(model: Model) -> pd.DataFrame:
    """Score on the label-blind examples of ANNODIS, choosing among its four relations."""
    corpus, _ = choose_data(model.language, "quick", "label-blind")
    examples = corpus.examples()
    # Their connectives are deleted, and any other must not take an example out of the test.
    among_four = replace(restricted(model, set(examples["relation"])), signals=())
    rows = among_four.evaluate(examples[["doc", "left", "right", "inter_sentential", "relation"]])
    return rows.assign(experiment="ANNODIS, which served in development, among its four relations only")


TEST_SETS: dict[str, Callable[[Model], pd.DataFrame]] = {"gdtb": gdtb_scores, "annodis": annodis_scores}
