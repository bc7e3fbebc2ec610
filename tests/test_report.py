import gzip
import re
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import pytest

from discrel import DiscrelError
from discrel.evaluation import Curve, disagreements, result_rows, scores_by
from discrel.report import plots, tables
from discrel.report.claims import CLAIMS, Part, scoreboard
from discrel.report.results import read_evidence, read_results, with_paper
from discrel.report.wording import for_reader
from discrel.runner.page import open_page

PUBLISHED_RESULTS = Path(__file__).parents[1] / "book" / "results"


@pytest.mark.parametrize(
    ("part", "estimate", "verdict"),
    [
        (Part("", "greater", 10), (1, 0.1, 2), "replicated"),
        (Part("", "greater", 10), (2, -1, 4.9), "contradicted"),
        (Part("", "greater", 10), (2, -1, 5.1), "inconclusive"),
        (Part("", "greater"), (-1, -2, -0.1), "contradicted"),
        (Part("", "greater"), (-1, -2, 0.1), "inconclusive"),
        (Part("", "not_greater"), (1, 0.1, 2), "contradicted"),
        (Part("", "not_greater"), (1, -1, 2.9), "replicated"),
        (Part("", "not_greater"), (1, -1, 3.1), "inconclusive"),
        (Part("", above=15), (15, 0, 30), "contradicted"),
        (Part("", above=15), (15.1, 0, 30), "replicated"),
        (Part("", at_least=-15, at_most=15), (-15, -30, 0), "replicated"),
        (Part("", at_least=-15, at_most=15), (-16, -30, 0), "contradicted"),
    ],
)
def test_the_rules(part, estimate, verdict):
    assert part.judge(*estimate) == verdict


def as_results(rows, experiment, language):
    return with_paper(rows.assign(experiment=experiment, language=language))


def test_the_18_claims_and_our_predictions_have_a_rule_for_each_part():
    papers = [f"S{n}" for n in range(1, 11)] + [f"B{n}" for n in range(1, 9)]
    assert [name for name, claim in CLAIMS.items() if not claim.is_ours] == papers
    for part in (part for claim in CLAIMS.values() for part in claim.parts):
        assert (part.rule in ("greater", "not_greater")) != bool(part.bounds)


def evidence(language, *lows):
    parts = zip(CLAIMS["B1"].parts, lows, strict=False)
    rows = result_rows(
        {"system": p.name, "metric": "deciding", "value": 9, "low": low, "high": 20} for p, low in parts
    )
    return as_results(rows, "B1", language)


def test_a_claim_takes_its_weakest_part_and_needs_them_all_in_its_own_language():
    assert scoreboard(evidence("fr", 1, 1))["verdict"].tolist() == ["replicated"]
    assert scoreboard(evidence("fr", 1, -1))["verdict"].tolist() == ["inconclusive"]
    assert scoreboard(pd.concat([evidence("fr", 1), evidence("en", 1, 1)])).empty


@pytest.mark.parametrize(("profile", "judged"), [("sample", False), ("quick", True)])
def test_the_sample_gives_no_verdict(profile, judged, monkeypatch):
    shown = []
    for module in ("report.page", "runner.page"):
        monkeypatch.setattr(f"discrel.{module}.display", lambda output: shown.append(output.data))
    monkeypatch.setattr("discrel.runner.page.get_ipython", lambda: True)
    page = open_page("test", {"profile": profile, "language": "fr"})
    page.record("B1", evidence("fr", 1, 1))
    page.verdict("B1")
    assert ("replicated" in "".join(shown)) == judged
    assert ("not findings" in shown[0]) != judged


def test_the_papers_figure_joins_its_row():
    rows = result_rows(
        [
            {"system": "NatOnly", "metric": "accuracy"},
            {"system": "NatOnly", "metric": "f1", "relation": "result"},
        ]
    )
    assert as_results(rows, "on natural, repeated", "fr")["paper"].tolist() == [37.3, 47.6]
    assert as_results(rows, "on natural, repeated", "en")["paper"].isna().all()


def test_markup_in_a_table_stays_text():
    rows = as_results(
        result_rows([{"system": "<b>", "metric": "count", "relation": "<i>", "value": 1}]), "x", "en"
    )
    for html in (tables.grid(rows).data, tables.plain(pd.DataFrame({"<i>": ["<b>"]})).data):
        assert "&lt;b&gt;" in html
        assert "&lt;i&gt;" in html


def test_a_curve_is_drawn_at_its_numbers_whatever_its_labels(tmp_path, monkeypatch):
    monkeypatch.setenv("DISCREL_RESULTS", str(tmp_path))
    monkeypatch.setattr(plt, "show", lambda: None)
    curve, values = Curve("L2 at {:g}"), [1e-5, 1, 1e6]
    rows = result_rows({"system": curve.point("a, b", x), "metric": "accuracy", "value": 5} for x in values)
    open_page("test", {"profile": "sample"}, "en").record("curve", curve.place(rows))
    plots.curves(read_results(tmp_path / "results.csv"), "λ", log=True)
    assert list(plt.gca().lines[0].get_xdata()) == values
    plt.close()


def test_a_stored_curve_without_series_and_x_is_placed_by_its_names(tmp_path):
    values = [-2, 1e-5, 0.5, 1, 1e6]
    lines = [f'curve,en,"a, b, λ = {x:g}",accuracy,all,5,4,6,100,' for x in values[::-1]]
    header = "experiment,language,system,metric,relation,value,low,high,n,paper"
    (tmp_path / "results.csv").write_text("\n".join([header, *lines]), encoding="utf-8")
    results = read_results(tmp_path / "results.csv")

    cells = tables.curve(results).cells
    assert list(cells) == ["setting", "a, b"]
    assert list(cells["setting"]) == [f"λ = {x:g}" for x in values]
    plt.switch_backend("agg")
    plots.curves(results, "λ")
    assert list(plots.last_figure().axes[0].lines[0].get_xdata()) == values[::-1]
    plt.close()
    with pytest.raises(DiscrelError, match="'NatOnly' is no point of a curve"):
        tables.curve(results.assign(system="NatOnly"))


FORMAT_1_EVIDENCE = """\
experiment,repeat,fold,id,relation,doc,ArtOnly,NatOnly
first,0,1,007,result,NA,contrast,result
second,2,0,'=a,contrast,d,,result
"""


def test_evidence_of_format_1_opens_and_is_still_what_a_chapter_writes(tmp_path, monkeypatch):
    stored = tmp_path / "stored.csv.gz"
    stored.write_bytes(gzip.compress(FORMAT_1_EVIDENCE.encode()))
    predictions = read_evidence(stored)
    assert predictions.to_numpy().tolist() == [
        ["first", 0, 1, "007", "result", "NA", "ArtOnly", "contrast"],
        ["first", 0, 1, "007", "result", "NA", "NatOnly", "result"],
        ["second", 2, 0, "=a", "contrast", "d", "NatOnly", "result"],
    ]

    monkeypatch.setenv("DISCREL_RESULTS", str(tmp_path))
    page = open_page("test", {"profile": "sample"}, "en")
    for experiment, rows in predictions.groupby("experiment"):
        page.record_evidence(experiment, rows)
    written = gzip.decompress((tmp_path / "evidence.csv.gz").read_bytes()).decode()
    assert written.splitlines() == FORMAT_1_EVIDENCE.splitlines()


def chapter_rows(*rows):
    return as_results(result_rows(rows), "on manual, repeated", "xx")


def test_a_chapters_rows_get_the_readers_words_and_a_users_keep_theirs():
    rows = result_rows([{"system": "natural − automatic", "metric": "f1", "value": 1.5}])
    assert "natural − automatic" in tables.grid(rows).data
    cells = tables.grid(as_results(rows, "on manual", "xx"), ["experiment", "system"], "metric").cells
    assert (list(cells), list(cells.iloc[0, :2])) == (
        ["experiment", "system", "F1"],
        ["tested on annotated", "annotated − mined"],
    )


@pytest.mark.parametrize(
    "label", ["natural language inference", "manual labour", "Automatic", "semi-automatic", "f1 racing"]
)
def test_a_label_that_only_holds_one_of_the_papers_words_stays_as_typed(label):
    labels = dict.fromkeys(["experiment", "system", "metric", "relation", "series"], label)
    assert for_reader(pd.DataFrame([labels | {"language": "en"}]))[list(labels)].iloc[0].to_dict() == labels


@pytest.mark.parametrize("relation", ["manual", "natural"])
def test_a_users_relation_keeps_its_name_even_if_that_is_one_of_the_papers_words(relation):
    row = {
        "system": f"artificial model says {relation}",
        "metric": f"called {relation}",
        "relation": relation,
    }
    shown = for_reader(chapter_rows(row)).iloc[0]
    assert shown[list(row)].tolist() == [f"mined model says {relation}", f"called {relation}", relation]


def test_every_published_label_is_in_the_readers_words():
    files = [path for path in PUBLISHED_RESULTS.glob("*.csv") if path.name != "claims.csv"]
    shown = for_reader(pd.concat(read_results(path) for path in files))
    labels = set(shown[["experiment", "system", "metric", "relation", "series"]].stack().dropna())
    labels |= {claim.figures for claim in CLAIMS.values()}
    assert "tested on annotated, repeated" in labels
    papers_words = re.compile(r"\b(natural|manual|artificial|automatic|f1|inter/intra)\b")
    assert [label for label in labels if papers_words.search(label)] == []


def test_counts_are_whole_and_relations_keep_one_order():
    rows = chapter_rows(
        *(
            {"system": "a", "metric": f"called {y}", "relation": x, "value": 1.5}
            for x in "cab"
            for y in "bca"
        ),
        {"system": "a", "metric": "examples", "value": 1200},
    )
    matrix = tables.grid(rows[:9], "relation", "metric").cells
    assert (list(matrix["relation"]), list(matrix)[1:]) == (list("abc"), [f"called {each}" for each in "abc"])
    assert tables.grid(rows, "metric").cells["all"].iloc[-1] == ("1,200",)


def test_latex_has_booktabs_rules_and_no_command_of_the_users():
    rows = result_rows(
        [{"system": r"[a] \input{b} 5% &_", "metric": "α<", "value": -1, "low": -2, "high": 0}]
    )
    assert tables.latex(rows).splitlines() == [
        r"\begin{tabular}{ll}",
        r"\toprule",
        r"system & $\alpha$\textless{} \\",
        r"\midrule",
        r"{}[a] \textbackslash{}input\{b\} 5\% \&\_ & $-$1.0 [$-$2.0, 0.0] \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]


def test_a_figure_is_saved_as_pdf_or_svg_with_its_text_as_text(tmp_path):
    plt.switch_backend("agg")
    plots.intervals(
        result_rows([{"system": "$x$ <b>", "metric": "m", "value": 1, "low": 0, "high": 2}]), "gain"
    )
    for name in ("a.pdf", "a.svg"):
        plots.save(tmp_path / name)
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    assert ">$x$ &lt;b&gt;<" in (tmp_path / "a.svg").read_text()
    with pytest.raises(DiscrelError, match="must end in"):
        plots.save(tmp_path / "a.doc")


def test_repeats_replaces_the_profiles_number():
    repeats = [
        open_page("test", {"profile": "full", "repeats": each}, "en").profile.repeats for each in (0, 3)
    ]
    assert repeats == [20, 3]


def test_errors_are_scored_by_group_and_listed_by_example():
    examples = pd.DataFrame(
        {"id": list("abcd"), "doc": list("abcd"), "relation": "r", "left": "l", "right": "r"}
    )
    said = {"one": list("rrxx"), "other": list("rxrx")}
    made = pd.concat(
        examples.assign(system=name, predicted=own, repeat=0, fold=0) for name, own in said.items()
    )
    rows = scores_by(made, examples, pd.Series(["near", "near", "far", "far"])).query("metric == 'accuracy'")
    assert rows.set_index(["experiment", "system"])["value"].to_dict() == {
        ("far", "one"): 0,
        ("far", "other"): 50,
        ("near", "one"): 100,
        ("near", "other"): 50,
    }
    listed = disagreements(made, examples, "one", "other")
    assert listed[["id", "one", "other"]].to_numpy().tolist() == [["b", 100, 0], ["c", 0, 100]]
