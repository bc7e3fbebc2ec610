import logging
import re
import shlex
import subprocess
import sys

import nbformat
import pandas as pd
import pytest

from discrel import DiscrelError, mine, read_examples
from discrel.corpora.sample import SAMPLE
from discrel.report.formats import with_interval
from discrel.report.results import RESULT_COLUMNS, read_results
from discrel.runner.book import PUBLISHED, build
from discrel.runner.chapters import CHAPTERS, choose_chapters
from discrel.runner.destination import Destination
from discrel.runner.lag import published_lag
from discrel.runner.notebooks import execute


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("run baseline", "Unknown chapter 'baseline'. Choose from: natural, mining,"),
        ("run baselines -p sead 1", "Unknown parameter 'sead'. Choose from: seed, repeats, language,"),
        ("run natural -p language en", "Unknown parameter 'language'. Choose from: seed, shown."),
        ("run baselines -p n_folds 1", "n_folds must be a whole number from 2 to 10"),
        ("run baselines -p seed 1.5", "seed must be a whole number"),
        ("run baselines -p penalty nan", "penalty must be a number"),
        ("run baselines -p language xx", "Choose from: fr, en, de. Or give the path"),
        ("run --sweep seed 1 2", "with one chapter"),
        ("run union --sweep seed", "A sweep reads"),
        ("run union --sweep seed 1 x", "seed must be a whole number"),
        ("run union --sweep seed 1 2 -p seed 3", "both -p and --sweep"),
        ("run baselines -p language de", "The study has no annotated corpus in German"),
        (
            "run baselines -p variant unmarked",
            "Choose from: default, implicit, label-blind, adjacent, annotated.",
        ),
        (
            "run random_selection -p rates 20,x",
            "Each of rates must be a whole number from 1 to 10000, not 'x'",
        ),
        ("run random_selection -p classifier svm", "Choose from: both, boostexter, naive-bayes."),
        ("run filtered_selection -p top_fraction 10", "top_fraction must be a number from 0.001 to 1.0"),
        ("run baselines -p natural absent.csv", "Not a file or folder: absent.csv"),
        ("run baselines -p raw a -p artificial b", "not both"),
        ("run baselines -p mapping pdtb", "A mapping is for the labels of your own natural examples"),
        ("run -p natural a.csv", "Your data is in one language"),
        ("build --repository example.org", "must read https://github.com/OWNER/NAME"),
        ("run -p profile full", "--profile"),
        ("redraw union --publish --out here", "takes no --out"),
        ("redraw onion", "Unknown chapter"),
        ("run --publish", "--publish needs"),
        ("run --profile full --publish -p seed 1", "--publish needs"),
        ("mine --language en absent.txt --out a.csv", "Not a file or folder: absent.txt"),
    ],
)
def test_a_mistake_fails_before_any_work(discrel, tmp_path, command, message):
    status, printed = discrel(command)
    assert status == 1
    assert message in printed
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("command", "unneeded"),
    [
        ("--help", {"pandas", "sklearn", "discrel.commands"}),
        ("predict --help", {"discrel.runner", "papermill", "matplotlib"}),
        ("train --help", {"discrel.runner", "papermill", "matplotlib"}),
    ],
)
def test_a_command_imports_only_what_it_needs(command, unneeded):
    program = """
import contextlib, sys
from discrel.cli import main
with contextlib.suppress(SystemExit):
    main()
print(*sys.modules)
"""
    arguments = [sys.executable, "-c", program, *command.split()]
    printed = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    imported = set(printed.splitlines()[-1].split())
    assert "discrel.cli" in imported
    assert not imported & unneeded


def test_a_parameter_reaches_the_chapters_that_declare_it():
    natural, baselines = choose_chapters(["baselines-en", "natural"], {"penalty": "2", "seed": "7"})
    assert natural.parameters == {"seed": 7}
    assert baselines.parameters == {"language": "en", "penalty": 2.0, "seed": 7}


@pytest.mark.parametrize("typed", ["20,40", "40, 20", "[20, 40]", "20 40", "20,40,"])
def test_rates_are_read_as_people_type_them(typed):
    assert choose_chapters(["random_selection"], {"rates": typed})[0].parameters == {"rates": [20, 40]}


def test_without_corpora_run_falls_back_on_the_sample(discrel, tmp_path, monkeypatch):
    monkeypatch.delenv("DISCREL_MIRROR", raising=False)
    monkeypatch.setenv("DISCREL_CACHE", str(tmp_path / "cache"))
    status, printed = discrel("run baselines --profile quick")
    assert (status, "Cannot get annodis" in printed) == (1, True)

    status, printed = discrel("run baselines -p per_relation 20")
    assert (status, "Cannot get annodis" in printed) == (0, True)
    assert printed.splitlines()[-1] == "Profile sample: open runs/sample/html/index.html"
    out = tmp_path / "runs" / "sample"
    page = (out / "html/chapters/baselines.html").read_text(encoding="utf-8")
    assert "These numbers are not findings" in page
    assert "per_relation = 20" in page
    published = read_results(PUBLISHED / "results/baselines.csv").set_index(
        ["experiment", "system", "metric"]
    )
    figure = with_interval(published.loc[[("on artificial", "ArtOnly", "accuracy")]].iloc[0])
    assert figure.replace(" ", "\N{NO-BREAK SPACE}") in page
    assert (
        out / "results/claims.csv"
    ).read_text() == "claim,verdict,paper,ours,depends_on,firmness,changed_by\n"

    results = pd.read_csv(out / "results/baselines.csv")
    assert list(results) == RESULT_COLUMNS
    row = results.query(
        "experiment == 'on natural, repeated' and system == 'NatOnly' and metric == 'accuracy'"
    ).iloc[0]
    predictions = pd.read_csv(out / "results/predictions/baselines.csv")
    assert row["n"] == 80
    assert row["value"] == pytest.approx(
        100 * (predictions["NatOnly"] == predictions["relation"]).mean(), abs=1e-3
    )


def test_the_list_shows_each_chapter_with_its_defaults(discrel):
    status, printed = discrel("run --list")
    assert (status, re.findall(r"^(\S+): ", printed, re.M)) == (0, list(CHAPTERS))
    assert "per_relation=300" in discrel("run --list causes-en")[1]


def test_without_the_extra_run_names_what_it_leaves_out(discrel, monkeypatch):
    monkeypatch.setattr("discrel.runner.preparation.has_encoders", lambda: False)
    assert discrel("run encoders --profile sample")[0] == 1
    status, printed = discrel("run natural encoders tuning --profile sample")
    (notice,) = (line for line in printed.splitlines() if line.startswith("Leaving out"))
    assert status == 0
    assert "tuning, encoders: these need the encoders extra" in notice
    assert shlex.split(notice)[-5:] == [sys.executable, "-m", "pip", "install", "discrel[encoders]"]


def test_a_warning_is_shown_once_however_many_kernels_give_it(discrel, monkeypatch, caplog):
    code = """import logging, sys
logging.getLogger("discrel").warning("One file,\\ntwo lines")
print("Progress", file=sys.stderr)
logging.getLogger("discrel").warning("Another file")"""

    def run(*_, **__):
        logging.getLogger("discrel").warning("Another file")
        for _ in range(2):
            execute(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), {})
        return "sample", "page"

    monkeypatch.setattr("discrel.commands.run.run_study", run)
    assert discrel("run") == (0, "Profile sample: open page\nProgress\nProgress\n")
    assert caplog.messages == ["Another file", "One file,\ntwo lines"]


def test_a_failed_chapter_shows_its_real_error(tmp_path):
    notebook = nbformat.read(CHAPTERS["natural"].notebook, as_version=4)
    notebook.cells = [nbformat.v4.new_code_cell("{}['the real cause']")]
    nbformat.write(notebook, tmp_path / "broken.ipynb")
    with pytest.raises(DiscrelError, match=r"(?s)broken\.ipynb failed.*KeyError: 'the real cause'"):
        execute(tmp_path / "broken.ipynb", {})


def test_the_published_book_builds_with_no_data(discrel, tmp_path, monkeypatch):
    monkeypatch.setenv("DISCREL_CACHE", str(tmp_path / "cache"))
    assert discrel("build --out site") == (0, "The published book: open site/html/index.html\n")
    assert {path.stem for path in (tmp_path / "site/html/chapters").glob("[!.]*")} == {*CHAPTERS}
    assert not (tmp_path / "cache").exists()
    versions = (tmp_path / "site/html/guide/versions.html").read_text(encoding="utf-8")
    lagging = published_lag()
    assert versions.count("<td><p>its compute cells</p></td>") == len(lagging["cells"])
    assert versions.count("<td><p>the package’s code</p></td>") == len(lagging["package"])
    assert ("lag behind" in versions) == any(lagging.values())
    assert 'id="discrel.evaluate"' in (tmp_path / "site/html/guide/api.html").read_text(encoding="utf-8")


def test_a_rerun_links_only_to_the_chapters_that_it_has(tmp_path):
    names = ["comparison", "calibration", "confirmation", "encoders"]
    build([CHAPTERS[name] for name in names], PUBLISHED, Destination(tmp_path), "full")
    page = (tmp_path / "html/chapters/confirmation.html").read_text(encoding="utf-8")
    assert "such as the one on budgets, list" in page
    assert re.search(r'href="calibration.html"[^>]*>(<span[^>]*>)*the interval<', page)
    guide = (tmp_path / "html/guide/claims.html").read_text(encoding="utf-8")
    assert "chapters/calibration.html" in guide
    assert "coverage.html" not in guide
    assert "and the scoreboard says what was known" in guide


def test_a_build_spares_someone_elses_html(discrel, tmp_path):
    (tmp_path / "html").mkdir()
    (tmp_path / "html" / "mine.html").write_text("precious")
    assert discrel("build --out .")[0] == 1
    assert (tmp_path / "html" / "mine.html").read_text() == "precious"


@pytest.mark.parametrize("name", ["a.csv", "a.parquet"])
def test_mine_writes_what_the_function_returns(discrel, tmp_path, name):
    (tmp_path / "news.txt").write_bytes((SAMPLE / "fr" / "news.txt").read_bytes())
    status, printed = discrel(f"mine --language fr news.txt news.txt --out {name}")
    expected = mine("news.txt", "fr")
    assert (status, f"Wrote {len(expected)} examples" in printed) == (0, True)
    assert len(expected) > 100
    pd.testing.assert_frame_equal(read_examples(name), expected)


def test_a_failed_mine_keeps_the_old_output(discrel, tmp_path):
    (tmp_path / "a.txt").write_bytes("Il a plu, mais le blé pousse bien.".encode("cp1252"))
    (tmp_path / "a.csv").write_text("old")
    assert discrel("mine --language fr a.txt --out a.csv --force")[0] == 1
    assert (tmp_path / "a.csv").read_text() == "old"
    assert discrel("mine --language fr a.txt --out a.csv --encoding cp1252 --force")[0] == 0
    assert list(read_examples("a.csv")["right"]) == ["Le blé pousse bien"]


def test_an_audit_sheet_is_exported_and_scored(discrel):
    export = "audit export --language en --profile sample --out sheet.csv"
    assert [discrel(export)[0], discrel(export)[0]] == [0, 0]
    assert "line 2: non_discourse is ''" in discrel("audit score sheet.csv")[1]
    sheet = pd.read_csv("sheet.csv")
    sheet.assign(non_discourse=(sheet.index < 18) * 1, boundary_error=0).to_csv("sheet.csv", sep=";")
    assert discrel(export)[0] == 1
    assert "non-discourse reading: 7.2 [4.6, 11.1] percent of 250" in discrel("audit score sheet.csv")[1]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has sockets with a name and no file.")
def test_a_kernel_takes_no_port_that_another_could_want():
    code = "from ipykernel import get_connection_info\nprint(get_connection_info(unpack=True)['transport'])"
    notebook = execute(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), {}, name="ports")
    assert notebook.cells[-1].outputs[0].text == "ipc\n"
