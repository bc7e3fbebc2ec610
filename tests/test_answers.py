"""A chapter's answer says what its intervals allow, and its twins quote it."""

import nbformat
import numpy as np
import pandas as pd
import pytest

from discrel.evaluation import result_rows
from discrel.report import answers, comparison
from discrel.runner.chapters import CHAPTERS
from discrel.runner.destination import PUBLISHED
from discrel.runner.page import open_page
from discrel.runner.quotes import Quotes
from discrel.runner.staging import as_page
from discrel.runner.twins import twins_answers

CAUSES = [CHAPTERS[name] for name in ("causes", "causes-en", "causes-gdtb")]


def between(low, high):
    return pd.Series({"value": (low + high) / 2, "low": low, "high": high})


def gains(intervals):
    return result_rows(
        {"system": system, "metric": "difference", **between(*ends)} for system, ends in intervals.items()
    )


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [
        (25.1, 30, "beats chance"),
        (25, 30, "does not clearly beat chance"),
        (20, 25, "does not clearly beat chance"),
        (20, 24.9, "loses to chance"),
        (np.nan, np.nan, "does not clearly beat chance"),
    ],
)
def test_only_an_interval_that_excludes_a_figure_is_on_one_side_of_it(low, high, words):
    assert answers.against(between(low, high), 25, "chance") == words


@pytest.mark.parametrize(
    ("gain", "accuracy", "words"),
    [
        ((1, 6), (25, 28), "helps, and the classifier beats the majority class"),
        ((1, 6), (21, 25), "helps, but the classifier still does not clearly beat the majority class"),
        ((1, 6), (20, 23), "helps, but the classifier still loses to the majority class"),
        ((-1, 6), (25, 28), "does not clearly help"),
        ((-6, -1), (25, 28), "does not help: it does harm"),
    ],
)
def test_a_gain_is_set_beside_the_majority_class(gain, accuracy, words):
    assert answers.whether_it_helps(between(*gain), between(*accuracy), majority=24) == words


def test_a_negated_difference_swaps_its_ends():
    assert answers.negated(between(2, 8)).to_dict() == {"value": -5, "low": -8, "high": -2}


def test_the_winner_is_the_clear_gain_and_not_the_highest_one():
    rows = gains({"wide": (-2, 12), "narrow": (1, 3), "bad": (-4, -2), "worse": (-9, -5)})
    assert answers.any_winner(rows, "system", "NatOnly").startswith("At least one system beats NatOnly")
    assert answers.count_winners(rows, "systems", "NatOnly") == (
        "Of the 4 systems, one does clearly better than NatOnly, and 2 do clearly worse. "
        "The largest clear gain is 2.0 [1.0, 3.0] points, for “narrow”."
    )
    unclear = rows[rows["system"] != "narrow"]
    assert answers.any_winner(unclear, "system", "NatOnly") == "No system clearly beats NatOnly."
    assert answers.count_winners(unclear, "systems", "NatOnly").endswith(
        "The highest difference is 5.0 [−2.0, 12.0] points, for “wide”."
    )


@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        ("full", ["**It helps.** By 2.0 [1.0, 3.0]. Brackets hold 95% intervals.", "A reason."]),
        ("sample", ["**The sample gives no finding.** By 2.0 [1.0, 3.0]. Brackets hold 95% intervals."]),
    ],
)
def test_the_sample_shows_figures_and_no_conclusion(profile, expected, monkeypatch):
    page, said = open_page("test", {"profile": profile}, "en"), []
    monkeypatch.setattr(page, "say", said.append)
    answers.conclude(page, "It helps.", "By 2.0 [1.0, 3.0].", "A reason.")
    assert said == expected


def test_a_part_that_a_run_does_not_test_has_no_deciding_row():
    page = open_page("test", {"profile": "full"}, "en")
    page.record_claim("S4", "rate 160% > rate 0%", gains({"ours": (1, 3)}), gains({"hers": (5, 7)}))
    assert answers.deciding(page, "S4", "rate 160% > rate 0%")["value"] == 2
    assert answers.deciding(page, "S4", "rate 300% ≤ rate 160%") is None


@pytest.mark.parametrize(
    ("ends", "words"),
    [
        ((0.5, 6), "replicated: our interval lies above zero"),
        ((-1, 5), "inconclusive: our examples are too few"),
        ((-3.6, 3.2), "inconclusive: our interval rules out a gain of that size, but not"),
        ((-3, 2), "contradicted: our interval rules out even half"),
    ],
)
def test_the_french_gain_gets_the_verdict_of_its_claim(ends, words):
    page = open_page("test", {"profile": "full"}, "fr")
    page.record("gain, repeated", gains({"AddPred+selec": ends}))
    assert words in comparison.published_gain(page)


def test_english_says_nothing_of_the_french_gain():
    page = open_page("test", {"profile": "full"}, "en")
    page.record("gain, repeated", gains({"AddPred+selec": (0.5, 6)}))
    assert comparison.published_gain(page) == ""


@pytest.mark.parametrize(("repeated", "fades"), [((-8, 6), True), ((1, 5), False)])
def test_a_winner_on_the_one_draw_is_named_and_followed_over_repeated_draws(repeated, fades):
    page = open_page("test", {"profile": "full"}, "fr")
    page.record("gain, repeated", gains({"Union": (-3, 3), "NatW": repeated}))
    page.record("gain, one draw", gains({"Union": (-3, 3), "NatW": (1, 5)}))
    over_repeats, on_one_draw = comparison.both_protocols(page).splitlines()
    assert "one does clearly better" in on_one_draw
    assert ("none does clearly better" in over_repeats) == fades
    assert ("NatW has no clear lead over repeated draws, at −1.0 [−8.0, 6.0]" in on_one_draw) == fades


def test_only_a_gain_that_passes_the_papers_test_is_named():
    page = open_page("test", {"profile": "full"}, "fr")
    differences = gains({"Union": (-5, 1), "NatW": (-1, 5), "LinInt": (-1, 5)})
    page.record("gain, repeated", differences)
    page.record("gain, one draw", differences)
    page.record("t-test", differences.assign(metric="p", value=[0.01, 0.04, 0.2], low=None, high=None))
    assert comparison.both_protocols(page).endswith("finds a gain for NatW.")


def write_chapter(folder, name, answer):
    output = nbformat.v4.new_output("display_data", {"text/markdown": answer})
    cells = [
        nbformat.v4.new_markdown_cell("# Title"),
        nbformat.v4.new_markdown_cell("A question.\n\n## The experiment\n\nProse."),
        nbformat.v4.new_code_cell("say()", metadata={"tags": ["answer"]}, outputs=[output]),
    ]
    notebook = nbformat.v4.new_notebook(cells=cells)
    (folder / "chapters").mkdir(exist_ok=True)
    nbformat.write(notebook, folder / "chapters" / f"{name}.ipynb")
    return notebook


@pytest.mark.parametrize("is_rerun", [False, True])
def test_a_twins_conclusion_and_link_follow_the_chapters_own_answer(is_rerun, tmp_path):
    notebook = write_chapter(tmp_path, "causes", "**Ours.** Figures.")
    write_chapter(tmp_path, "causes-en", "**It fails. Noise is the cause.** It costs 4.7 points.")
    write_chapter(tmp_path, "causes-gdtb", "It costs **1.8** points. More figures.")
    notebook.cells += twins_answers(CAUSES[0], [*CAUSES, CHAPTERS["union"]], tmp_path)
    page = as_page(notebook, CAUSES[0], Quotes(PUBLISHED / "results"), is_rerun=is_rerun)
    assert [cell.source for cell in page.cells[2:5]] == [
        "say()",
        "The same experiment in [English](causes-en.ipynb): It fails. Noise is the cause.",
        "The same experiment in [English, GDTB](causes-gdtb.ipynb): It costs 1.8 points.",
    ]


def test_a_rerun_links_no_twin_that_it_lacks(tmp_path):
    write_chapter(tmp_path, "causes-en", "**From an earlier run.**")
    assert twins_answers(CAUSES[0], CAUSES[:1], tmp_path) == []


def test_every_published_twin_and_its_chapter_quote_each_other():
    for twin in CHAPTERS.values():
        if not twin.twin_of:
            continue
        pair = [twin, CHAPTERS[twin.twin_of]]
        for chapter, other in (pair, pair[::-1]):
            (cell,) = twins_answers(chapter, pair, PUBLISHED)
            assert f"({other.name}.ipynb): " in cell.source
