"""How natural and artificial examples differ, relation by relation."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from discrel.evaluation import NaturalFolds, evaluate, result_rows
from discrel.evaluation.grids import derived_seed
from discrel.evaluation.intervals import document_mean, planned
from discrel.features.annotation import parses
from discrel.languages import Language
from discrel.models.matrices import take
from discrel.protocols import Classifier, FeatureTable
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
    """Count the words in each example's spans, and the percentage of them in each word class."""
    rows = []
    for left_parse, right_parse in parses(examples, language).itertuples(index=False):
        left_tags = [token.pos for token in tokens(left_parse) if token.is_word]
        right_tags = [token.pos for token in tokens(right_parse) if token.is_word]
        tags = left_tags + right_tags
        row: dict[str, float] = {"left length": len(left_tags), "right length": len(right_tags)}
        for name, class_tags in WORD_CLASSES.items():
            count = sum(tags.count(tag) for tag in class_tags)
            row[name] = 100 * count / max(len(tags), 1)
        rows.append(row)
    return pd.DataFrame(rows, index=examples.index)


def compare_origins(examples: pd.DataFrame, measures: pd.DataFrame) -> pd.DataFrame:
    """Return the mean of each column of `measures` by relation and origin, and the gap between origins."""
    rows = []
    for relation, of_relation in examples[["relation", "origin", "doc"]].groupby("relation"):
        natural_docs = of_relation["doc"][of_relation["origin"] == "natural"]
        artificial_docs = of_relation["doc"][of_relation["origin"] == "artificial"]
        for metric, values in measures.items():
            natural = document_mean(values.loc[natural_docs.index], natural_docs, interval=planned)
            artificial = document_mean(values.loc[artificial_docs.index], artificial_docs, interval=planned)
            means = [
                ("natural", natural, len(natural_docs)),
                ("artificial", artificial, len(artificial_docs)),
                (GAP, artificial.minus(natural), len(natural_docs)),
            ]
            for system, mean, n in means:
                rows.append(
                    {"system": system, "metric": metric, "relation": relation, "n": n} | mean._asdict()
                )
    return result_rows(rows)


def frequency_gaps(
    examples: pd.DataFrame, X: sparse.csr_array, names: Sequence[str], least: float
) -> pd.DataFrame:
    """Compare the origins on each relation's features whose frequency differs by over `least` points.

    `names` are the columns of `X`. A feature counts where it is not zero.
    """
    is_present = X != 0
    rows = [result_rows([])]
    for positions in examples.groupby("relation").indices.values():
        of_relation, presence = examples.iloc[positions], is_present[positions]
        is_natural = (of_relation["origin"] == "natural").to_numpy()
        gaps = 100 * (presence[~is_natural].mean(axis=0) - presence[is_natural].mean(axis=0))
        # Without the rounding, a gap of exactly `least` might pass by its last bit.
        wide = np.flatnonzero(np.abs(gaps).round(9) > least)
        frequencies = pd.DataFrame(
            100 * presence[:, wide].toarray(),
            index=of_relation.index,
            columns=[names[column] for column in wide.tolist()],
        )
        rows.append(compare_origins(of_relation, frequencies))
    return pd.concat(rows, ignore_index=True)


def origin_as_label(examples: pd.DataFrame) -> pd.DataFrame:
    """Set the task of telling origins apart. Every row counts as natural, so a classifier trains on any."""
    return examples.assign(relation=examples["origin"], origin="natural", part="natural")


def predict_origin(
    estimator: Classifier,
    X: FeatureTable,
    examples: pd.DataFrame,
    repeats: int,
    seed: int,
    most: int | None = None,
    n_folds: int = 5,
) -> pd.DataFrame:
    """Cross-validate a classifier of origins, on draws with as many of each origin in every relation.

    `most` limits that number. Rows without an origin are left out.
    """
    candidates = examples[["id", "relation", "origin"]].reset_index(drop=True).dropna()
    available = pd.crosstab(candidates["relation"], candidates["origin"])
    per_origin = available.min(axis="columns").clip(upper=most)
    system = {" or ".join(available.columns): estimator}
    predictions = []
    for repeat in range(repeats):
        supply = shuffled(candidates, seed, repeat)
        is_drawn = supply.groupby(["relation", "origin"]).cumcount() < supply["relation"].map(per_origin)
        rows = supply.index[is_drawn].to_numpy()
        folds = NaturalFolds(None, n_folds, grouped=True, seed=derived_seed(seed, repeat))
        outcome = evaluate(system, take(X, rows), origin_as_label(examples.iloc[rows]), folds)
        predictions.append(outcome.predictions.assign(repeat=repeat))
    return pd.concat(predictions, ignore_index=True)
