"""The commands and code of the README and the guide run as written, on stand-ins for the reader's files."""

import inspect
import re
import shlex
import shutil
import tomllib
from functools import partial
from itertools import cycle

import openpyxl
import pandas as pd
import pytest

import discrel as package
from discrel.corpora.sample import SAMPLE, sample_examples
from discrel.files.writing import write_tables
from discrel.parallel import SCHEDULER
from discrel.runner.book import PUBLISHED

ADDRESS = "tcp://127.0.0.1:8786"
# The tests run in the environment that these programs set up.
SETTING_UP = ("make", "pip", "source")
RST_LABELS = {
    "contrast": "antithesis",
    "result": "cause",
    "explanation": "reason",
    "continuation": "list",
    "summary": "elaboration-additional",
}


ROOT = PUBLISHED.parent
PAGES = {path.stem: path for path in [ROOT / "README.md", *sorted(PUBLISHED.glob("guide/*.md"))]}


def blocks(page):
    return re.findall(
        r"^```(sh|python|yaml)\n(.*?)^```", PAGES[page].read_text(encoding="utf-8"), re.S | re.M
    )


def commands(script):
    """Each line's words, without its comment."""
    lines = [shlex.split(line, comments=True) for line in script.splitlines()]
    return [words for words in lines if words]


@pytest.fixture
def files(tmp_path, monkeypatch, request):
    monkeypatch.delenv("DISCREL_MIRROR", raising=False)
    shutil.copytree(SAMPLE / "en", tmp_path / "texts", ignore=shutil.ignore_patterns("*.tsv", "*.yml"))
    shutil.copy(SAMPLE / "en" / "news.txt", tmp_path / "articles.txt")
    shutil.copy(SAMPLE / "fr" / "news.txt", tmp_path / "texte.txt")
    if request.node.callspec.params["page"] in ("README", "classifier"):
        # The ready models' encoder is full-sized, so these pages get little text.
        paragraphs = (tmp_path / "articles.txt").read_text(encoding="utf-8").split("\n\n")
        (tmp_path / "articles").mkdir()
        for number in range(4):
            text = "\n\n".join(paragraphs[6 * number : 6 * number + 6])
            (tmp_path / "articles" / f"{number}.txt").write_text(text, encoding="utf-8")
        shutil.copy(tmp_path / "articles" / "0.txt", tmp_path / "articles.txt")
    write_tables([sample_examples("fr")[["left", "right", "relation"]]], tmp_path / "mine.csv")
    write_tables([sample_examples("en")[["left", "right"]]], tmp_path / "pairs.csv")
    # The guide's own profile would download the corpora and a large encoder.
    monkeypatch.setattr(package, "train", partial(package.train, profile="sample"), raising=False)
    if request.node.callspec.params["page"] == "models":
        write_tables([sample_examples("en")], tmp_path / "examples.csv")
    rels = sample_examples("en").eval(
        "unit1_txt = left\nunit2_txt = right\nunit1_sent = left\nunit2_sent = right"
    )
    rels = rels.assign(unit1_toks="1-5", unit2_toks="6-9", s1_toks="1-5", s2_toks="6-9", dir="1<2")
    rels = rels.assign(orig_label=rels["relation"].map(RST_LABELS))
    rels.filter(regex="^(doc|dir|orig_label)$|[12]_").to_csv(tmp_path / "rst.rels", sep="\t", index=False)


@pytest.fixture
def scheduler(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setenv(SCHEDULER, "")
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster.scheduler_address


@pytest.mark.extended
@pytest.mark.on_any_worker
# test_install.py follows the page on installing.
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page) and page != "installing"])
def test_a_page_runs(page, files, discrel, tmp_path, request):
    ran, scope = [], {}
    for kind, code in blocks(page):
        if kind == "yaml":
            (tmp_path / "mine.yml").write_text(code, encoding="utf-8")
        elif kind == "python":
            exec(code, scope)
            ran.append(code)
        # The audit needs the full profile, and a person's labels.
        elif "discrel audit" not in code:
            for program, *arguments in commands(code):
                if program in SETTING_UP:
                    continue
                assert program == "discrel"
                status, printed = discrel(on_the_sample(arguments, request))
                assert status == 0, printed
                ran.append(printed)
                if "--sample" in arguments:
                    fill_in(tmp_path / "sheet.xlsx")
    assert ran
    if page == "sweeps":
        assert_a_sweep(tmp_path / "runs/sample/baselines-by-penalty")
    if page == "README":
        assert "GDTB" in (tmp_path / "relations.html").read_text(encoding="utf-8")
        assert pd.read_csv(tmp_path / "labelled.csv")["predicted"].nunique() > 1
        assert len(pd.read_csv(tmp_path / "examples.csv")) > 10


def fill_in(path):
    """Type labels into most of a sheet's rows, and leave the last two blank."""
    workbook = openpyxl.load_workbook(path)
    (column,) = [cells for cells in workbook.active.columns if cells[0].value == "relation"]
    for cell, label in zip(column[1:-2], cycle(["detail", "result"]), strict=False):
        cell.value = label
    workbook.save(path)


def on_the_sample(arguments, request):
    """The command as the page has it, but on the sample profile and the test's own cluster."""
    command = shlex.join(arguments)
    if ADDRESS in command:
        command = command.replace(ADDRESS, request.getfixturevalue("scheduler"))
    if command == "run --profile full":
        # Even on the sample, the whole study would take many minutes. nbval runs its notebooks.
        return f"{command} --list"
    if arguments[0] in ("run", "train"):
        command += " --profile sample"
    return command


def test_the_pages_name_only_targets_and_extras_that_exist():
    text = "".join(path.read_text(encoding="utf-8") for path in PAGES.values())
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.M)
    assert {"book", "test"} <= {*re.findall(r"(?:^|`)make ([a-z-]+)(?=`| +#)", text, re.M)} <= {*targets}
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert {"encoders"} <= {*re.findall(r"pip install -e '\.\[(\w+)\]'", text)} <= {*extras}


def assert_a_sweep(folder):
    results = pd.read_csv(folder / "sweep.csv").query(
        "experiment == 'on natural, repeated' and metric == 'accuracy'"
    )
    by_setting = results.pivot(index="system", columns="setting", values="low")
    # The penalty is MaxEnt's, and no business of the word pairs.
    assert list(by_setting[0.1] == by_setting[10]) == ["word pairs" in name for name in by_setting.index]
    assert "penalty = 10.0" in (folder / "index.html").read_text(encoding="utf-8")
    assert ">NatOnly<" in (folder / "sweep.svg").read_text(encoding="utf-8")


def test_the_guide_gives_each_estimators_real_parameters():
    text = (PUBLISHED / "guide" / "models.md").read_text(encoding="utf-8")
    calls = re.findall(r"`([A-Z]\w+)\((.*?)\)`", text)
    assert len(calls) > 20
    for name, arguments in calls:
        stated = [each.partition("=")[0] for each in arguments.split(", ")]
        assert stated == list(inspect.signature(getattr(package, name)).parameters), name
