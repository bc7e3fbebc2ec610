"""The page that `discrel predict` writes. The texts are model-written."""

import shutil
from pathlib import Path

import lxml.html
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from toy_model import CUES, toy_model

from discrel.classifier.shares import relation_shares


@pytest.fixture
def page(discrel):
    """Write the page of some inputs, and return it parsed."""
    toy_model().save("model")
    for folder, wet_pairs in {"north": [9, 8, 10], "south": [1, 2, 0]}.items():
        Path(folder).mkdir()
        for number, wet in enumerate(wet_pairs):
            paragraphs = ["It rained. We got wet."] * wet + ["It rained. We felt cold."] * (10 - wet)
            Path(f"{folder}/day{number}.txt").write_text("\n\n".join(paragraphs))

    def write(inputs):
        status, printed = discrel(f"predict model {inputs} --out out.html")
        assert status == 0, printed
        return lxml.html.parse("out.html").getroot()

    return write


def texts(root, path):
    return [" ".join(element.text_content().split()) for element in root.xpath(path)]


def test_shares_have_the_t_interval_of_their_documents():
    found = np.array([10, 25, 40, 55, 30, 20])
    counts = pd.DataFrame({"result": [*found, 0], "other": [*(100 - found), 0]})
    expected = stats.ttest_1samp(found, 0).confidence_interval()
    assert relation_shares(counts)["result"] == pytest.approx((30, *expected))
    assert np.isnan(relation_shares(counts[:1])["result"].low)


def test_documents_that_agree_by_luck_do_not_make_a_share_certain():
    shares = relation_shares(pd.DataFrame({"result": [2, 2], "other": [2, 2], "example": 0}))
    assert shares["result"].low < 25 and shares["result"].high > 75
    assert shares["example"].high > 25


def test_two_folders_can_be_compared(page):
    root = page("north south")
    figures = texts(root, "//div[h3='result']//span[contains(@class, 'figure')]")
    assert figures == ["90 [65, 100]", "10 [0, 35]", "80 [45, 94]"]
    assert len(root.find_class("clear")) == 2
    assert texts(root, "//tbody[2]/tr[3]/*")[:5] == ["day1", "10", "", "80", "20"]
    (link,) = root.xpath("//tbody[2]/tr[3]//a/@href")
    assert texts(root, f"//article[@id='{link[1:]}']/h3") == ["day1 south"]


def test_each_relation_stands_between_its_sentences(page):
    Path("a.txt").write_text("It rained. We got wet. But we left. Nobody minded. We \ufffd home.")
    root = page("a.txt")
    (paragraph,) = root.xpath("//article/p")
    assert [text.strip() for text in paragraph.xpath("text()")] == [
        "It rained.",
        "We got wet.",
        "But we left.",
        "Nobody minded.",
        "We \ufffd home.",
    ]
    marks = texts(paragraph, "b")
    assert (marks[0].split()[0], marks[1], marks[3].split(":")[0]) == ("result", "contrast but", "skipped")
    assert ["doubtful" in mark.classes for mark in paragraph] == [False, False, True, False]
    assert "Its accuracy has not been measured." in root.text_content()


def test_no_text_of_the_users_becomes_markup(page):
    hostile = '"><script src=//x.test></script>{{ 7*7 }}'
    toy_model(cues={hostile: "wet", "result": "cold"}).save("model")
    pairs = pd.DataFrame({"doc": [hostile], "left": f"It {hostile}", "right": f"Wet {hostile}"})
    pairs.to_csv("<img src=x>.csv")
    root = page("'<img src=x>.csv'")
    assert root.xpath("//script | //img | //link | //*[@src] | //a[not(starts-with(@href, '#'))]") == []
    assert texts(root, "//article/p")[0].count(hostile) == 3
    assert texts(root, "//title") == ["Relations in <img src=x>.csv"]


def test_a_full_page_keeps_its_shares_and_says_what_it_leaves_out(page, monkeypatch):
    Path("short.txt").write_text("It rained. We got wet.")
    whole = page("north south short.txt")
    monkeypatch.setattr("discrel.classifier.page_content.MOST_PAIRS", 25)
    monkeypatch.setattr("discrel.classifier.page.MOST_DOCUMENTS", 6)
    cut = page("north south short.txt")
    assert texts(cut, "//section[@id='shares']") == texts(whole, "//section[@id='shares']")
    assert (len(whole.xpath("//article//b")), len(cut.xpath("//article//b"))) == (61, 25)
    assert whole.find_class("warning") == []
    warnings = texts(cut, "//p[@class='warning']")
    assert warnings[0].startswith("This page shows 25 of the 61 pairs")
    assert warnings[1:] == [f"The last 18 pairs of {name} are not shown." for name in ("north", "south")]
    assert cut.text_content().count("Not listed, but in the shares: 1 more document.") == 2


def test_inputs_are_named_by_no_more_of_their_paths_than_tells_them_apart(page):
    shutil.copytree("south", "old/north")
    names = "//tr[@class='input']/th"
    assert texts(page(f"{Path('north').resolve()} south"), names) == ["north", "south"]
    assert texts(page("north old/north"), names) == [f"{Path.cwd().name}/north", "old/north"]


def test_a_table_with_no_documents_is_one_document(page):
    Path("tables").mkdir()
    for name, right in {"a": "We got wet.", "b": "We felt cold."}.items():
        Path(f"tables/{name}.csv").write_text(f"left,right\nIt rained.,{right}\nIt snowed.,{right}\n")
    root = page("tables")
    assert texts(root, "//tbody/tr/th") == ["tables", "a.csv", "b.csv"]
    assert len(root.xpath("//article[2]/p")) == 2


def test_many_inputs_are_charted_as_one(page, monkeypatch):
    monkeypatch.setattr("discrel.classifier.page.MOST_CHARTED", 1)
    root = page("north south")
    assert texts(root, "//span[@class='name']") == ["All inputs"] * len(CUES)
    assert texts(root, "//tr[@class='input']/th") == ["north", "south"]


@pytest.mark.extended
def test_the_page_fits_a_phone_and_its_filter_works(page):
    playwright = pytest.importorskip("playwright.sync_api")
    Path(f"{'long' * 30}.txt").write_text(f"It rained. We read {'x' * 200}.")
    page(f"north {'long' * 30}.txt")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 390, "height": 800})
        tab.goto(Path("out.html").resolve().as_uri())
        assert tab.evaluate("document.documentElement.scrollWidth") == 390
        marks = tab.locator("article b:visible")
        assert marks.count() == 31
        tab.get_by_label("hide doubtful").check()
        assert marks.count() == 30
        tab.get_by_label("contrast").check()
        assert marks.count() == 3
