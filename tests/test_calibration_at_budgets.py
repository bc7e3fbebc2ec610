"""The simulation of self-training does what the real method and the real scores do."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from discrel.adaptation import SelfTrainedPrior
from discrel.evaluation import difference
from discrel.evaluation.macro_f1 import macro_f1_difference
from discrel.models.linear import FEATURES, block_table
from discrel.studies import calibration_at_budgets as at_budgets
from discrel.studies.calibration import Pair
from discrel.studies.simulated_budgets import SYSTEMS, Genre, Shape, World, confusions
from discrel.studies.simulated_prior import UnlabelledRows

SMALL = Shape((Genre(4, 40), Genre(16, 8)), frequencies=(2, 5, 5, 3))


@pytest.mark.parametrize("annotated", [0, 20])
@pytest.mark.parametrize("uses_mined", [False, True])
def test_the_simulated_method_gives_the_scores_of_the_real_one(annotated, uses_mined):
    world, rng = World(SMALL, seed=0), np.random.default_rng(0)
    (X, y, _), mined = world.corpus(rng), world.mined_sample(rng)
    drawn = rng.permutation(len(y))[:annotated]

    def blocks(rows):
        return block_table({FEATURES: rows, "cloze": rows @ world.opinion.T})

    mined_y = np.repeat(range(4), mined.shape[1])
    real = SelfTrainedPrior(["cloze"], mined=uses_mined).fit(
        blocks(np.vstack([X[drawn], *mined])),
        np.concatenate([y[drawn], mined_y]),
        origin=["natural"] * annotated + ["artificial"] * len(mined_y),
        unlabelled=blocks(X),
    )

    unlabelled = UnlabelledRows(X)
    guess = unlabelled.guess_of_opinion(world.opinion) + uses_mined * unlabelled.guess_of_mined(mined)
    weights = unlabelled.self_trained(guess[np.newaxis])
    if annotated:
        weights = unlabelled.corrected(weights, X[drawn], y[drawn])
    scores = unlabelled.standardised(X) @ weights[0].T
    np.testing.assert_allclose(scores, real.estimator_.class_scores(blocks(X)), atol=1e-3)


def test_a_simulated_lead_is_that_of_the_real_scores():
    tests = confusions(World(SMALL, seed=0), np.random.default_rng(0))
    cells = np.repeat(np.argwhere(tests), tests[tests > 0], axis=0)
    predictions = pd.DataFrame(cells, columns=["system", "repeat", "doc", "relation", "predicted"])
    predictions = predictions.assign(fold=0, id=predictions.groupby(["system", "repeat"]).cumcount())
    pair = Pair(SYSTEMS[2], SYSTEMS[0])

    expected = difference(predictions, 2, 0, score="macro recall")[["value", "low", "high"]].iloc[0]
    assert at_budgets.lead(tests, pair, "macro recall") == pytest.approx(tuple(expected))
    expected = macro_f1_difference(predictions, 2, 0)[["value", "low", "high"]].iloc[0]
    assert at_budgets.lead(tests, pair, "macro-F1") == pytest.approx(tuple(expected))
    f1 = {
        system: 100 * f1_score(rows["relation"], rows["predicted"], average="macro")
        for system, rows in predictions.groupby("system")
    }
    assert at_budgets.lead(tests, pair, "macro-F1").value == pytest.approx(f1[2] - f1[0])


def test_coverage_counts_the_misses_on_each_side():
    lows = np.array([-3, -1, -0.5, 0.5])
    table = pd.DataFrame(
        {"pair": "a", "score": "b", "low": lows, "value": lows + 1, "high": lows + 2, "truth": 0}
    )
    found = at_budgets.coverages(table)["a"].set_index("metric")["value"]
    assert found[["coverage", "wholly above the truth", "width"]].tolist() == [50, 25, 2]
