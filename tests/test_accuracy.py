"""The whole pipeline, from the real corpora's files to a chapter's accuracies, against stored figures."""

import os
from pathlib import Path

import pytest

from discrel.report.results import KEYS, read_results

pytestmark = [pytest.mark.extended, pytest.mark.accuracy]
STORED = Path(__file__).parent / "data" / "quick-baselines.csv"


@pytest.fixture
def real_corpora(request, monkeypatch):
    if request.config.getoption("--download-corpora"):
        monkeypatch.delenv("DISCREL_OFFLINE")
    elif not os.environ.get("DISCREL_MIRROR"):
        pytest.skip("the real corpora need DISCREL_MIRROR or --download-corpora")


def accuracies(path):
    return read_results(path).set_index(KEYS).query("metric == 'accuracy'")["value"].to_dict()


def test_the_quick_baselines_are_within_half_a_point_of_the_stored_ones(real_corpora, discrel, monkeypatch):
    """Another processor may change a few parses, and with them a prediction or two."""
    # No other test runs beside this one, so it may have every core.
    monkeypatch.delenv("LOKY_MAX_CPU_COUNT")
    status, printed = discrel("run baselines --profile quick")
    assert status == 0, printed
    assert accuracies("runs/quick/results/baselines.csv") == pytest.approx(accuracies(STORED), abs=0.5)
