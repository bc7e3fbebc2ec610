"""A verdict is unchanged, moves or is reversed, and every place that shows it says which."""

import nbformat
import pandas as pd
import pytest

from discrel.evaluation import result_rows
from discrel.report.claims import CLAIMS, scoreboard
from discrel.report.results import with_paper
from discrel.report.verdicts import firmness_in_words
from discrel.runner.chapters import CHAPTERS
from discrel.runner.destination import PUBLISHED
from discrel.runner.fragments import claim_values, rendered
from discrel.runner.page import open_page
from discrel.runner.quotes import Quotes
from discrel.runner.staging import as_page

# Intervals that give a claim of the kind A > B each verdict.
HOLDS, OPEN, FAILS = (1, 3), (-1, 30), (-3, -1)


def results_of(name, ours, others):
    """Give every part of a claim the interval `ours`, and those of `others` under their choices."""
    claim = CLAIMS[name]
    tables = []
    for choice, (low, high) in {None: ours, **others}.items():
        figure = {"metric": "deciding", "value": (low + high) / 2, "low": low, "high": high}
        rows = result_rows({"system": part.name, **figure} for part in claim.parts)
        tables.append(rows.assign(experiment=claim.under(choice), language=claim.language))
    return with_paper(pd.concat(tables, ignore_index=True))


@pytest.mark.parametrize(
    ("ours", "others", "expected"),
    [
        (HOLDS, {"a": HOLDS}, ("replicated", "unchanged", "", "")),
        (OPEN, {"a": OPEN}, ("inconclusive", "unchanged", "", "")),
        (HOLDS, {"a": HOLDS, "b": OPEN}, ("replicated", "moves", "b", "")),
        (OPEN, {"a": FAILS, "b": FAILS}, ("inconclusive", "moves", "a; b", "")),
        (HOLDS, {"a": HOLDS, "b": OPEN, "c": FAILS}, ("replicated", "reversed", "b; c", "c")),
        (FAILS, {"a": HOLDS}, ("contradicted", "reversed", "a", "a")),
        (OPEN, {"a": HOLDS, "b": FAILS}, ("inconclusive", "reversed", "a; b", "")),
        (HOLDS, {}, ("replicated", "untried", "", "")),
        (HOLDS, {"as planned": HOLDS}, ("replicated", "untried", "", "")),
    ],
)
def test_the_rules_of_firmness(ours, others, expected):
    (row,) = scoreboard(results_of("B1", ours, others)).itertuples()
    assert (row.verdict, row.firmness, row.changed_by, row.depends_on) == expected


def test_a_choice_counts_only_with_every_part_and_in_the_claims_language():
    results = results_of("B1", HOLDS, {"other language": FAILS, "one part": FAILS}).iloc[:-1]
    results.loc[results["experiment"] == "B1 under other language", "language"] = "en"
    assert CLAIMS["B1"].standing(results).firmness == "untried"


@pytest.mark.parametrize(
    ("others", "sentence"),
    [
        ({}, "No other choice was tried."),
        ({"a": HOLDS}, "It is **unchanged** by the other choices that we tried (a)."),
        ({"a": OPEN, "b": OPEN}, "It **moves** under other choices of ours: it becomes inconclusive (a; b)."),
        (
            {"a": HOLDS, "b": OPEN, "c": FAILS},
            "It is **reversed** by other choices of ours: it becomes contradicted (c) or inconclusive (b).",
        ),
    ],
)
def test_firmness_in_words(others, sentence):
    assert firmness_in_words(CLAIMS["B1"].standing(results_of("B1", HOLDS, others))) == sentence


@pytest.mark.parametrize("is_in_own_chapter", [True, False])
def test_a_chapters_verdict_says_once_how_firm_it_is(is_in_own_chapter, tmp_path, monkeypatch):
    # D3 is about German, and the page is not.
    results = results_of("D3", HOLDS, {"accuracy": OPEN})
    said = []
    page = open_page("test", {"profile": "quick"}, "en")
    monkeypatch.setattr(page, "say", said.append)
    page.record("D3", results.head(1), language="de")
    if is_in_own_chapter:
        page.record_choice("D3", "accuracy", [results.tail(1)])
    page.verdict("D3")

    results.to_csv(tmp_path / "robustness.csv", index=False)
    scoreboard(results).to_csv(tmp_path / "claims.csv", index=False)
    output = nbformat.v4.new_output("display_data", {"text/markdown": said[0]})
    cells = [nbformat.v4.new_markdown_cell(text) for text in ("# Title", "A question.")]
    notebook = nbformat.v4.new_notebook(cells=[*cells, nbformat.v4.new_code_cell(outputs=[output])])
    staged = as_page(notebook, CHAPTERS["robustness"], Quotes(tmp_path), is_rerun=True)
    assert (
        staged.cells[-1]
        .outputs[0]
        .data["text/markdown"]
        .endswith(
            "Verdict: **replicated**. It **moves** under other choices of ours: "
            "it becomes inconclusive (accuracy)."
        )
    )
    assert ("**moves**" in said[0]) == is_in_own_chapter


def scoreboard_page(profile, judged):
    tested = [
        results_of("S3", HOLDS, {"a": HOLDS}),
        results_of("B7", FAILS, {"a": HOLDS}),
        results_of("C1", FAILS, {}),
        results_of("C4", HOLDS, {"ten mined samples": OPEN}),
    ]
    values = claim_values(pd.concat(tested).assign(chapter="robustness"), judged)
    return rendered(PUBLISHED / "generated" / "verdicts.md", values | {"profile": profile})


def test_the_scoreboard_tallies_each_group_and_says_in_every_row_how_firm_it_is():
    page = scoreboard_page(None, ["S3", "B7", "C1", "C4"])
    rows = [line.strip("| ").split(" | ") for line in page.splitlines() if line.startswith("| ")]
    cells = {row[1]: row[2:] for row in rows if len(row) > 2}
    assert cells[CLAIMS["S3"].claim] == ["{bdg-success}`replicated`", "**Unchanged**"]
    assert cells[CLAIMS["B7"].claim] == ["{bdg-danger-line}`contradicted`", "**Reversed**: replicated (a)"]
    assert cells[CLAIMS["C1"].claim] == ["{bdg-danger-line}`contradicted`", "No other choice was tried"]
    assert cells[CLAIMS["C4"].claim] == [
        "{bdg-success-line}`replicated`",
        "**Moves**: inconclusive (ten mined samples)",
    ]
    assert cells[CLAIMS["D1"].claim] == ["Not yet tested"]

    papers, first, second = (section.split("\n\n")[1] for section in page.split("\n## ")[1:4])
    assert papers == (
        "Of these 18, 1 is replicated, 1 is contradicted and 16 are not yet tested. "
        "Under other choices, 1 is unchanged and 1 is reversed."
    )
    assert first.endswith("4 are not yet tested. Under other choices, 1 moves and 1 was not tried.")
    assert second == "None is tested yet."


def test_a_rerun_lists_only_the_claims_that_it_judged():
    page = scoreboard_page("quick", ["S3"])
    assert [claim.id for claim in CLAIMS.values() if claim.claim in page] == ["S3"]
    assert scoreboard_page("sample", []).strip() == "This run gives no verdict."
