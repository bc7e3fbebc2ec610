"""Every page of the published book in a headless browser, at the width of a phone and with no network."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname
from zipfile import ZipFile

import pytest
from lxml import html

from discrel.runner.book import PUBLISHED, build, build_published, main_line
from discrel.runner.chapters import CHAPTERS
from discrel.runner.destination import Destination
from discrel.runner.pdf import QUIET, TITLE, print_pages

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.extended

# In pixels, on a phone.
SMALLEST_TEXT = 10.5
FAULTS_IN_TEXT = {
    "unrendered math": r"\\\(|\\\[|\$\$|\\[a-z]+\{",
    "an unfilled role": r"\{(result|verdict|tally|cite\S*|ref|doc)\}",
    "a missing figure": r"\bnan\b|\[, \]",
    "a warning or a progress bar": r"[a-z]Warning\b|\d%\||it/s",
}
PROSE = """() => {
    const article = document.querySelector("article").cloneNode(true);
    article.querySelectorAll("pre, code, mjx-container, script").forEach(each => each.remove());
    return article.textContent;
}"""
FAULTS_IN_LAYOUT = {
    "sideways scrolling": "document.documentElement.scrollWidth > innerWidth",
    "a broken image": "[...document.images].some(each => !each.naturalWidth)",
    "no alt text": "!!document.querySelector('article img:not([alt]), article img[alt$=png]')",
    "a formula with an error": "!!document.querySelector('mjx-merror')",
    "unfolded code": "!!document.querySelector('.cell:not(.tag_show-input) > .cell_input, .cell [open]')",
    "a table cut off with no sign": """[...document.querySelectorAll('article table')].some(table => {
        const frame = table.parentElement;
        return table.getBoundingClientRect().right > innerWidth && !(
            getComputedStyle(frame).overflowX == 'auto'
            && getComputedStyle(frame, '::before').content != 'none'
        );
    })""",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_published(tmp_path_factory.mktemp("book")).parent


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


def pages(site):
    return [site / "index.html", *sorted(site.glob("[!_]*/*.html"))]


def smallest_text(address, width):
    """In pixels. A figure that is no vector drawing has no text to measure."""
    path = Path(url2pathname(urlsplit(address).path))
    if path.suffix != ".svg":
        return 0
    drawing = path.read_text(encoding="utf-8")
    sizes = re.findall(r"font(?:-size)?:[^;]*?([\d.]+)px", drawing)
    return min(map(float, sizes)) * width / float(re.search(r'viewBox="0 0 ([\d.]+)', drawing)[1])


def faults(browser, path):
    found = []
    with browser.new_context(viewport={"width": 390, "height": 700}, offline=True) as context:
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and found.append(message.text))
        page.on("pageerror", lambda error: found.append(error.message))
        page.on("requestfailed", lambda request: found.append(f"no {request.url}"))
        page.goto(path.as_uri())
        page.evaluate("window.MathJax?.startup?.promise")
        found += [name for name, check in FAULTS_IN_LAYOUT.items() if page.evaluate(check)]
        figures = page.evaluate(
            "[...document.querySelectorAll('article img')].map(each => [each.src, each.width])"
        )
        found += ["small text in a figure" for each in figures if smallest_text(*each) < SMALLEST_TEXT]
        text = page.evaluate(PROSE)
    return found + [name for name, pattern in FAULTS_IN_TEXT.items() if re.search(pattern, text)]


def broken_links(path):
    for link in html.parse(path).xpath("//a/@href"):
        if not (address := urlsplit(link)).scheme:
            target = path.parent / url2pathname(address.path) if address.path else path
            if not target.exists() or (address.fragment and unquote(address.fragment) not in ids(target)):
                yield link
        # Markdown gives this scheme to a word that it takes for an address.
        elif address.scheme == "http":
            yield link


@cache
def ids(path):
    return html.parse(path).xpath("//@id")


def test_every_page_renders(site, browser):
    assert len(pages(site)) > 40
    found = {
        str(path.relative_to(site)): [*faults(browser, path), *broken_links(path)] for path in pages(site)
    }
    assert {name: each for name, each in found.items() if each} == {}


def test_a_faulty_page_is_caught(browser, tmp_path):
    path = tmp_path / "page.html"
    path.write_text(
        r"""<article><div class="cell"><div class="cell_input" style="width: 900px">code</div></div>
        <img src="gone.png"> \(x\) {result} nan UserWarning <mjx-merror></mjx-merror>
        <a href="#nowhere">a</a> <a href="gone.html">b</a> <a href="http://word.invalid">c</a>
        <div><table style="width: 900px"><tr><td>wide</table></div>
        <script>throw Error("thrown")</script></article>"""
    )
    assert {*faults(browser, path)} > {*FAULTS_IN_LAYOUT, *FAULTS_IN_TEXT, "thrown", "small text in a figure"}
    assert [*broken_links(path)] == ["#nowhere", "gone.html", "http://word.invalid"]


def test_launch_buttons_need_a_repository(site, tmp_path):
    assert "mybinder" not in (site / "chapters" / "union.html").read_text(encoding="utf-8")
    index = build(
        [CHAPTERS["union"]], PUBLISHED, Destination(tmp_path), "full", "https://github.com/owner/name"
    )
    page = (index.parent / "chapters" / "union.html").read_text(encoding="utf-8")
    assert "mybinder.org/v2/gh/owner/name/main?urlpath=lab/tree/book/chapters/union.ipynb" in page
    assert "url = {https://github.com/owner/name}" in text_of(index.parent / "guide" / "references.html")


def text_of(path):
    return html.parse(path).xpath("string(//article)")


def test_small_text_is_measured_at_the_size_that_is_shown(tmp_path):
    (path := tmp_path / "a.svg").write_text('<svg viewBox="0 0 540 9"><text style="font: 700 10px x"/></svg>')
    assert smallest_text(path.as_uri(), 324) == 6


def test_the_main_line_keeps_to_two_names_for_the_kinds_of_example(site):
    for name in {*main_line()} - {"chapters/primer"}:
        page = html.parse(site / f"{name}.html")
        prose = " ".join(
            page.xpath("//article//text()[not(ancestor::pre or ancestor::code or ancestor::script)]")
        )
        assert not re.findall(r"(?i)\b(?:natural|manual|artificial|automatic)\b", prose), name


def test_a_page_links_its_terms_once_and_shows_the_values_that_made_it(site):
    page = html.parse(site / "chapters" / "causes-en.html")
    links = page.xpath("//article//a[contains(@href, 'glossary.html#')]/@href")
    assert len(links) == len({*links}) > 5
    assert all(
        each in text_of(site / "chapters" / "causes-en.html")
        for each in ['profile = "full"', "per_relation = 300"]
    )


def test_a_twin_has_its_figures_and_not_the_prose(site):
    main, twin = (text_of(site / "chapters" / f"{name}.html") for name in ("comparison", "comparison-en"))
    assert ["Limits" in main, "Limits" in twin, "AddPred+selec" in twin] == [True, False, True]


def test_the_downloads_have_distinct_names_and_one_archive_has_them_all(site):
    files = {path.name: path for path in site.glob("_downloads/*/[!.]*")}
    assert len(files) == len([*site.glob("_downloads/*/[!.]*")])
    published = {path.relative_to(PUBLISHED).as_posix() for path in PUBLISHED.glob("results/**/*.*")}
    derived = {
        f"results/predictions/{notes.stem}.csv"
        for notes in PUBLISHED.glob("results/notes/*.json")
        if "headline_predictions" in notes.read_text(encoding="utf-8")
    }
    assert len(derived) >= 10
    assert {*ZipFile(files["discrel-results.zip"]).namelist()} == published | derived


def test_the_sidebar_shows_the_open_page(site, browser):
    with browser.new_context(viewport={"width": 1280, "height": 700}, offline=True) as context:
        page = context.new_page()
        page.goto((site / "guide" / "glossary.html").as_uri())
        assert 0 < page.locator(".bd-sidebar-primary a.current").bounding_box()["y"] < 700


def test_pages_are_printed_as_one_pdf(site, tmp_path):
    # In a thread, since this one already runs a browser.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(print_pages, site, main_line()[:3], tmp_path / "book.pdf").result()
    assert TITLE.encode() in (tmp_path / "book.pdf").read_bytes()
    assert (tmp_path / "book.pdf").read_bytes().count(b"/Type /Page\n") >= 3
