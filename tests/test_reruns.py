"""Runs that are killed, doubled, or given another parameter, in processes of their own."""

import ast
import functools
import os
import signal
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from discrel import MaxEnt, NatW
from discrel.cache.syntax import bound_names, imports
from discrel.datasets import choose_data, experiment_examples
from discrel.evaluation import NaturalFolds, fit_folds
from discrel.features import braud_denis_features
from discrel.languages import get_language
from discrel.models import indicator_matrix
from discrel.profiles import PROFILES
from discrel.report import tables as page_tables
from discrel.report.page import DATA_PARAMETERS
from discrel.runner.chapters import CHAPTERS
from discrel.runner.defaults import STRICTEST_BY_DEFAULT, used_values
from discrel.runner.exports import write_exports
from discrel.runner.notebooks import execute
from discrel.runner.parameters import PARAMETERS
from discrel.studies import braud_denis

RUN = [
    sys.executable,
    "-c",
    "from discrel.cli import main; raise SystemExit(main())",
    "run",
    "--profile",
    "sample",
]


@pytest.fixture
def cache(tmp_path):
    """An empty cache, but for the spaCy models."""
    from discrel.text.models import model_folder

    model_folder(get_language("fr").parser)
    (tmp_path / "cache").mkdir()
    for model in Path(os.environ["DISCREL_CACHE"]).glob("*_core_*"):
        (tmp_path / "cache" / model.name).symlink_to(model)
    return tmp_path / "cache"


def start(cache, out, *arguments, **variables):
    environment = os.environ | {"DISCREL_CACHE": str(cache), "LOKY_MAX_CPU_COUNT": "2"} | variables
    command = [*RUN, "--out", str(out), *arguments]
    return subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, text=True, start_new_session=True
    )


def entries(cache):
    return {path.name: path.stat().st_mtime_ns for path in cache.glob("[!.]*")}


def tables(out):
    return {path.relative_to(out): path.read_bytes() for path in (out / "results").rglob("*.csv")}


@pytest.mark.extended
@pytest.mark.on_any_worker
def test_a_killed_run_resumes_and_a_new_parameter_recomputes_only_its_part(cache, tmp_path):
    killed = start(cache, tmp_path / "out", "shifts", "union", LOKY_MAX_CPU_COUNT="1")
    assert any("shifts: done" in line for line in killed.stdout)
    os.killpg(killed.pid, signal.SIGKILL)
    killed.wait()
    before = entries(cache)
    assert not any(name.startswith("chapter-union") for name in before)

    assert start(cache, tmp_path / "out", "shifts", "union").wait() == 0
    resumed = entries(cache)
    assert before.items() < resumed.items()
    assert {name.split("-")[0] for name in resumed.keys() - before.keys()} == {"fits", "chapter"}
    assert sum(name.startswith("chapter-shifts") for name in resumed) == 1

    assert start(cache, tmp_path / "out", "shifts", "union", "-p", "penalty", "2").wait() == 0
    added = {name.rpartition("-")[0] for name in entries(cache).keys() - resumed.keys()}
    assert added == {"fits", "chapter-union"}


@pytest.mark.extended
@pytest.mark.slowest
@pytest.mark.on_any_worker
def test_runs_at_once_and_with_any_workers_or_hash_seed_give_the_same_tables(cache, tmp_path):
    chapters = "baselines", "nat_w"
    runs = [start(cache, tmp_path / seed, *chapters, PYTHONHASHSEED=seed) for seed in "12"]
    assert [run.wait() for run in runs] == [0, 0]
    for entry in [path for path in cache.iterdir() if not path.is_symlink()]:
        assert not entry.name.startswith(".draft")
        entry.rename(tmp_path / entry.name)
    assert start(cache, tmp_path / "3", *chapters, PYTHONHASHSEED="3", LOKY_MAX_CPU_COUNT="1").wait() == 0
    assert len(tables(tmp_path / "1")) == 4
    assert tables(tmp_path / "1") == tables(tmp_path / "2") == tables(tmp_path / "3")


def test_progress_reaches_the_terminal_and_not_the_page(tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE")
    code = "import time, discrel.parallel as p\nlist(p.spread(time.sleep, [1.6] * 2, 'Waiting'))"
    notebook = nbformat.read(CHAPTERS["natural"].notebook, as_version=4)
    notebook.cells = [nbformat.v4.new_code_cell(code)]
    nbformat.write(notebook, tmp_path / "slow.ipynb")
    assert "Waiting" not in str(execute(tmp_path / "slow.ipynb", {}).cells[0].outputs)
    assert "Waiting: 100%" in capsys.readouterr().err


def unread_parameters(cells, parameters):
    """Those that do no more than stand in the page's banner."""
    code = "\n".join(cells)
    read = {
        each.id
        for each in ast.walk(ast.parse(code))
        if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)
    }
    read |= {"profile", "repeats"} if "page.profile" in code else set()
    return {*parameters} - read - ({"language", *DATA_PARAMETERS} if "**page.data" in code else set())


@pytest.mark.parametrize("chapter", CHAPTERS.values(), ids=CHAPTERS)
def test_every_declared_parameter_is_read_and_keeps_its_value(chapter):
    _, *cells = [each.source for each in nbformat.read(chapter.notebook, 4).cells if each.cell_type == "code"]
    assert not unread_parameters(cells, chapter.settings)
    code = ast.parse("\n".join(cells))
    assert not bound_names(code) & {*chapter.settings}
    # `open_page` would take any other plain value of such a name for a parameter.
    assert not (bound_names(code) - {*imports(code)}) & {*PARAMETERS}


def test_a_parameter_that_is_only_shown_counts_as_unread():
    cells = ["page = open_page('name', globals())", "print(c)"]
    assert unread_parameters(cells, ["a", "c", "natural"]) == {"a", "natural"}


@pytest.mark.parametrize("chapter", CHAPTERS.values(), ids=CHAPTERS)
def test_a_page_can_state_what_each_default_of_its_chapter_stands_for(chapter):
    stated = used_values({**chapter.settings, "profile": "full"}, chapter).stated
    assert "default" not in stated.values()
    # Only in these does 0 mean what it says.
    assert {name for name, value in stated.items() if value == 0} <= {"seed", "shown"}
    # A notebook that looks for the word gives it a meaning of its own.
    code = "".join(cell.source for cell in nbformat.read(chapter.notebook, 4).cells)
    assert ('= "default":' in code) == (chapter.notebook.stem in STRICTEST_BY_DEFAULT)


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("nat_w", {}, {"repeats": 20, "grid": "paper", "variant": "implicit", "labels": "given"}),
        ("nat_w", {"language": "en", "grid": "tiny"}, {"grid": "tiny", "variant": "unmarked"}),
        ("nat_w", {"language": "de", "natural": "absent.csv"}, {"variant": "implicit"}),
        ("causes-en", {}, {"variant": "implicit", "labels": "text-order"}),
        ("calibration", {"repeats": 3}, {"repeats": 3, "trials": 9}),
        ("tuning", {}, {"encoder": "FacebookAI/roberta-base", "encoded": 12_000}),
    ],
)
def test_a_default_follows_the_profile_the_language_and_the_chapter(name, given, expected):
    chapter = CHAPTERS[name]
    used = used_values({**chapter.settings, "profile": "full", **given}, chapter)
    assert expected.items() <= used.settable.items()


def test_a_default_that_differs_by_language_is_stated_and_left_out_of_the_command():
    used = used_values({"profile": "full", "encoder": "default"}, CHAPTERS["budget"])
    assert used.stated["encoder"].endswith(" in French and FacebookAI/roberta-base in English")
    assert used.settable == {"profile": "full"}


def test_a_users_text_stays_text_in_an_exported_table_and_in_its_name(tmp_path):
    table = page_tables.plain({"system": [r"\input{a} <b> 5%"], "../é\r\\bye": ["word " * 12]})
    output = nbformat.v4.new_output("display_data", {"text/html": table.data})
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=[output])])
    write_exports(notebook, tmp_path, "Two\n\\lines", tmp_path)
    (path,) = tmp_path.glob("table-01-e-*bye.tex")
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("% ")]
    assert lines[0] == r"\begin{tabular}{lp{0.3\linewidth}}"
    assert lines[2].endswith(r"\textbackslash{}bye \\")
    assert lines[4].startswith(r"\textbackslash{}input\{a\} \textless{}b\textgreater{} 5\% & word word")


@functools.cache
def comparison_outcome(
    seed=0,
    language="fr",
    variant="default",
    labels="default",
    per_relation=70,
    penalty=1.0,
    solver="preconditioned",
    grid="default",
):
    """NatW's probabilities in the first fold, and the grids, from the calls that the chapter makes."""
    corpus, pool = choose_data(language, profile="sample", variant=variant, labels=labels)
    examples = experiment_examples(corpus, pool, seed)
    X, _ = indicator_matrix(braud_denis_features(examples, language))
    first_fold = NaturalFolds(per_relation, seed=seed).split(examples)[0]
    (fitted,) = fit_folds(NatW(MaxEnt(penalty, solver=solver)), X, examples, [first_fold])
    return fitted.predict_proba(X[:20]).round(9).tolist(), braud_denis.values(PROFILES["sample"], grid)


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 1},
        {"language": "en"},
        {"variant": "label-blind"},
        {"labels": "text-order"},
        {"per_relation": 15},
        {"penalty": 30.0},
        {"solver": "lbfgs"},
        {"grid": "coarse"},
    ],
    ids=str,
)
def test_every_setting_of_the_comparison_changes_its_outcome(change):
    assert comparison_outcome(**change) != comparison_outcome()
