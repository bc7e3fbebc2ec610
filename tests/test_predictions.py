"""Predictions are stored once, as evidence, and their files of format 1 are derived from that."""

import hashlib

import nbformat
import pandas as pd
import pytest

from discrel.report.recorder import Recorder
from discrel.report.results import RESULTS_FOLDER
from discrel.runner.destination import PUBLISHED
from discrel.runner.predictions import derive_predictions

# The files that were once published whole, each with the digests of its code and of its bytes.
RELEASED = {
    "baselines-en": ("5559c9d8", "0bffd89384e15bdd"),
    "baselines": ("5559c9d8", "58708b805fda97ea"),
    "comparison-en": ("6a032978", "fb339b17b9f3afe7"),
    "comparison": ("6a032978", "acdae076863eeee9"),
    "encoders-en": ("55e24927", "6037b6df97c362d1"),
    "encoders": ("55e24927", "7be7a4a957e95257"),
    "feature_selection": ("bb3e7658", "276890216f26c133"),
    "filtered_selection-fr": ("765113c7", "75477c272436cad9"),
    "filtered_selection": ("765113c7", "35de93ab6a3e53f7"),
    "transfer": ("d89fe043", "05a90636513f24c8"),
}


@pytest.mark.parametrize("name", RELEASED)
def test_a_derived_file_is_the_released_one_byte_for_byte(name):
    code, digest = RELEASED[name]
    run = nbformat.read(PUBLISHED / "chapters" / f"{name}.ipynb", as_version=4).metadata["discrel"]
    if not run["code"].startswith(code):
        pytest.skip("The chapter has been computed again.")
    results = PUBLISHED / "results"
    derived = derive_predictions(results / f"evidence/{name}.csv.gz", results / f"notes/{name}.json")
    assert hashlib.sha256(derived).hexdigest().startswith(digest)


def test_the_file_has_the_headline_systems_of_one_experiment_and_only_their_examples(tmp_path, monkeypatch):
    monkeypatch.setenv(RESULTS_FOLDER, str(tmp_path))
    rows = [("007", "b", "NA"), ("007", "=a", "result"), ("007", "other", "NA"), ("008", "other", "NA")]
    predictions = pd.DataFrame(rows, columns=["id", "system", "predicted"])
    predictions = predictions.assign(repeat=0, fold=1, relation="result", doc="one")
    files = tmp_path / "evidence.csv.gz", tmp_path / "notes.json"

    recorder = Recorder("en")
    recorder.record_evidence("first", predictions)
    assert derive_predictions(*files) is None
    recorder.record_evidence("second", predictions, headline=["b", "=a"])
    lines = derive_predictions(*files).decode().splitlines()
    assert lines == ["repeat,fold,id,relation,'=a,b", "0,1,007,result,result,NA"]
