"""The choices that may move or reverse a verdict."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from synthetic import synthetic

from discrel.report.claims import AS_PLANNED, CLAIMS
from discrel.report.results import read_results
from discrel.runner.chapters import CHAPTERS
from discrel.studies.robustness import CHOICES
from discrel.studies.robustness.position import matched

PAPERS = [name for name, claim in CLAIMS.items() if not claim.is_ours]


@pytest.fixture(scope="module")
def published():
    return pd.concat(
        read_results(Path(__file__).parents[1] / f"book/results/{name}.csv") for name in CHAPTERS
    )


@pytest.mark.parametrize("seed", range(3))
def test_matching_keeps_as_many_rows_as_the_natural_shares_allow(seed):
    examples = synthetic(seed, artificial=3000)
    natural, mined = np.arange(120), np.arange(120, 3120)
    shares = np.where(
        examples["origin"] == "natural", 0.65, examples["relation"].map({"a": 0.1, "b": 0.9, "c": 0})
    )
    examples["inter_sentential"] = np.random.default_rng([seed, 1]).random(3120) < shares
    target, before, after = (
        examples.iloc[rows].groupby("relation")["inter_sentential"]
        for rows in (natural, mined, matched(examples, mined, natural, seed))
    )
    assert after.mean()[["a", "b"]].tolist() == pytest.approx(target.mean()[["a", "b"]].tolist(), abs=0.01)
    assert after.sum()["a"] == before.sum()["a"]
    assert (after.size() - after.sum())["b"] == (before.size() - before.sum())["b"]
    assert after.size()["c"] == before.size()["c"]


@pytest.mark.parametrize("name", PAPERS)
def test_with_no_choice_changed_the_chapter_gives_each_claims_own_figures(published, name):
    claim = CLAIMS[name]
    rows = published[published["language"] == claim.language]
    own, again = (pd.DataFrame(claim.evidence(rows, choice=each).values()) for each in ("", AS_PLANNED))
    columns = ["value", "low", "high"]
    np.testing.assert_allclose(again[columns], own[columns], atol=0.05)
    assert [*claim.verdicts_by_choice(rows)] == [
        each for each, own in CHOICES.items() if name in own["claims"]
    ]
