"""The statistics of the audit, against SciPy and by simulation."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from sklearn.metrics import f1_score
from synthetic import synthetic

from discrel.evaluation import difference, planned
from discrel.evaluation.gains import fold_accuracies, holm, holm_winners, paired_t_tests
from discrel.evaluation.intervals import corrected_t
from discrel.evaluation.macro_f1 import macro_f1_difference
from discrel.evaluation.scores import f1_difference, same_label
from discrel.studies.gain_audit import power, winner_rates, wins_significantly
from discrel.studies.shifts import GAP, frequency_gaps


def predictions(accuracies, repeats=1, seed=0):
    """Systems that are right at random, in five folds of 50 examples."""
    rng = np.random.default_rng(seed)
    index = pd.MultiIndex.from_product([range(repeats), range(5), range(50)], names=["repeat", "fold", "id"])
    tests = index.to_frame(index=False).assign(doc="d", relation=rng.integers(3, size=len(index)))
    return pd.concat(
        tests.assign(system=name, predicted=(tests["relation"] + (rng.random(len(tests)) > accuracy)) % 3)
        for name, accuracy in accuracies.items()
    ).reset_index(drop=True)


@pytest.mark.parametrize("seed", range(3))
def test_the_papers_test_equals_scipys(seed):
    made = predictions({"NatOnly": 0.4, "other": 0.5}, seed=seed)
    baseline, other = fold_accuracies(made).to_numpy().T
    assert list(paired_t_tests(made)["value"]) == pytest.approx(
        [
            stats.ttest_rel(other, baseline).pvalue,
            stats.ttest_ind(other, baseline).statistic * np.sqrt(2 / 5),
            stats.pearsonr(other, baseline).statistic,
        ]
    )


def test_a_copy_of_the_baseline_is_no_winner_and_repeats_are_refused():
    made = predictions({"NatOnly": 0.4})
    assert paired_t_tests(pd.concat([made, made.assign(system="copy")]))["value"][0] == 1
    with pytest.raises(ValueError, match="one draw"):
        paired_t_tests(predictions({"NatOnly": 0.4, "other": 0.5}, repeats=2))


def test_holm_counts_only_gains_and_agrees_with_the_interval():
    made = predictions({"NatOnly": 0.4, "better": 0.8, "worse": 0.05, "same": 0.4}, repeats=4)
    table = holm(made, ["better", "worse", "same"])
    assert list(table.sort_values("p").eval("holm / p")) == pytest.approx([3, 2, 1])
    assert holm_winners(made, table.index)["value"].item() == 1
    row = difference(made, "same", "NatOnly", interval=planned).iloc[0]
    error = (row["high"] - row["value"]) / stats.t.ppf(0.975, 19)
    assert table["p"]["same"] == pytest.approx(2 * stats.t.sf(abs(row["value"]) / error, 19))


def test_many_useless_systems_yield_a_winner_more_often_than_one():
    made = predictions({"NatOnly": 0.4} | {f"useless {n}": 0.4 for n in range(12)}, repeats=150)
    many, one = (
        winner_rates("", rows, 4.4).iloc[0]
        for rows in (made, made.query("system in ['NatOnly', 'useless 0']"))
    )
    assert one["low"] < 2.5 < one["high"] < many["low"]


def test_power_and_the_examples_needed_match_a_simulation():
    rng = np.random.default_rng(0)
    rows = power("", deviation=6, gain=4.4, n_examples=250).set_index("metric")["value"]

    def simulated(n_examples):
        gains = rng.normal(4.4, 6 * np.sqrt(250 / n_examples), 10_000)
        return 100 * pd.Series(gains).groupby(np.arange(10_000) // 5).agg(wins_significantly).mean()

    assert simulated(250) == pytest.approx(rows["power, paper's test"], abs=2.5)
    assert simulated(rows["examples for 80%, paper's test"]) == pytest.approx(80, abs=2.5)
    assert rows["examples for 80%, corrected test"] == pytest.approx(
        2.25 * rows["examples for 80%, paper's test"], abs=3
    )


def test_the_examples_that_the_deciding_test_needs_give_it_80_percent():
    rows = power("", deviation=6, gain=4.4, n_examples=250).set_index("metric")["value"]
    deviation = 6 * np.sqrt(250 / rows["examples for 80%, deciding test"])
    rng, found = np.random.default_rng(0), []
    for _ in range(2000):
        # The corrected t supposes that the 100 folds share a quarter as much variance as each has alone.
        gains = 4.4 + rng.normal(0, deviation / 2) + rng.normal(0, deviation, 100)
        found.append(corrected_t(gains.mean(), gains, n_folds=5).low > 0)
    assert 100 * np.mean(found) == pytest.approx(80, abs=2.5)


def test_paired_f1_and_agreement_equal_direct_counts():
    made = predictions({"one": 0.7, "other": 0.4}, repeats=2)
    one, other = (made[made["system"] == name] for name in ("one", "other"))
    f1 = [100 * f1_score(own["relation"], own["predicted"], average=None) for own in (one, other)]
    assert list(f1_difference(made, "one", "other")["value"]) == pytest.approx(f1[0] - f1[1])
    assert macro_f1_difference(made, "one", "other")["value"].item() == pytest.approx(np.mean(f1[0] - f1[1]))
    same = 100 * np.mean(one["predicted"].to_numpy() == other["predicted"])
    assert same_label(made, "one", "other")["value"].item() == pytest.approx(same)


def test_a_planted_frequency_gap_is_the_only_one_found():
    examples = synthetic()
    planted = (examples["origin"] == "natural") & (examples["relation"] == "b")
    X = sparse.csr_array(np.column_stack([examples.index % 2, 7 * planted]))
    gaps = frequency_gaps(examples, X, ["steady", "planted"], 30)
    found = gaps[gaps["system"] == GAP]
    assert found[["relation", "metric", "value"]].to_numpy().tolist() == [["b", "planted", -100]]
