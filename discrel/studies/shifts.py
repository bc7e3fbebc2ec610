"""How natural and artificial examples differ, relation by relation."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from discrel.evaluation import NaturalFolds, evaluate, result_rows
from discrel.evaluation.grids import derived_seed
from discrel.evaluation.intervals import document_mean, planned
from discrel.features.annotation import parses
from discrel.languages import Language
from discrel.models.matrices import take
from discrel.studies.sampling import shuffled
from discrel.text.parsing import tokens

GAP = "artificial − natural"
WORD_CLASSES = {
    "nouns": ("NOUN", "PROPN"),
    "verbs": ("VERB", "AUX"),
    "adjectives": ("ADJ",),
    "adverbs": ("ADV",),
    "pronouns": ("PRON",),
    "prepositions": ("ADP",),
}


def span_measures(examples: pd.DataFrame, language: Language) -> pd.DataFrame:
    """For each example: the words in each span, and the percentage of its words in each word class."""
    rows = []
    for pair in parses(examples, language).itertuples(index=False):
        left, right = ([token.pos for token in tokens(parse) if token.is_word] for parse in pair)
        tags = left + right
        shares = {
            name: 100 * sum(map(tags.count, own)) / max(len(tags), 1) for name, own in WORD_CLASSES.items()
        }
        rows.append({"left length": len(left), "right length": len(right)} | shares)
    return pd.DataFrame(rows, index=examples.index)


def compare_origins(examples: pd.DataFrame, measures: pd.DataFrame) -> pd.DataFrame:
    """The mean of each column of `measures`, by relation and origin, and the gap between the origins."""
    rows = []
    for relation, own in examples[["relation", "origin", "doc"]].groupby("relation"):
        docs = {origin: own["doc"][own["origin"] == origin] for origin in ("natural", "artificial")}
        for metric, values in measures.items():
            means = {
                origin: document_mean(values[doc.index], doc, interval=planned)
                for origin, doc in docs.items()
            }
            means[GAP] = means["artificial"].minus(means["natural"])
            for name, mean in means.items():
                size = len(docs.get(name, docs["natural"]))
                rows.append(
                    {"system": name, "metric": metric, "relation": relation, "n": size} | mean._asdict()
                )
    return result_rows(rows)


def frequency_gaps(examples: pd.DataFrame, X: Any, names: Sequence[str], least: float) -> pd.DataFrame:
    """Each relation's features whose frequency differs between the origins by over `least` points.

    `X` is a sparse matrix with the columns `names`. A feature counts where it is not zero.
    """
    present, rows = X != 0, [result_rows([])]
    for positions in examples.groupby("relation").indices.values():
        own, marks = examples.iloc[positions], present[positions]
        is_natural = (own["origin"] == "natural").to_numpy()
        gaps = 100 * (marks[~is_natural].mean(axis=0) - marks[is_natural].mean(axis=0))
        wide = np.flatnonzero(np.abs(gaps).round(9) > least)
        measures = pd.DataFrame(
            100 * marks[:, wide].toarray(), own.index, [names[at] for at in wide.tolist()]
        )
        rows.append(compare_origins(own, measures))
    return pd.concat(rows, ignore_index=True)


def origin_as_label(examples: pd.DataFrame) -> pd.DataFrame:
    """The task of telling origins apart. Every row counts as natural, so a classifier trains on any."""
    return examples.assign(relation=examples["origin"], origin="natural", part="natural")


def predict_origin(
    estimator: Any,
    X: Any,
    examples: pd.DataFrame,
    repeats: int,
    seed: int,
    most: int | None = None,
    n_folds: int = 5,
) -> pd.DataFrame:
    """Cross-validated predictions of the origin, on draws with as many of each origin in every relation.

    `most` limits that number. Rows without an origin are left out.
    """
    cells = examples[["id", "relation", "origin"]].reset_index(drop=True).dropna()
    each = pd.crosstab(cells["relation"], cells["origin"]).min(axis="columns").clip(upper=most)
    predictions = []
    for repeat in range(repeats):
        in_order = shuffled(cells, seed, repeat)
        rank = in_order.groupby(["relation", "origin"]).cumcount()
        rows = in_order.index[rank < in_order["relation"].map(each)].to_numpy()
        task = origin_as_label(examples.iloc[rows])
        folds = NaturalFolds(None, n_folds, grouped=True, seed=derived_seed(seed, repeat))
        system = {" or ".join(sorted(cells["origin"].unique())): estimator}
        predictions.append(evaluate(system, take(X, rows), task, folds).predictions.assign(repeat=repeat))
    return pd.concat(predictions, ignore_index=True)
