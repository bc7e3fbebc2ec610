"""Each chapter keeps its own folds and interval, whatever the library's defaults are."""

import ast
import inspect
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import nbformat
import numpy as np
import pytest
from scipy import stats
from synthetic import shifted

from discrel import ArtOnly, MaxEnt, NatOnly, evaluate, evaluation
from discrel.datasets import choose_data
from discrel.evaluation import NaturalFolds
from discrel.profiles import PROFILES
from discrel.report.results import read_evidence, read_results
from discrel.studies import braud_denis, confirmation
from discrel.studies.feature_selection import ALL_FEATURES, SELECTED, SelectionRuns
from discrel.studies.robustness import Setup

ROOT = Path(__file__).parents[1]
FIGURES = ["value", "low", "high"]
# These judge our own predictions. Every other chapter is part of the replication, or stands beside it.
CALIBRATED = {"confirmation.ipynb", "budget.ipynb", "confirmation.py", "budget_scores.py", "three_ways.py"}
CALIBRATED |= {"coverage.ipynb", "gains.py"}
# These judge our own predictions too, and may leave the calibrated interval to the default.
BY_DEFAULT = {"notebooks/benchmark.ipynb", "notebooks/tuning.ipynb", "discrel/studies/benchmark/study.py"}
# These pass on the interval that their caller chose.
EITHER = {"feature_selection.py", "setup.py", "evidence.py"}
SOURCES = [
    *(path for path in sorted(ROOT.glob("notebooks/*.ipynb")) if path.name != "tutorial.ipynb"),
    *sorted(ROOT.glob("discrel/studies/**/*.py")),
]


def takers_of(parameter):
    """The names of all that `discrel.evaluation` defines with this parameter."""
    names = set()
    for module in iter_modules(evaluation.__path__, "discrel.evaluation."):
        for name, member in vars(import_module(module.name)).items():
            is_defined_here = getattr(member, "__module__", None) == module.name
            if is_defined_here and callable(member) and parameter in inspect.signature(member).parameters:
                names.add(name)
    return names


def arguments_given(path, parameter):
    """For each call in a file that could pass the parameter: its text, and what it passes by name."""
    if path.suffix == ".ipynb":
        cells = nbformat.read(path, 4).cells
        code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    else:
        code = path.read_text(encoding="utf-8")
    takers = takers_of(parameter)
    given = {}
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in takers:
            by_name = {keyword.arg: ast.unparse(keyword.value) for keyword in node.keywords}
            given[ast.unparse(node)] = by_name.get(parameter)
    return given


def test_the_search_for_calls_finds_them():
    baselines = ROOT / "notebooks" / "baselines.ipynb"
    assert {*arguments_given(baselines, "interval").values()} == {"planned"}
    assert {*arguments_given(baselines, "grouped").values()} == {"False", "True"}
    assert {*arguments_given(baselines.with_stem("tutorial"), "interval").values()} == {None}


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.name)
def test_every_score_and_every_splitter_names_its_protocol(path):
    allowed = {"calibrated"} if path.name in CALIBRATED else {"planned"}
    if path.name in EITHER:
        allowed = {"planned", "interval", "self.interval", "setup.interval"}
    if path.relative_to(ROOT).as_posix() in BY_DEFAULT:
        allowed = {"calibrated", None}
    assert [call for call, value in arguments_given(path, "interval").items() if value not in allowed] == []
    assert [call for call, value in arguments_given(path, "grouped").items() if value is None] == []


@pytest.fixture(scope="module")
def outcomes():
    X, examples = shifted(natural=160, artificial=200)
    systems = {"NatOnly": NatOnly(MaxEnt()), "ArtOnly": ArtOnly(MaxEnt())}
    return {
        "one draw": evaluate(systems, X, examples, NaturalFolds(grouped=False)),
        "repeated": evaluate(systems, X, examples, NaturalFolds(repeats=3)),
    }


def leads(predictions, first, second):
    """For each test of an example: 100 if only `first` is right, -100 if only `second` is, or else 0."""
    hits = predictions.assign(hit=100.0 * (predictions["relation"] == predictions["predicted"]))
    by_system = hits.pivot(index=["repeat", "fold", "id"], columns="system", values="hit")
    return by_system[first] - by_system[second]


def corrected_t(predictions, first, second):
    """Nadeau and Bengio's interval, for five folds."""
    lead = leads(predictions, first, second)
    by_fold = lead.groupby(["repeat", "fold"]).mean()
    error = np.sqrt(by_fold.var() * (1 / len(by_fold) + 1 / 4))
    return [lead.mean(), *stats.t.interval(0.95, len(by_fold) - 1, lead.mean(), error)]


def test_a_papers_claim_is_decided_by_the_corrected_t_interval(outcomes):
    deciding, as_in_the_paper = braud_denis.differences(outcomes, "ArtOnly", "NatOnly")
    summaries = braud_denis.summaries(outcomes)
    for protocol, row in {"repeated": deciding, "one draw": as_in_the_paper}.items():
        expected = corrected_t(outcomes[protocol].predictions, "ArtOnly", "NatOnly")
        assert row[FIGURES].iloc[0].tolist() == pytest.approx(expected)
        assert summaries[f"gain, {protocol}"][FIGURES].iloc[0].tolist() == pytest.approx(expected)


def test_feature_selection_and_the_choices_take_the_planned_interval_unless_told(outcomes):
    predictions = outcomes["repeated"].predictions
    renamed = predictions.replace({"system": {"ArtOnly": SELECTED, "NatOnly": ALL_FEATURES}})
    setup = Setup(*choose_data("en", "sample"), PROFILES["sample"], seed=0, rounds=1, ngram=1)
    expected = corrected_t(predictions, "ArtOnly", "NatOnly")
    for row in (
        SelectionRuns([], renamed, renamed).gain(),
        setup.difference(predictions, "ArtOnly", "NatOnly"),
    ):
        assert row[FIGURES].iloc[0].tolist() == pytest.approx(expected)


def test_a_prediction_of_ours_is_decided_by_the_calibrated_interval(outcomes):
    predictions = outcomes["repeated"].predictions
    # Within one relation, macro recall is accuracy, and the jackknife has a closed form.
    predictions = predictions[predictions["relation"] == "a"].assign(doc=lambda rows: rows["id"])
    lead = leads(predictions, "ArtOnly", "NatOnly")
    by_doc, by_repeat = lead.groupby("id").mean(), lead.groupby("repeat").mean()
    error = np.sqrt(2 * by_doc.sem() ** 2 + by_repeat.sem() ** 2)
    expected = [lead.mean(), *stats.t.interval(0.95, len(by_doc) - 1, lead.mean(), error)]
    found = confirmation.lead(predictions, "ArtOnly", "NatOnly")
    assert found[FIGURES].iloc[0].tolist() == pytest.approx(expected)


@pytest.mark.extended
def test_random_labels_stay_near_chance_when_each_pair_is_listed_twice(discrel, caplog):
    natural = ROOT / "tests" / "data" / "faults" / "random-twice.csv"
    status, printed = discrel(f"run baselines --profile sample -p language en -p natural {natural} --out run")
    assert status == 0, printed
    # The file has 150 pairs, of which 11 are left out as explicit.
    assert "139 of 278 examples repeat" in caplog.text

    results = read_results(Path("run/results/baselines.csv"))
    on_natural = results[results["experiment"].str.contains("on natural")]
    accuracies = on_natural.query("metric == 'accuracy' and system.str.startswith('NatOnly')")
    assert {"on natural, one draw", "on natural, repeated"} < {*accuracies["experiment"]}
    assert accuracies["value"].max() < 35

    evidence = read_evidence(Path("run/results/evidence/baselines.csv.gz"))
    expected = corrected_t(evidence.query("experiment == 'on natural, repeated'"), "NatOnly", "ArtOnly")
    deciding = results.query("experiment == 'B1' and system == 'NatOnly > ArtOnly' and metric == 'deciding'")
    assert deciding[FIGURES].iloc[0].tolist() == pytest.approx(expected, abs=1e-3)
