"""A local Dask cluster of two worker processes gives the results of one machine."""

import os
import shutil
import signal

import pandas as pd
import pytest

from discrel import DiscrelError, MaxEnt, NatW, evaluate, mine
from discrel.cache import cache_folder
from discrel.corpora.sample import SAMPLE
from discrel.datasets import choose_data, experiment_examples
from discrel.evaluation import NaturalFolds
from discrel.features import braud_denis_features
from discrel.languages import get_language
from discrel.mining import chunks
from discrel.mining.miner import mine_in_batches
from discrel.models import indicator_matrix
from discrel.parallel import SCHEDULER
from discrel.text import parsing

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.extended


@pytest.fixture(scope="module")
def cluster():
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**settings) as cluster:
        yield cluster


def tasks_done(cluster):
    return cluster.scheduler.n_tasks


def test_mining_survives_a_killed_worker(cluster, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK", 1_500)
    expected = mine(SAMPLE / "en" / "news.txt", "en")
    monkeypatch.setenv(SCHEDULER, cluster.scheduler_address)
    batches = mine_in_batches(SAMPLE / "en" / "news.txt", "en")
    first = [next(batches) for _ in range(3)]
    victim = cluster.workers[0].pid
    os.kill(victim, signal.SIGKILL)
    rest = list(batches)
    assert len(rest) > 10
    assert cluster.workers[0].pid != victim
    pd.testing.assert_frame_equal(pd.concat(first + rest, ignore_index=True), expected)


def test_parsing_and_cross_validation_run_on_the_cluster(cluster, monkeypatch):
    examples = experiment_examples(*choose_data("fr", "sample"))
    X, _ = indicator_matrix(braud_denis_features(examples, "fr"))
    folds, spans = NaturalFolds(70, repeats=2), list(examples["left"][:40])
    monkeypatch.setattr(parsing, "BATCH", 10)
    monkeypatch.setattr("discrel.cache.load", lambda *_: None)

    def search():
        return evaluate({"NatW": NatW(MaxEnt())}, X, examples, folds, {"NatW": {"weight": [1, 10]}})

    parses, outcome = parsing.parse_spans(spans, get_language("fr").parser), search()
    monkeypatch.setenv(SCHEDULER, cluster.scheduler_address)
    before = tasks_done(cluster)
    assert parsing.parse_spans(spans, get_language("fr").parser) == parses
    remote = search()
    assert tasks_done(cluster) - before >= 4 + len(folds.split(examples))
    pd.testing.assert_frame_equal(remote.predictions, outcome.predictions)
    pd.testing.assert_frame_equal(remote.trials, outcome.trials)


def test_a_chapter_gives_the_same_tables_with_a_scheduler(cluster, discrel, tmp_path, monkeypatch):
    monkeypatch.setenv(SCHEDULER, "")
    command = "run filtered_selection --profile sample -p rounds 10"
    assert discrel(f"{command} --out here")[0] == 0
    # Another cache, with all but the fits.
    shutil.copytree(
        cache_folder(),
        tmp_path / "cache",
        ignore=shutil.ignore_patterns(".*", "chapter-*", "fits-*", "hidden-*"),
    )
    monkeypatch.setenv("DISCREL_CACHE", str(tmp_path / "cache"))
    before = tasks_done(cluster)
    assert discrel(f"{command} --out there --scheduler {cluster.scheduler_address}")[0] == 0
    assert tasks_done(cluster) > before
    here, there = (tmp_path / name / "results" / "filtered_selection.csv" for name in ("here", "there"))
    assert here.read_bytes() == there.read_bytes()


def test_a_scheduler_that_has_stopped_is_named(monkeypatch):
    from discrel import cluster

    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as stopped:
        address = stopped.scheduler_address
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with pytest.raises(DiscrelError, match="No Dask scheduler answers"):
        cluster.connect(address)
