"""Programs that were written against release dee4740 keep working."""

import inspect
import json
from functools import reduce
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from discrel.evaluation.braud_denis import REPEATED, Comparison
from sklearn.svm import LinearSVC
from synthetic import shifted
from test_engine import NearestMean

from discrel import DiscrelError, MaxEnt, NatOnly, NatW, RandomSelection
from discrel.evaluation import NestedCV, nested_cv, result_rows
from discrel.evaluation.curves import with_setting
from discrel.report import Page, tables
from discrel.runner.chapters import CHAPTERS

# Every name that its notebooks and guide import or its packages export, with the public members of each.
RELEASE = json.loads((Path(__file__).parent / "data" / "release-dee4740.json").read_bytes())


def declared(signature):
    scope = {}
    exec(f"def released{signature}: pass", scope)
    return list(inspect.signature(scope["released"]).parameters.values())


def breaks(released, function):
    """The released parameters that a call can no longer pass as it did, and new ones that it must."""
    now = inspect.signature(function).parameters
    found = [
        old.name
        for place, old in enumerate(declared(released))
        if old.name not in now
        or (
            old.kind <= old.POSITIONAL_OR_KEYWORD
            and (place, old.kind) != ([*now].index(old.name), now[old.name].kind)
        )
        or (old.default is not old.empty and old.default != now[old.name].default)
    ]
    added = [each for name, each in now.items() if name not in {old.name for old in declared(released)}]
    return found + [each.name for each in added if each.default is each.empty and each.kind in (1, 3)]


@pytest.mark.parametrize("module", sorted({name.partition(":")[0] for name in RELEASE["names"]}))
def test_released_names_keep_their_signatures(module):
    if ("encode" in module or module.endswith("blocks")) and not find_spec("torch"):
        pytest.skip("these need the encoders extra")
    for name, signature in RELEASE["names"].items():
        if name.startswith(f"{module}:"):
            found = reduce(getattr, name.partition(":")[2].split("."), import_module(module))
            assert not (signature and breaks(signature, found)), name


def test_a_broken_signature_is_caught():
    assert breaks("(a, b=1, c=2)", lambda b, a, c=3, *, d: None) == ["a", "b", "c", "d"]
    assert breaks("(a, b=1)", lambda a, b=1, c=2: None) == []


def test_released_chapters_keep_their_parameters_and_defaults():
    for name, settings in RELEASE["parameters"].items():
        assert settings.items() <= CHAPTERS[name].settings.items()


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        from discrel.evaluation.greedy import nothing  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        import_module("discrel.evaluation.nothing")


def test_nested_cv_takes_every_method():
    X, examples = shifted(natural=80, artificial=200)
    assert {*nested_cv(RandomSelection(MaxEnt()), X, examples, {"rate": [0.5, 2]}).trials["rate"]} == {0.5, 2}


def test_the_comparison_takes_any_classifier_and_other_features():
    study = Comparison("sample")
    cv, grid = study.protocols[REPEATED], study.grids[REPEATED]
    outcome = study.search({"SVM": NatW(LinearSVC())}, cv, grid)
    assert {*outcome.trials["system"]} == {"SVM"}
    gold = NestedCV(pd.get_dummies(study.examples["relation"]).to_numpy(float), study.examples, cv.splits)
    outcome = study.search({"mine": NearestMean(), "same": NatOnly(study.model)}, gold, grid)
    assert outcome.trials.empty
    assert (outcome.predictions["relation"] == outcome.predictions["predicted"]).all()
    with pytest.raises(DiscrelError, match="no parameter wieght"):
        study.search({"NatW": NatW(study.model)}, cv, {"wieght": [1, 2]})


def test_a_curve_of_that_release_is_placed_by_its_names():
    values = [-2, 1e-5, 0.5, 1, 1e6]
    rows = result_rows({"system": f"a, λ = {x:g}", "metric": "accuracy", "value": 1} for x in values[::-1])
    np.testing.assert_array_equal(with_setting(rows)["x"], values[::-1])
    html = tables.curve(Page("test", "en", profile="sample").record("curve", rows)).data
    assert sorted(values, key=lambda x: html.index(f"λ = {x:g}<")) == values
