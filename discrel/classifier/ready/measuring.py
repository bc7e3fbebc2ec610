"""The annotated pairs on which the ready models are scored."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

import pandas as pd

from discrel.classifier.model import Model
from discrel.classifier.ready import restricted
from discrel.datasets import choose_data
from discrel.datasets.running_text import IMPLICIT_KINDS, annotated_pairs, gdtb_pairs


def gdtb_test_pairs(kinds: Collection[str]) -> pd.DataFrame:
    """Return the relations of these kinds between adjacent sentences of GDTB's test documents."""
    pairs = gdtb_pairs().query("split == 'test' and inter_sentential")
    return pairs[pairs["rel_type"].isin(kinds)]


def gdtb_scores(model: Model) -> pd.DataFrame:
    """Score the whole of `predict`, which has to find out for itself whether a connective is there."""
    implicit = model.evaluate(gdtb_test_pairs(IMPLICIT_KINDS))
    explicit = model.evaluate(gdtb_test_pairs(["explicit"]))
    return pd.concat(
        [
            implicit.assign(experiment="GDTB's test sentences with no connective"),
            explicit.assign(experiment="GDTB's test sentences that a connective joins"),
        ],
        ignore_index=True,
    )


def annodis_scores(model: Model) -> pd.DataFrame:
    """Score on the label-blind examples of ANNODIS, choosing among its four relations."""
    corpus, _ = choose_data(model.language, "quick", "label-blind")
    # Deleting the connectives can leave a span with nothing.
    examples = corpus.examples().query("left != '' and right != ''")
    # Without its table, a connective of some fifth relation takes no example out of the test.
    among_four = replace(restricted(model, set(examples["relation"])), signals=())
    rows = among_four.evaluate(examples[["doc", "left", "right", "inter_sentential", "relation"]])
    return rows.assign(experiment="ANNODIS, which served in development, among its four relations only")


def as_written(pairs: pd.DataFrame) -> pd.DataFrame:
    """Give `annotated_pairs` their punctuation back, from which `predict` tells a question."""
    return pairs.assign(left=pairs["left_as_written"], right=pairs["right_as_written"])


def unmarked_scores(model: Model, corpus: str, description: str) -> pd.DataFrame:
    """Score the whole of `predict` on all of a corpus's adjacent sentences that no connective joins."""
    pairs = annotated_pairs(corpus, "full")
    pairs = pairs[pairs["inter_sentential"] & pairs["rel_type"].isin(IMPLICIT_KINDS)]
    return model.evaluate(as_written(pairs)).assign(experiment=f"{description} with no connective")


TEST_SETS: dict[str, Callable[[Model], pd.DataFrame]] = {
    "gdtb": gdtb_scores,
    "annodis": annodis_scores,
    "gentle": partial(unmarked_scores, corpus="gentle", description="GENTLE's sentences of unusual genres"),
    "discogem": partial(
        unmarked_scores, corpus="discogem", description="DiscoGeM's crowd-labelled sentences"
    ),
    "pcc": partial(unmarked_scores, corpus="pcc", description="the Potsdam corpus's sentences"),
}
