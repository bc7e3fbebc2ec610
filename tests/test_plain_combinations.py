"""The choice among Union, NatW and LinInt: its rule, what it can see, and that it finds a good pool."""

import numpy as np
import pandas as pd
import pytest
from synthetic import shifted

from discrel import MaxEnt, NatOnly, Union, evaluate
from discrel.adaptation.catalogue import GRIDS
from discrel.evaluation import BudgetFolds, Fold, Outcome
from discrel.studies.confirmation import lead
from discrel.studies.plain_combinations import (
    CHOSEN,
    PLAIN,
    chosen_methods,
    chosen_predictions,
    evaluate_each,
    shares_chosen,
)


def outcome_with(*accuracies):
    """A fold for each three inner accuracies: NatW's at the weights 1 and 10, and LinInt's.

    Each system predicts its own name.
    """
    trials, predictions = [], []
    for fold, (light, heavy, mixed) in enumerate(accuracies):
        where = {"repeat": 0, "fold": fold}
        for trial in (
            {"system": "NatW", "weight": 1, "accuracy": light, "chosen": light >= heavy},
            {"system": "NatW", "weight": 10, "accuracy": heavy, "chosen": light < heavy},
            {"system": "LinInt", "alpha": 0.5, "accuracy": mixed, "chosen": True},
        ):
            trials.append(where | trial | {"inner": 0})
        predictions += [where | {"system": name, "predicted": name} for name in PLAIN]
    return Outcome(pd.DataFrame(predictions), pd.DataFrame(trials))


def test_each_fold_takes_the_best_inner_accuracy_and_among_equals_the_first_method():
    expected = {
        (50, 40, 45): "Union",
        (40, 50, 45): "NatW",
        (40, 45, 50): "LinInt",
        (50, 50, 50): "Union",
        (40, 50, 50): "NatW",
        (50, 40, 50 + 1e-12): "Union",
    }
    outcome = outcome_with(*expected)
    assert chosen_predictions(outcome)["predicted"].tolist() == list(expected.values())
    assert shares_chosen(outcome)["value"].tolist() == pytest.approx([50, 100 / 3, 100 / 6])


def test_unions_inner_accuracy_is_that_of_natw_with_a_weight_of_one():
    assert all(1 in grid["weight"] for grid in GRIDS.values())
    X, examples = shifted(natural=120, artificial=200)
    folds = BudgetFolds(10, n_folds=2)
    as_union = evaluate_each(X, examples, folds, "sample").trials.query("weight == 1")
    # Two equal settings make the engine try Union itself on the inner folds.
    grid = {"Union": {"estimator__penalty": [1.0, 1.0]}}
    union = evaluate({"Union": Union(MaxEnt())}, X, examples, folds, grid).trials.query("chosen")
    assert as_union["accuracy"].tolist() == union["accuracy"].tolist()


@pytest.mark.parametrize("seed", range(3))
def test_held_out_labels_reach_neither_the_choice_nor_its_predictions(seed):
    X, examples = shifted(seed, natural=160, artificial=200, noise=0.5)
    tested = np.arange(80, 160)
    folds = [Fold(repeat, 0, np.setdiff1d(examples.index, tested), tested) for repeat in range(3)]
    relabelled = examples.copy()
    relabelled.loc[tested, "relation"] = np.roll(examples["relation"][tested], 1)

    honest, changed = (evaluate_each(X, table, folds, "sample") for table in (examples, relabelled))
    assert not honest.predictions["relation"].equals(changed.predictions["relation"])
    pd.testing.assert_frame_equal(chosen_methods(honest), chosen_methods(changed))
    assert chosen_predictions(honest)["predicted"].equals(chosen_predictions(changed)["predicted"])


@pytest.mark.parametrize(("noise", "is_found"), [(0, True), (1, False)], ids=["good pool", "random labels"])
def test_the_chosen_method_beats_the_annotated_examples_only_if_the_pool_teaches(noise, is_found):
    X, examples = shifted(natural=300, artificial=600, noise=noise)
    folds = BudgetFolds(8, n_folds=3, repeats=2)
    alone = evaluate({"NatOnly": NatOnly(MaxEnt())}, X, examples, folds).predictions
    predictions = pd.concat([alone, chosen_predictions(evaluate_each(X, examples, folds, "sample"))])
    assert (lead(predictions, CHOSEN, "NatOnly")["low"].item() > 0) == is_found
