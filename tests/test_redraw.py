"""Cells tagged `compute` record results, and all the others can be drawn again from those alone."""

import ast
import shlex
import shutil
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest
from lxml import html

from discrel import mine, read_examples
from discrel.cli import main
from discrel.corpora.sample import SAMPLE, sample_examples
from discrel.files.writing import write_tables
from discrel.report.formats import with_interval
from discrel.report.results import RESULTS_FOLDER, read_results
from discrel.runner.chapters import CHAPTERS, STUDY, Chapter
from discrel.runner.computing import COMPUTE, computing_statements, computing_text, has_tag, package_digest
from discrel.runner.notebooks import execute

NOTEBOOKS = [chapter for name, chapter in CHAPTERS.items() if "-" not in name]
RUN = "run nat_w --profile sample -p per_relation 20"
TYPICAL = ("natural", "baselines", "random_selection", "nat_w")
each_notebook = pytest.mark.parametrize("chapter", NOTEBOOKS, ids=lambda chapter: chapter.name)


def notebook_of(*cells):
    made = [nbformat.v4.new_code_cell(source, metadata={"tags": [tag]}) for tag, source in cells]
    return nbformat.v4.new_notebook(cells=made)


@each_notebook
def test_computing_shows_nothing_and_depends_on_no_display_cell(chapter):
    notebook = nbformat.read(chapter.notebook, 4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    computing = [cell for cell in cells if has_tag(cell, COMPUTE)]
    assert computing
    assert not any(cell.outputs for cell in computing)
    displaying = {
        ast.dump(each) for cell in cells[2:] if cell not in computing for each in ast.parse(cell.source).body
    }
    assert not displaying & {*map(ast.dump, computing_statements(notebook))}


def test_an_estimator_counts_as_computing_wherever_it_is_defined():
    def text(definition="class Mine: size = 1", call="evaluate(Mine())", display="print(1)"):
        return computing_text(notebook_of(("display", definition), (COMPUTE, call), ("display", display)))

    assert text() == text(display="print(2)") == text(call="# Why.\nevaluate( Mine() )")
    assert text() == text('class Mine:\n    "Documented."\n    size = 1')
    assert text(call="evaluate(Mine(), 2)") != text() != text("class Mine: size = 2")


def test_a_chapter_that_computes_with_a_users_module_is_never_cached():
    assert package_digest(notebook_of((COMPUTE, "from sklearn.svm import SVC\nSVC()")))
    assert package_digest(notebook_of(("display", "from my_models import Mine"), (COMPUTE, "Mine()"))) is None


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("PYTHONSAFEPATH", "")
        assert main(RUN.split()) == 0
    return folder / "runs" / "sample"


def test_the_printed_command_states_the_values_and_gives_the_same_results(first_run, discrel, monkeypatch):
    page = html.parse(first_run / "html" / "chapters" / "nat_w.html")
    (command,) = page.xpath("//pre[starts-with(., 'discrel run')]/text()")
    words = shlex.split(command.replace("\\\n", " "))
    assert "-p repeats 2 -p language fr -p variant implicit -p labels given" in shlex.join(words)
    assert "default" not in words

    monkeypatch.setattr("discrel.runner.run.build", lambda *_, **__: "no book")
    status, printed = discrel(shlex.join(words[1:]))
    assert status == 0, printed
    assert (
        Path("runs/sample/results/nat_w.csv").read_bytes() == (first_run / "results/nat_w.csv").read_bytes()
    )


def test_a_reruns_download_runs_as_it_is_and_gives_the_same_results(first_run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = first_run / "html" / "chapters" / "nat_w.html"
    (link,) = html.parse(page).xpath("//a[contains(@class, 'btn-download-source-button')]/@href")
    execute(page.parent / link, {}, tmp_path)
    assert (tmp_path / "results.csv").read_bytes() == (first_run / "results/nat_w.csv").read_bytes()


def test_a_run_exports_every_table_and_figure_of_its_page(first_run):
    page = html.parse(first_run / "html" / "chapters" / "nat_w.html")
    exports = first_run / "exports" / "nat_w"
    # The book adds the last table, which holds the published figures.
    assert len([*exports.glob("table-*.tex")]) == len(page.xpath("//table[contains(@class, 'results')]")) - 1
    (figure,) = exports.glob("figure-01-accuracy-on-the-inner-folds-*.pdf")
    assert figure.read_bytes().startswith(b"%PDF")

    (table,) = exports.glob("table-*-beside-the-paper-accuracy-*.tex")
    text = table.read_text(encoding="utf-8")
    results = read_results(first_run / "results" / "nat_w.csv")
    row = results.query("experiment == 'scores, repeated' and system == 'NatW' and metric == 'accuracy'")
    assert f"NatW & {with_interval(row.iloc[0])} &" in text
    assert "not findings" in text.splitlines()[0]
    assert table.name in (exports / "contents.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", [RUN, "redraw"])
def test_an_edited_export_stops_a_command_before_any_work(first_run, discrel, monkeypatch, command):
    shutil.copytree(first_run / "exports", "runs/sample/exports")
    shutil.copytree(first_run / "chapters", "runs/sample/chapters")
    table = min(Path("runs/sample/exports/nat_w").glob("*.tex"))
    table.write_text("my own caption")
    monkeypatch.delattr("discrel.runner.executions.execute")
    status, printed = discrel(command)
    assert (status, f"{table} exists" in printed, table.read_text()) == (1, True, "my own caption")


def test_redraw_takes_new_prose_needs_no_cache_and_refuses_new_computing(
    first_run, discrel, tmp_path, monkeypatch
):
    shutil.copytree(STUDY / "notebooks", tmp_path / "notebooks")
    in_copy = property(lambda chapter: tmp_path / "notebooks" / f"{chapter.name.split('-')[0]}.ipynb")
    monkeypatch.setattr(Chapter, "notebook", in_copy)
    source, out = CHAPTERS["nat_w"].notebook, tmp_path / "runs" / "sample"

    def edit(old, new):
        text = source.read_text(encoding="utf-8")
        assert old in text
        source.write_text(text.replace(old, new), encoding="utf-8")

    assert "no run in runs/" in discrel("redraw")[1]
    shutil.copytree(first_run, out)
    exports = out / "exports" / "nat_w"
    figures = {*exports.glob("*.pdf")}
    (exports / "my-paper.tex").write_text("mine")
    edit("## Beside the paper", "## Next to the paper")
    results = {path: path.read_bytes() for path in (out / "results").rglob("*.*")}
    edit("NatW keeps every", "NatW retains every")
    edit("the two sides weigh", "both sides weigh")
    monkeypatch.setenv("DISCREL_CACHE", str(tmp_path / "cache"))
    status, printed = discrel("redraw")
    assert status == 0, printed
    page = html.parse(out / "html" / "chapters" / "nat_w.html").getroot().text_content()
    assert all(
        text in page for text in ("NatW retains every", "both sides weigh the same at", "per_relation = 20")
    )
    assert results == {path: path.read_bytes() for path in (out / "results").rglob("*.*")}
    assert not (tmp_path / "cache").exists()
    assert [*exports.glob("*next-to-the-paper*")]
    assert not [*exports.glob("*beside-the-paper*")]
    assert (exports / "my-paper.tex").exists()
    assert figures == {*exports.glob("*.pdf")}

    assert "holds no run of union" in discrel("redraw union")[1]
    edit("grouped=True", "grouped=False")
    status, printed = discrel("redraw --out runs/sample")
    assert (status, "of nat_w have changed" in printed) == (1, True)


def drawn_alone(notebook, monkeypatch):
    """The tables and sentences of a notebook without its compute cells. Quicker than a second kernel."""
    shown = []
    for module in ("report.page", "report.comparison", "runner.page"):
        monkeypatch.setattr(f"discrel.{module}.display", shown.append)
    monkeypatch.setattr("discrel.runner.page.get_ipython", lambda: True)
    monkeypatch.setattr(plt, "show", plt.close)
    scope = {"display": shown.append}
    for cell in notebook.cells:
        if cell.cell_type == "code" and not has_tag(cell, COMPUTE):
            *statements, last = ast.parse(cell.source).body
            exec(ast.unparse(statements), scope)
            shown.append((eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), scope))
    return [each.data for each in shown if each is not None]


@pytest.mark.extended
@pytest.mark.on_any_worker
@pytest.mark.parametrize(
    "chapter",
    [
        pytest.param(each, id=each.name, marks=() if each.name in TYPICAL else pytest.mark.slowest)
        for each in NOTEBOOKS
    ],
)
def test_every_chapter_runs_on_own_files_with_other_relations_and_redraws_alike(
    chapter, tmp_path, monkeypatch
):
    parameters = {"rounds": 20} if "rounds" in chapter.settings else {}
    if takes_files := "natural" in chapter.settings:
        (language,) = chapter.languages
        kept, renamed = "relation in ['result', 'explanation', 'contrast']", {"relation": {"contrast": "but"}}
        natural = sample_examples(language).query(kept).replace(renamed)[["left", "right", "relation", "doc"]]
        mined = mine(SAMPLE / language / "news.txt", language).replace(renamed)
        for name, table in {"natural": natural, "artificial": mined}.items():
            parameters[name] = str(tmp_path / f"{name}.csv")
            write_tables([table], parameters[name])
    notebook = execute(chapter.notebook, parameters, tmp_path)
    if takes_files:
        results = read_results(tmp_path / "results.csv")
        tested = len(read_examples(parameters["natural"], variant="implicit", language=language))
        assert tested > 0.8 * len(natural)
        if chapter.name == "feature_selection":
            # It keeps a fifth for development.
            tested -= tested // 5
        assert tested in {*results["n"].dropna()}
        assert not {"contrast", "continuation"} & {*results.query("system != 'candidates'")["relation"]}
        (tmp_path / "natural.csv").unlink()

    monkeypatch.setenv(RESULTS_FOLDER, str(tmp_path))
    outputs = [each.get("data", {}) for cell in notebook.cells for each in cell.get("outputs", ())]
    expected = [data[kind] for data in outputs for kind in ("text/html", "text/markdown") if kind in data]
    assert drawn_alone(notebook, monkeypatch) == expected
