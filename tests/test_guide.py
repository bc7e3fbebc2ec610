"""The guide's commands and code run as they are written, on stand-ins for the reader's files."""

import inspect
import re
import shutil
from functools import partial

import pandas as pd
import pytest

import discrel as package
from discrel.corpora.sample import SAMPLE, sample_examples
from discrel.files.writing import write_tables
from discrel.parallel import SCHEDULER
from discrel.runner.book import PUBLISHED

pytestmark = pytest.mark.extended
ADDRESS = "tcp://127.0.0.1:8786"
RST_LABELS = {
    "contrast": "antithesis",
    "result": "cause",
    "explanation": "reason",
    "continuation": "list",
    "summary": "elaboration-additional",
}


def blocks(page):
    text = (PUBLISHED / "guide" / f"{page}.md").read_text(encoding="utf-8")
    return re.findall(r"^```(sh|python|yaml)\n(.*?)^```", text, re.S | re.M)


@pytest.fixture
def files(tmp_path, monkeypatch, request):
    monkeypatch.delenv("DISCREL_MIRROR", raising=False)
    shutil.copytree(SAMPLE / "en", tmp_path / "texts", ignore=shutil.ignore_patterns("*.tsv", "*.yml"))
    shutil.copy(SAMPLE / "en" / "news.txt", tmp_path / "articles.txt")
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


@pytest.mark.parametrize(
    "page",
    ["classifier", "sweeps", "languages", "own-data", "mining", "scale", "experiments", "models", "encoders"],
)
def test_a_guide_page_runs(page, files, discrel, tmp_path, request):
    commands, scope = [], {}
    for kind, code in blocks(page):
        if kind == "yaml":
            (tmp_path / "mine.yml").write_text(code)
        elif kind == "python":
            exec(code, scope)
            commands.append(code)
        # The audit needs the full profile, and a person's labels.
        elif "discrel audit" not in code:
            for line in code.splitlines():
                own = line.replace(ADDRESS, request.getfixturevalue("scheduler")) if ADDRESS in line else line
                # Earlier tests may have left corpora in the cache, which would make this a quick run.
                profile = " --profile sample" if line.startswith(("discrel run", "discrel train")) else ""
                status, printed = discrel(own.removeprefix("discrel ") + profile)
                assert status == 0, printed
                commands.append(line)
    assert commands
    if page == "sweeps":
        assert_a_sweep(tmp_path / "runs/sample/baselines-by-penalty")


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
