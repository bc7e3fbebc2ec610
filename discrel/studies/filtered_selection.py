"""The filter of Sporleder (2007), §4.2: the folds that test its judge, and what the judge sees."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from discrel.adaptation import FilteredSelection
from discrel.adaptation.random_selection import take_uniform
from discrel.evaluation import Fold, without_leaks
from discrel.evaluation.scores import ALL, metric_rows, result_rows
from discrel.models import BoosTexter
from discrel.models.matrices import Rows
from discrel.studies.sampling import shuffled_rows


def origin_folds(folds: Sequence[Fold], examples: pd.DataFrame, seed: int) -> list[Fold]:
    """Give each half of the natural examples as many artificial ones, for her Table 1.

    These are uniform over the relations. The tested ones come from documents that supply no training example.
    """
    is_natural = (examples["part"] == "natural").to_numpy()
    relations = examples["relation"].to_numpy()
    training_pool = np.flatnonzero(examples["part"] == "train")
    test_pool = np.flatnonzero(examples["part"].isin(["dev", "test"]))

    def with_as_many_artificial(fold: Fold, rows: Rows, pool: Rows) -> Rows:
        natural = rows[is_natural[rows]]
        pool = shuffled_rows(examples, pool, seed, fold.repeat, fold.fold)
        return np.concatenate([natural, take_uniform(pool, relations, len(natural))])

    mixed = []
    for fold in folds:
        train = with_as_many_artificial(fold, fold.train, training_pool)
        test = with_as_many_artificial(fold, fold.test, test_pool)
        mixed.append(fold._replace(train=train, test=test))
    return without_leaks(mixed, examples)


def filter_summary(
    name: str, selectors: Sequence[FilteredSelection], relations: Sequence[str]
) -> pd.DataFrame:
    """Return the folds' means: the share of the pool called natural, and the rows added from where."""
    called_natural = np.mean([100 * selector.called_natural_ for selector in selectors])
    added = np.mean([len(selector.selected_) for selector in selectors])
    rows = [metric_rows(name, {"pool called manual": called_natural, "examples added": added})]
    for relation in relations:
        below_top = np.mean([np.count_nonzero(selector.below_top_ == relation) for selector in selectors])
        rows.append(metric_rows(name, {"added from below the top": below_top}, relation=relation))
    return pd.concat(rows, ignore_index=True)


def common_rules(judges: Sequence[BoosTexter], first: int = 10, most: int = 10) -> pd.DataFrame:
    """List the tests that stand most often among the judges' `first` rules, and the origin each favours."""
    rules = pd.concat(judge.rules().head(first).assign(judge=number) for number, judge in enumerate(judges))
    rules["when true, favours"] = np.where(rules["yes_natural"] > rules["no_natural"], "manual", "automatic")
    counts = rules.groupby(["feature", "test", "when true, favours"])["judge"].nunique()
    shares = (100 * counts / len(judges)).round().astype(int).sort_values(ascending=False, kind="stable")
    return shares.head(most).rename("folds (%)").reset_index()


def label_counts(predictions: pd.DataFrame) -> pd.DataFrame:
    """Count how often each system predicts each label, how often it is the true one, and how often both."""
    rows = []
    for system, of_system in predictions.groupby("system", sort=False):
        gold, predicted = of_system["relation"], of_system["predicted"]
        counted = {"predicted": predicted, "gold standard": gold, "correct": gold[gold == predicted]}
        for metric, labels in counted.items():
            counts = {label: (labels == label).sum() for label in sorted(gold.unique())}
            counts[ALL] = len(labels)
            for label, count in counts.items():
                rows.append({"system": system, "metric": metric, "relation": label, "value": count})
    return result_rows(rows)
