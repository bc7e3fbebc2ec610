"""The repository's derived files are in step with their sources."""

import ast
import re
import tomllib
from pathlib import Path

import nbformat
import pandas as pd
import pytest
import yaml

from discrel.languages import LANGUAGES
from discrel.report.claims import scoreboard
from discrel.report.formats import with_interval
from discrel.report.results import RESULT_COLUMNS, read_results
from discrel.runner.chapters import CHAPTERS
from discrel.runner.headline import HEADLINE, description, headline_rows
from discrel.runner.lag import listed_lag
from discrel.runner.parameters import PARAMETERS
from discrel.runner.quotes import Quotes
from discrel.studies.audit import SIZE, model_labels

ROOT = Path(__file__).parents[1]
README_QUOTES = [
    "budget / DiscoGeM, 0 / with mined − cloze control / difference",
    "budget / ANNODIS, 0 / with mined − cloze control / difference",
    "budget / GUM, 0 / with mined − cloze control / difference",
    "coverage / D1 / with mined > cloze control / deciding",
    "tuning / chosen, DiscoGeM / over cloze control / F1 difference",
    "benchmark / D5 / macro-F1 > 37.56 / deciding",
    "confirmation / French gain / planned interval / difference",
    "confirmation / D6 / chosen combination > NatOnly / deciding",
]
each_chapter = pytest.mark.parametrize("chapter", CHAPTERS.values(), ids=CHAPTERS)


def read(path):
    return nbformat.read(path, as_version=4)


def published(chapter):
    return read(ROOT / "book" / "chapters" / f"{chapter.name}.ipynb")


@each_chapter
def test_a_published_chapter_has_the_cells_of_its_notebook_unless_it_is_listed_as_lagging(chapter):
    source, cells = read(chapter.notebook).cells, published(chapter).cells
    (injected,) = [cell for cell in cells if "injected-parameters" in cell.metadata.get("tags", ())]
    cells.remove(injected)
    assert all(cell.execution_count for cell in cells if cell.cell_type == "code")
    in_the_book = [(cell.source, cell.metadata) for cell in cells]
    in_the_notebook = [(cell.source, cell.metadata) for cell in source]
    # A chapter whose compute cells have changed cannot be redrawn. test_lag.py holds the list to the truth.
    if chapter.name in listed_lag()["cells"]:
        assert in_the_book != in_the_notebook
    else:
        assert in_the_book == in_the_notebook
    parameters = {}
    exec(injected.source, None, parameters)
    assert parameters == {**chapter.parameters, "profile": "full"}


@each_chapter
def test_a_notebook_states_every_parameter_and_describes_every_figure(chapter):
    assert {"profile", "seed"} <= {*chapter.settings} <= {*PARAMETERS}
    cells = [cell for cell in read(chapter.notebook).cells if cell.cell_type == "code"]
    outputs = [(cell, output.get("data", {})) for cell in cells for output in cell.outputs]
    banner = outputs[0][1]["text/html"]
    assert re.findall(r"<code>(\w+) =", banner) == [
        name for name, value in chapter.settings.items() if value != ""
    ]
    assert all(cell.metadata["mystnb"]["image"]["alt"] for cell, data in outputs if "image/svg+xml" in data)


def test_every_notebook_is_a_chapter():
    assert {*(ROOT / "notebooks").glob("*.ipynb")} == {chapter.notebook for chapter in CHAPTERS.values()}


def test_the_contents_list_every_chapter_and_a_short_main_line():
    parts = yaml.safe_load((ROOT / "_toc.yml").read_bytes())["parts"]
    listed = [each["file"] for part in parts for each in part["chapters"]]
    assert sorted(each for each in listed if each.startswith("chapters/")) == sorted(
        f"chapters/{name}" for name in CHAPTERS
    )
    assert len(parts[0]["chapters"]) <= 12


def test_the_published_verdicts_follow_from_the_published_results():
    results = pd.concat(read_results(ROOT / "book" / "results" / f"{name}.csv") for name in CHAPTERS)
    assert list(results)[: len(RESULT_COLUMNS)] == RESULT_COLUMNS
    verdicts = pd.read_csv(ROOT / "book" / "results" / "claims.csv", keep_default_na=False)
    pd.testing.assert_frame_equal(scoreboard(results), verdicts)


@pytest.mark.parametrize(("language", "chapter"), [("fr", "mining"), ("en", "mining-en")])
def test_the_audit_is_of_the_published_pool(language, chapter):
    assert model_labels(language)["id"].nunique() == SIZE
    results = read_results(ROOT / "book" / "results" / f"{chapter}.csv")
    assert results.query("metric == 'audited examples in the pool'")["value"].item() == SIZE, (
        "label the sheet again"
    )


def test_the_default_boosting_settings_are_within_one_error_of_the_best():
    boosted = [chapter.settings for chapter in CHAPTERS.values() if "rounds" in chapter.settings]
    assert {(settings["rounds"], settings["ngram"]) for settings in boosted} == {(500, 1)}
    results = read_results(ROOT / "book" / "results" / "boosting.csv")
    tuning = results.query("experiment.str.endswith('development') and metric == 'accuracy' and x <= 500")
    accuracies = tuning.set_index("system")
    best = accuracies.loc[accuracies["value"].idxmax()]
    assert best["value"] - accuracies["value"]["unigrams, 500 rounds"] <= (best["high"] - best["low"]) / 3.92


def test_the_headline_figure_shows_the_published_results():
    assert description(headline_rows(ROOT / "book" / "results")) in HEADLINE.read_text(encoding="utf-8")


def test_the_readme_quotes_the_published_results():
    quotes, readme = Quotes(ROOT / "book" / "results"), (ROOT / "README.md").read_text(encoding="utf-8")
    for _, row in (
        headline_rows(ROOT / "book" / "results").query("x in (0, 20, 480) and high > low").iterrows()
    ):
        assert with_interval(row) in readme
    for quote in README_QUOTES:
        assert with_interval(quotes.row(quote)) in readme
    tally = "{tally}`replicated` are replicated, {tally}`contradicted` contradicted"
    assert quotes.filled(tally) in readme
    assert quotes.filled("Only {tally}`unchanged` of those verdicts") in readme


def test_the_conda_pins_are_the_pip_pins():
    def pins(lines):
        pairs = (re.split("==?", line) for line in lines if "=" in line)
        return {name.lower().replace("_", "-").removesuffix("-base"): version for name, version in pairs}

    *conda, through_pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    conda = pins(
        line for line in conda + through_pip["pip"] if not line.startswith(("python=", "spacy-model"))
    )
    assert conda.items() <= pins((ROOT / "constraints.txt").read_text().splitlines()).items()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = project["dependencies"] + project["optional-dependencies"]["test"]
    assert {re.match(r"[\w-]+", requirement)[0] for requirement in needed} <= {*conda}


def test_no_general_module_knows_a_language_by_its_code():
    # These describe particular corpora and experiments, each of which is in one language.
    particular = {
        ROOT / "discrel/datasets" / name for name in ["gum7.py", "running_text.py", "seven_relations.py"]
    }
    for study in [
        "benchmark/as_command.py",
        "borrowing/three_ways.py",
        "coverage/sizes.py",
        "robustness/evidence.py",
    ]:
        particular.add(ROOT / "discrel/studies" / study)
    for path in {*ROOT.glob("discrel/**/*.py")} - particular:
        nodes = ast.walk(ast.parse(path.read_bytes()))
        assert not {node.value for node in nodes if isinstance(node, ast.Constant)} & {*LANGUAGES}, path
